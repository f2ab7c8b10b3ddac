package io.tablewright.delta;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.Data;
import io.tablewright.delta.log.Definition;
import io.tablewright.delta.log.LogListing;
import io.tablewright.delta.log.Manifest;
import io.tablewright.delta.log.NewCheckpoint;
import io.tablewright.delta.log.NewCommit;
import io.tablewright.delta.log.NewCommit.Operation;
import io.tablewright.support.batch.Conditions;
import io.tablewright.support.batch.FailingRows;
import io.tablewright.support.batch.RowJson;
import io.tablewright.support.batch.Select;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.parquet.read.ParquetData;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * One write to a Delta table. Its rows are staged as the table's own files, and one commit lists
 * them. Only where that commit takes more than we know, {@link DeltaWriter} makes it.
 */
final class DeltaWrite {
  /** A platform with a Delta of its own, or a setting that is meant for Delta's writer. */
  private static final Pattern FOREIGN_SETTING =
      Pattern.compile(
          "(?i)spark\\.databricks\\.(?!delta\\.).*|spark\\.(databricks\\.)?delta\\."
              + "(logStore|stats|commitInfo|checkpoint|optimizeWrite|autoCompact).*");

  private static final Pattern DEFAULT_PROPERTY =
      Pattern.compile("(?i)spark\\.databricks\\.delta\\.(properties\\.defaults|stats)\\..*");

  final Context context;
  final Path table;
  final Operation operation;

  /** The definition that the table has after this write. */
  final Definition definition;

  /** The version that the commit is to follow, and its files that go. Null for a new table. */
  final @Nullable DeltaData base;

  final Options options;
  final Optional<String> transaction;
  private final Engine engine;
  private final Storage storage;
  private final Optional<String> obstacle;

  DeltaWrite(
      Context context,
      Path table,
      Operation operation,
      Definition definition,
      @Nullable DeltaData base,
      Optional<String> transaction,
      Options options)
      throws IOException {
    this.context = context;
    this.engine = context.engine();
    this.storage = engine.storage();
    this.table = table;
    this.operation = operation;
    this.definition = definition;
    this.base = base;
    this.transaction = transaction;
    this.options = options;
    this.obstacle =
        base == null
            ? setting(engine, DEFAULT_PROPERTY).or(definition::foreignFeature)
            : obstacle(engine, table, base.definition()).or(definition::foreignFeature);
  }

  /** Why only Delta's own writer can commit to a table, if that is so. */
  static Optional<String> obstacle(Engine engine, Path table, Definition definition)
      throws IOException {
    return NewCommit.suits(engine.storage(), table)
        ? setting(engine, FOREIGN_SETTING).or(definition::foreignFeature)
        : Optional.of("a store that cannot rename in one step");
  }

  private static Optional<String> setting(Engine engine, Pattern keys) {
    return engine.settings().keySet().stream()
        .filter(key -> !DeltaConnectorFactory.SPARK_SETTINGS.containsKey(key))
        .filter(keys.asMatchPredicate())
        .sorted()
        .findFirst();
  }

  boolean needsDeltasWriter() {
    return obstacle.isPresent();
  }

  /** Whether the commit changes the table's columns. */
  boolean redefines() throws IOException {
    return base == null || !definition.equals(base.definition());
  }

  /** Writes rows that have the table's columns into a new folder, and counts them. */
  long stage(Data data, Path folder) throws IOException {
    long rows =
        ParquetOutput.write(
            Select.as(engine, data, definition.storedSchema()),
            folder,
            engine,
            ParquetOutput.partitionedBy(options, definition.storedPartitionColumns()));
    if (rows == 0) {
      // The one file that stands for no rows lies in no partition, and the log has the columns.
      for (FileStatus file : FileTree.visible(storage, folder).values()) {
        FileTree.delete(storage, file.getPath());
      }
    }
    return rows;
  }

  /** The rows that were staged. */
  Data staged(Path folder) throws IOException {
    return Select.as(
        engine, ParquetData.in(engine, folder, definition.storedSchema()), definition.schema());
  }

  /** Refuses staged rows that break one of the table's constraints. */
  void check(Path folder, Object name) throws IOException {
    Map<String, String> constraints = definition.constraints();
    if (constraints.isEmpty()) {
      return;
    }
    Data marked = staged(folder);
    for (String condition : constraints.values()) {
      marked = new Conditions(engine).mark(marked, condition);
    }
    Iterator<FailingRows> found = FailingRows.of(engine, marked, constraints.size()).iterator();
    for (String fault : constraints.keySet()) {
      List<Row> rows = found.next().first();
      if (!rows.isEmpty()) {
        throw TablewrightException.refused(
            name, "the row " + RowJson.of(rows.get(0)) + " " + fault, "Mend the new rows");
      }
    }
  }

  /**
   * Returns false if another commit came first. An append goes on top of any that allows it.
   *
   * @param mark by which any run can recognise the commit in the log
   */
  boolean commit(Path staged, long rows, String mark, Guard guard) throws IOException {
    long version = base == null ? -1 : base.version();
    if (base != null
        && operation != Operation.APPEND
        && LogListing.of(storage, table).latest() != version) {
      return false;
    }
    guard.check();
    if (obstacle.isPresent()) {
      engine.spark("Delta's own writer, which commits where there is " + obstacle.get());
      return new DeltaWriter(this, version, mark).write(staged(staged));
    }
    Optional<Manifest> files = base == null ? Optional.empty() : base.manifest();
    if (isDone(files)) {
      return true;
    }
    SortedMap<String, FileStatus> added = FileTree.visible(storage, staged);
    if (base == null) {
      FileTree.makeFolder(storage, new Path(table, LogListing.FOLDER));
    } else {
      // No reader sees them until the commit, and VACUUM removes them if that never comes.
      FileTree.move(storage, added, table);
    }
    NewCommit commit = new NewCommit(engine, table, operation, definition, added.keySet(), mark);
    if (rows != Backup.UNKNOWN_ROWS && commit.rows() != rows) {
      throw new IOException("The new files hold " + commit.rows() + " rows rather than " + rows);
    }
    if (redefines()) {
      commit.define();
    }
    if (files.isPresent() && operation != Operation.APPEND) {
      commit.remove(files.get());
    }
    if (transaction.isPresent()) {
      commit.inTransaction(transaction.get());
    }
    return publish(commit, version, staged, mark, guard);
  }

  private boolean publish(NewCommit commit, long first, Path drafts, String mark, Guard guard)
      throws IOException {
    long version = first;
    while (!commit.writeAs(version + 1, drafts, guard)) {
      if (NewCommit.hasLanded(storage, table, first, mark)) {
        return true;
      }
      DeltaData latest = DeltaData.latest(table, engine, options);
      if (operation != Operation.APPEND || !latest.definition().equals(definition)) {
        return false;
      }
      if (isDone(latest.manifest())) {
        return true;
      }
      version = latest.version();
    }
    checkpoint(version + 1);
    return true;
  }

  /** Whether an earlier attempt at the same append has committed. */
  private boolean isDone(Optional<Manifest> files) {
    return files.isPresent() && transaction.filter(files.get()::hasTransaction).isPresent();
  }

  /** The rows are in place, and a log is whole without it, so it fails no write. */
  private void checkpoint(long version) {
    try {
      if (NewCheckpoint.isDue(definition, version)) {
        NewCheckpoint.write(storage, table, definition, version);
      }
    } catch (IOException | RuntimeException failure) {
      context.say(
          "Warning: "
              + Storage.display(table)
              + " got no checkpoint: "
              + TablewrightException.describe(failure));
    }
  }
}
