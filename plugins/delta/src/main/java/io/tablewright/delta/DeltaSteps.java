package io.tablewright.delta;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.delta.log.Definition;
import io.tablewright.delta.log.NewCommit.Operation;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.conform.Conformer;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.exchange.LoadRecord;
import io.tablewright.support.exchange.LoadSteps;
import io.tablewright.support.exchange.RecordStore;
import io.tablewright.support.folder.FolderSteps;
import io.tablewright.support.folder.Publisher;
import io.tablewright.support.parquet.read.ParquetData;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.support.storage.FileTree;
import io.tablewright.support.storage.Partitions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Takes a {@link DeltaWrite} through an exchange. */
final class DeltaSteps extends FolderSteps implements LoadSteps {
  /** In the table, so that a copy has it too. VACUUM leaves such a name alone. */
  private static final String RECORDS = "_tablewright_loads";

  private final Path location;
  private final Engine engine;
  private final Options options;
  private @Nullable DeltaData live;
  private @Nullable DeltaWrite write;

  DeltaSteps(TableName name, Path location, Options options, Context context) throws IOException {
    super(name, location, context);
    this.location = location;
    this.engine = context.engine();
    this.options = options;
  }

  /** A whole table is written out of sight, as one without its log yet would pass for Parquet. */
  Staged create(Data data) throws IOException {
    Definition definition =
        Definition.ofNewTable(data.schema(), options.get(ParquetOutput.PARTITION_BY));
    return stageNew(
        folder -> {
          DeltaWrite first =
              new DeltaWrite(
                  context, folder, Operation.CREATE, definition, null, Optional.empty(), options);
          Path files =
              first.needsDeltasWriter()
                  ? new Path(folder.getParent().getParent(), "intake")
                  : folder;
          long rows = first.stage(data, files);

          if (!first.commit(files, rows, "tablewright write", () -> {})) {
            throw new IOException(Storage.display(folder) + " holds a table already");
          }
          return rows;
        });
  }

  Staged append(Data data, Optional<String> token) throws IOException {
    return stageWrite(
        exchange -> {
          Definition definition = live().definition();
          ParquetOutput.requireSamePartitions(options, definition.partitionColumns(), name);
          return stage(exchange, plan(Operation.APPEND, definition, token), conform(data));
        });
  }

  /** The partitioning stays, unless the user chooses another or its columns are gone. */
  Staged overwrite(Data data) throws IOException {
    return stageWrite(
        exchange -> {
          StructType schema = data.schema();
          Definition definition = replaceable();
          List<String> partitions = options.get(ParquetOutput.PARTITION_BY);
          if (partitions.isEmpty()
              && List.of(schema.fieldNames()).containsAll(definition.partitionColumns())) {
            partitions = definition.partitionColumns();
          }
          return Schemas.keeps(schema, definition.schema())
                  && partitions.equals(definition.partitionColumns())
              ? stage(exchange, data)
              : stage(
                  exchange,
                  plan(
                      Operation.OVERWRITE,
                      definition.redefined(schema, partitions),
                      Optional.empty()),
                  data);
        });
  }

  @Override
  public DeltaData live() throws IOException {
    if (live == null) {
      live = DeltaData.latest(location, engine, options);
    }
    return live;
  }

  @Override
  public long stage(String exchange, Data data) throws IOException {
    return stage(
        exchange, plan(Operation.OVERWRITE, replaceable(), Optional.empty()), conform(data));
  }

  @Override
  public Optional<RecordStore> records() {
    return Optional.of(workspace.records(new Path(location, RECORDS)));
  }

  @Override
  public Optional<String> committedLoad() throws IOException {
    return Optional.of(live().definition().lastLoad());
  }

  @Override
  public long stageLoad(String exchange, Changes changes) throws IOException {
    Definition definition = withLastLoad(live().definition(), exchange);
    ParquetOutput.requireSamePartitions(options, definition.partitionColumns(), name);
    DeltaRewrite rewrite = new DeltaRewrite(name, live(), changes, engine, options);
    Operation operation = changes.update().isEmpty() ? Operation.APPEND : Operation.MERGE;
    return stage(
        exchange, plan(operation, definition, rewrite.base, Optional.empty()), rewrite.rows);
  }

  private Definition withLastLoad(Definition definition, String exchange) throws IOException {
    Optional<String> obstacle = DeltaWrite.obstacle(engine, location, definition);
    if (obstacle.isPresent() && !exchange.equals(definition.lastLoad())) {
      throw TablewrightException.invalid(
          name,
          "only Delta's own writer commits where there is "
              + obstacle.get()
              + ", and it cannot store the record of loaded files with the rows",
          "Load into another table, and refresh or merge this one from it");
    }
    return definition.withLastLoad(exchange);
  }

  @Override
  public Backup backUpForLoad(String exchange, Backup.Builder draft) throws IOException {
    return new DeltaBackup(name, live(), backups, engine).refer(exchange, draft);
  }

  private long stage(String exchange, DeltaWrite planned, Data data) throws IOException {
    long rows = planned.stage(data, workspace.staged(exchange));
    planned.check(workspace.staged(exchange), name);
    return rows;
  }

  @Override
  public long stage(String exchange, Backup backup) throws IOException {
    Definition definition =
        withLastLoad(replaceable(), Objects.toString(backup.lastLoad(), LoadRecord.NONE));
    if (backup.madeByLoad()) {
      Data earlier = new DeltaBackup(name, live(), backups, engine).referredBy(backup);
      return stage(
          exchange, plan(Operation.OVERWRITE, definition, Optional.empty()), conform(earlier));
    }
    Path staged = workspace.staged(exchange);
    backups.restore(backup, DeltaBackup.layout(live()), Map.of(), exchange);
    // Nothing has looked at these rows, so only a conformer would notice a NULL in a required
    // column.
    boolean fitsAsItIs =
        !definition.isMapped()
            && Stream.of(definition.schema().fields()).allMatch(StructField::nullable)
            && FileTree.visible(storage, staged).keySet().stream()
                .allMatch(
                    path ->
                        List.copyOf(Partitions.parse(Partitions.of(path)).keySet())
                            .equals(definition.partitionColumns()));
    if (fitsAsItIs) {
      plan(Operation.OVERWRITE, definition, Optional.empty()).check(staged, name);
      return backup.rows();
    }
    Path intake = workspace.scratch(exchange, "intake");
    FileTree.move(storage, FileTree.visible(storage, staged), intake);
    return stage(
        exchange,
        plan(Operation.OVERWRITE, definition, Optional.empty()),
        conform(ParquetData.in(engine, intake, Schemas.bare(definition.schema()))));
  }

  @Override
  public Data staged(String exchange) throws IOException {
    return requireNonNull(write).staged(workspace.staged(exchange));
  }

  @Override
  public Backup backUp(String exchange, Backup.Builder draft) throws IOException {
    return new DeltaBackup(name, live(), backups, engine).make(exchange, draft);
  }

  @Override
  protected Publisher publisherOf(Journal journal) throws IOException {
    Optional<Publisher> commit = DeltaCommit.read(journal, workspace, location, write);
    return commit.isPresent() ? commit.get() : super.publisherOf(journal);
  }

  private Data conform(Data data) throws IOException {
    return Conformer.into(engine, name, live().schema(), data, options);
  }

  private Definition replaceable() throws IOException {
    Definition definition = live().definition();
    if (definition.isAppendOnly()) {
      throw TablewrightException.invalid(
          name, "it is append-only", "Set its property delta.appendOnly to false");
    }
    return definition;
  }

  private DeltaWrite plan(Operation operation, Definition definition, Optional<String> token)
      throws IOException {
    return plan(operation, definition, live(), token);
  }

  private DeltaWrite plan(
      Operation operation, Definition definition, DeltaData base, Optional<String> token)
      throws IOException {
    write = new DeltaWrite(context, location, operation, definition, base, token, options);
    plan(new DeltaCommit(workspace, location, live().version(), write.needsDeltasWriter(), write));
    return write;
  }
}
