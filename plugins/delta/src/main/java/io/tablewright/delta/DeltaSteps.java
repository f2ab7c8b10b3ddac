package io.tablewright.delta;
import io.tablewright.support.text.Conformer;

import io.tablewright.api.Context;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.delta.CommitPlan.Action;
import io.tablewright.delta.log.NewCommit;
import io.tablewright.support.Fit;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.exchange.ReplacementSteps;
import io.tablewright.support.parquet.ParquetOutput;
import io.tablewright.support.workspace.FileTree;
import io.tablewright.support.workspace.FolderSteps;
import io.tablewright.support.workspace.Partitions;
import io.tablewright.support.workspace.StagedParquet;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Stages rows as Parquet beside a Delta table, and publishes them in one commit. */
final class DeltaSteps extends FolderSteps implements ReplacementSteps {
  private static final String SPARK_COMMIT = "commit";
  private static final String PLAIN_COMMIT = "plain commit";

  private final Path location;
  private final Engine engine;
  private final PlainWrites plain;
  private @Nullable DeltaData live;

  DeltaSteps(TableName name, Path location, Context context) throws IOException {
    super(name, location, context);
    this.location = location;
    this.engine = context.engine();
    this.plain = new PlainWrites(engine);
  }

  /** A whole table is written out of sight, as one without its log yet would pass for Parquet. */
  Staged create(Data data, Options options) throws IOException {
    List<String> partitions = options.get(ParquetOutput.PARTITION_BY);
    StructType schema = Fit.bare(data.schema());
    return stageNew(
        folder -> {
          if (plain.canCreate(schema, partitions)) {
            long rows = plain.write(data, folder, partitions, options);
            Set<String> files = FileTree.visible(storage, folder).keySet();
            new NewCommit(storage, folder, NewCommit.Operation.CREATE, schema, files)
                .holding(rows)
                .defining(partitions)
                .writeAs(0);
            return rows;
          }
          Path intake = new Path(folder.getParent().getParent(), "intake");
          long rows = ParquetOutput.write(data, intake, engine, Options.NONE);
          Dataset<Row> staged = source(intake, schema);
          DeltaDetail.requireNameable(name, Data.of(staged), partitions);
          staged
              .write()
              .format("delta")
              .option("compression", codec(options))
              .partitionBy(partitions.toArray(new String[0]))
              .save(folder.toString());
          return rows;
        });
  }

  Staged append(Data data, Optional<String> token, Options options) throws IOException {
    return stageWrite(
        exchange -> {
          DeltaDetail detail = DeltaDetail.of(live(), engine);
          Partitions.requireSame(options, detail.partitionColumns(), name);
          planCommit(Action.APPEND, live().schema(), options);
          token.ifPresent(
              id -> {
                plan(CommitPlan.TRANSACTION, id);
                plan(CommitPlan.OPTION + "txnVersion", 0);
              });
          // Delta's writer knows to leave out an append that it has made already.
          boolean isPlain =
              plain
                  .after(live())
                  .filter(files -> token.filter(files::hasTransaction).isEmpty())
                  .isPresent();
          return write(exchange, conform(data, options), detail, isPlain, options);
        });
  }

  /** The partitioning stays, unless the user chooses another or its columns are gone. */
  Staged overwrite(Data data, Options options) throws IOException {
    return stageWrite(
        exchange -> {
          StructType schema = data.schema();
          DeltaDetail detail = replaceable();
          List<String> partitions = options.get(ParquetOutput.PARTITION_BY);
          if (Fit.isExact(schema, live().schema())
              && (partitions.isEmpty() || partitions.equals(detail.partitionColumns()))) {
            return replace(exchange, conform(data, options), detail, options);
          }
          if (partitions.isEmpty()
              && List.of(schema.fieldNames()).containsAll(detail.partitionColumns())) {
            partitions = detail.partitionColumns();
          }
          planCommit(Action.REDEFINE, schema, options);
          plan(CommitPlan.PARTITIONS, String.join("\n", partitions));
          Path folder = workspace.staged(exchange);
          long rows = ParquetOutput.write(data, folder, engine, Options.NONE);
          DeltaDetail.requireNameable(name, StagedParquet.read(engine, folder, schema), partitions);
          return rows;
        });
  }

  @Override
  public DeltaData live() throws IOException {
    if (live == null) {
      live = DeltaData.latest(location, engine);
    }
    return live;
  }

  @Override
  public long stage(String exchange, Data data) throws IOException {
    return replace(exchange, data, replaceable(), Options.NONE);
  }

  @Override
  public long stage(String exchange, Backup backup) throws IOException {
    planCommit(Action.REPLACE, live().schema(), Options.NONE);
    backups.restore(backup, DeltaBackup.layout(live()), exchange);
    Set<String> files = stagedFiles(exchange);
    // Nothing has looked at these rows, so only Delta would notice a NULL in a required column.
    if (Stream.of(live().schema().fields()).allMatch(StructField::nullable)
        && plain
            .after(live())
            .filter(now -> !now.isAppendOnly())
            .filter(now -> PlainCommit.areLaidOut(files, now.partitionColumns()))
            .isPresent()) {
      planPlain(files);
    }
    return backup.rows();
  }

  @Override
  public Data staged(String exchange) throws IOException {
    return StagedParquet.read(engine, workspace.staged(exchange), live().schema());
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
    CommitPlan plan = new CommitPlan(storage, location, journal);
    if (plan.hasLanded()) {
      return true;
    }
    Path staged = workspace.staged(journal.exchange());
    if (journal.detail(WAY).equals(PLAIN_COMMIT)) {
      return new PlainCommit(engine, location, plan).write(staged, guard);
    }
    Dataset<Row> rows = source(staged, plan.schema());
    guard.check();
    return new SparkCommit(storage, location, plan).write(rows);
  }

  @Override
  public boolean isUntouched(Journal journal) throws IOException {
    return isCommit(journal)
        ? !new CommitPlan(storage, location, journal).hasLanded()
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
    if (journal.detail(WAY).equals(SPARK_COMMIT)) {
      CommitAccess.inherit(storage, location, new CommitPlan(storage, location, journal).base());
    }
    super.finish(journal);
  }

  private static boolean isCommit(Journal journal) {
    return Set.of(SPARK_COMMIT, PLAIN_COMMIT).contains(journal.detail(WAY));
  }

  private Data conform(Data data, Options options) throws IOException {
    return Conformer.into(engine, name, live().schema(), data, options);
  }

  private DeltaDetail replaceable() throws IOException {
    DeltaDetail detail = DeltaDetail.of(live(), engine);
    detail.requireReplaceable(name);
    return detail;
  }

  private long replace(String exchange, Data data, DeltaDetail detail, Options options)
      throws IOException {
    planCommit(Action.REPLACE, live().schema(), options);
    return write(exchange, data, detail, plain.after(live()).isPresent(), options);
  }

  private long write(
      String exchange, Data data, DeltaDetail detail, boolean isPlain, Options options)
      throws IOException {
    Path folder = workspace.staged(exchange);
    if (isPlain) {
      long rows = plain.write(data, folder, detail.partitionColumns(), options);
      planPlain(stagedFiles(exchange));
      return rows;
    }
    long rows = ParquetOutput.write(data, folder, engine, Options.NONE);
    detail.requireKept(name, staged(exchange));
    return rows;
  }

  private void planCommit(Action action, StructType schema, Options options) throws IOException {
    plan(WAY, SPARK_COMMIT);
    plan(CommitPlan.ACTION, action);
    plan(CommitPlan.BASE, live().version());
    plan(CommitPlan.SCHEMA, Fit.bare(schema).json());
    plan(CommitPlan.OPTION + "compression", codec(options));
  }

  private void planPlain(Set<String> files) {
    plan(WAY, PLAIN_COMMIT);
    plan(CommitPlan.FILES, String.join("\n", files));
  }

  private Set<String> stagedFiles(String exchange) throws IOException {
    return FileTree.visible(storage, workspace.staged(exchange)).keySet();
  }

  /** Staged rows, in a session that writes old dates as they are. */
  private Dataset<Row> source(Path folder, StructType schema) {
    Dataset<Row> rows = StagedParquet.dataset(engine, folder, schema);
    rows.sparkSession().conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
    rows.sparkSession().conf().set("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");
    return rows;
  }

  private static String codec(Options options) {
    return options.get(ParquetOutput.COMPRESSION).name().toLowerCase(Locale.ROOT);
  }
}
