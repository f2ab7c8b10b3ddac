package io.tablewright.delta;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.delta.log.Definition;
import io.tablewright.delta.log.NewCommit;
import io.tablewright.delta.log.NewCommit.Operation;
import io.tablewright.support.Fit;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.exchange.ReplacementSteps;
import io.tablewright.support.parquet.ParquetOutput;
import io.tablewright.support.scan.ParquetData;
import io.tablewright.support.text.Conformer;
import io.tablewright.support.workspace.FileTree;
import io.tablewright.support.workspace.FolderSteps;
import io.tablewright.support.workspace.Partitions;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Takes a {@link DeltaWrite} through an exchange. */
final class DeltaSteps extends FolderSteps implements ReplacementSteps {
  // The ways in a journal: by Delta's writer, and by a commit of ours.
  private static final String DELTAS_COMMIT = "commit";
  private static final String OWN_COMMIT = "plain commit";

  /** The detail with the version that was checked, and that the commit is to follow. */
  private static final String BASE = "base";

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
    Definition table =
        Definition.ofNewTable(data.schema(), options.get(ParquetOutput.PARTITION_BY));
    return stageNew(
        folder -> {
          DeltaWrite first =
              new DeltaWrite(
                  context, folder, Operation.CREATE, table, null, Optional.empty(), options);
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
          Definition table = live().definition();
          Partitions.requireSame(options, table.partitionColumns(), name);
          return stage(exchange, plan(Operation.APPEND, table, token), conform(data));
        });
  }

  /** The partitioning stays, unless the user chooses another or its columns are gone. */
  Staged overwrite(Data data) throws IOException {
    return stageWrite(
        exchange -> {
          StructType schema = data.schema();
          Definition table = replaceable();
          List<String> partitions = options.get(ParquetOutput.PARTITION_BY);
          if (partitions.isEmpty()
              && List.of(schema.fieldNames()).containsAll(table.partitionColumns())) {
            partitions = table.partitionColumns();
          }
          return Fit.keeps(schema, table.schema()) && partitions.equals(table.partitionColumns())
              ? stage(exchange, data)
              : stage(
                  exchange,
                  plan(Operation.OVERWRITE, table.redefined(schema, partitions), Optional.empty()),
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

  private long stage(String exchange, DeltaWrite planned, Data data) throws IOException {
    long rows = planned.stage(data, workspace.staged(exchange));
    planned.check(workspace.staged(exchange), name);
    return rows;
  }

  @Override
  public long stage(String exchange, Backup backup) throws IOException {
    Definition table = replaceable();
    Path staged = workspace.staged(exchange);
    backups.restore(backup, DeltaBackup.layout(live()), exchange);
    // Nothing has looked at these rows, so only a conformer would notice a NULL in a required
    // column.
    boolean fitsAsItIs =
        !table.isMapped()
            && Stream.of(table.schema().fields()).allMatch(StructField::nullable)
            && FileTree.visible(storage, staged).keySet().stream()
                .allMatch(
                    path ->
                        List.copyOf(Partitions.parse(Partitions.of(path)).keySet())
                            .equals(table.partitionColumns()));
    if (fitsAsItIs) {
      plan(Operation.OVERWRITE, table, Optional.empty()).check(staged, name);
      return backup.rows();
    }
    Path intake = workspace.scratch(exchange, "intake");
    FileTree.move(storage, FileTree.visible(storage, staged), intake);
    return stage(exchange, ParquetData.in(engine, intake, Fit.bare(table.schema())));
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
  public boolean exchange(Journal journal, Guard guard) throws IOException {
    if (!isCommit(journal)) {
      return super.exchange(journal, guard);
    }
    // Another run's journal gets here only once its commit is known to have landed.
    return write == null
        ? !isUntouched(journal)
        : write.commit(workspace.staged(journal.exchange()), journal.rows(), mark(journal), guard);
  }

  @Override
  public boolean isUntouched(Journal journal) throws IOException {
    return isCommit(journal)
        ? !NewCommit.hasLanded(
            storage, location, Long.parseLong(journal.detail(BASE)), mark(journal))
        : super.isUntouched(journal);
  }

  @Override
  public boolean takeBack(Journal journal) throws IOException {
    if (!isCommit(journal)) {
      return super.takeBack(journal);
    }
    // Before the look, so that a run that only stalled has no draft left to commit.
    FileTree.delete(storage, workspace.staged(journal.exchange()));
    return isUntouched(journal);
  }

  @Override
  public void finish(Journal journal) throws IOException {
    if (journal.detail(WAY).equals(DELTAS_COMMIT)) {
      CommitAccess.inherit(storage, location, Long.parseLong(journal.detail(BASE)));
    }
    super.finish(journal);
  }

  private static boolean isCommit(Journal journal) {
    return Set.of(DELTAS_COMMIT, OWN_COMMIT).contains(journal.detail(WAY));
  }

  private static String mark(Journal journal) {
    return "tablewright "
        + journal.purpose().name().toLowerCase(Locale.ROOT)
        + " "
        + journal.exchange();
  }

  private Data conform(Data data) throws IOException {
    return Conformer.into(engine, name, live().schema(), data, options);
  }

  private Definition replaceable() throws IOException {
    Definition table = live().definition();
    if (table.isAppendOnly()) {
      throw TablewrightException.invalid(
          name, "it is append-only", "Set its property delta.appendOnly to false");
    }
    return table;
  }

  private DeltaWrite plan(Operation operation, Definition table, Optional<String> token)
      throws IOException {
    write = new DeltaWrite(context, location, operation, table, live(), token, options);
    plan(WAY, write.needsDeltasWriter() ? DELTAS_COMMIT : OWN_COMMIT);
    plan(BASE, live().version());
    return write;
  }
}
