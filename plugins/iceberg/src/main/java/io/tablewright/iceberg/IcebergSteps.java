package io.tablewright.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.TableName;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.batch.Select;
import io.tablewright.support.batch.Union;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.conform.Conformer;
import io.tablewright.support.exchange.ControlStore;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.exchange.LoadRecord;
import io.tablewright.support.exchange.LoadSteps;
import io.tablewright.support.exchange.RecordStore;
import io.tablewright.support.folder.Workspace;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.support.shuffle.KeySet;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.expressions.Expressions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Appends to, loads, refreshes and rolls back an Iceberg table. An instance serves one write. */
final class IcebergSteps implements LoadSteps {
  // The journal's details.
  private static final String FOLLOWS = "follows";
  private static final String LAST_LOAD = "last-load";

  private final TableName name;
  private final TableOperations operations;
  private final TableCommits commits;
  private final boolean needsUnchanged;
  private final Options options;
  private final Engine engine;
  private final Storage storage;
  private final Path location;
  private final Workspace workspace;

  /** The table as it was when the lease had been taken. */
  private @Nullable TableState base;

  private @Nullable IcebergData live;
  private List<DataFile> written = List.of();
  private @Nullable String lastLoad;
  private boolean isBackedUp;

  /** Gives the exchange its branch, and returns the content that this follows. */
  private @Nullable UnaryOperator<String> branching;

  /**
   * Without {@code needsUnchanged}, new rows may follow whatever others have committed meanwhile.
   */
  IcebergSteps(
      TableName name,
      TableOperations operations,
      boolean needsUnchanged,
      Options options,
      Engine engine)
      throws IOException {
    this.name = name;
    this.operations = operations;
    this.commits = new TableCommits(name, operations);
    this.needsUnchanged = needsUnchanged;
    this.options = options;
    this.engine = engine;
    this.storage = engine.storage();
    this.location = storage.path(commits.newest().location());
    // Within the table's folder, as a catalog may grant no more. Iceberg's clean-up spares hidden
    // names.
    this.workspace = Workspace.of(storage, new Path(location, MetadataFolder.NAME));
  }

  ControlStore store() {
    return workspace.store();
  }

  @Override
  public String kind() {
    return "iceberg";
  }

  private TableState base() {
    if (base == null) {
      base = TableState.of(commits.newest(), storage);
    }
    return base;
  }

  @Override
  public IcebergData live() throws IOException {
    if (live == null) {
      live = IcebergData.current(base(), engine);
    }
    return live;
  }

  long stageAppend(String exchange, Data data) throws IOException {
    return stage(exchange, base().metadata.schema(), data, this::append);
  }

  @Override
  public long stage(String exchange, Data data) throws IOException {
    return stage(
        exchange,
        base().metadata.schema(),
        data,
        table -> adding(table.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue())));
  }

  /**
   * Files that hold a replaced row are written again, as not every engine reads equality deletes.
   */
  @Override
  public long stageLoad(String exchange, Changes changes) throws IOException {
    lastLoad = exchange;
    if (changes.update().isEmpty()) {
      return stageAppend(exchange, changes.inserted());
    }
    StructType schema = live().schema();
    KeySet keys = KeySet.of(engine, changes.update().get().keys());
    StructType key = Schemas.filter(schema, column -> keys.has(column.name()));
    Iterator<Boolean> holds =
        Batches.map(
                engine,
                "Finding keys",
                live().splitsOf(live().files(), key),
                (split, rows, there) -> keys.occursIn(rows, key))
            .iterator();
    IcebergData touched = live().only(file -> holds.next()).withLineage();
    List<Data> rows = new ArrayList<>(List.of(keys.absentFrom(engine, touched)));
    for (Data fresh : List.of(changes.update().get().rows(), changes.inserted())) {
      rows.add(
          Select.byName(
              engine, Conformer.into(engine, name, schema, fresh, options), touched.schema()));
    }
    return stage(
        exchange,
        touched.columns(),
        Union.of(rows),
        table -> {
          OverwriteFiles overwrite = table.newOverwrite();
          touched.files().forEach(task -> overwrite.deleteFile(task.file()));
          return adding(overwrite);
        });
  }

  private long stage(
      String exchange, Schema columns, Data data, Function<BaseTable, SnapshotUpdate<?>> change)
      throws IOException {
    TableMetadata metadata = base().metadata;
    ParquetOutput.requireSamePartitions(
        options,
        metadata.spec().fields().stream().map(PartitionField::name).collect(toList()),
        name);
    written =
        DataFileWriter.write(
            name, metadata, columns, data, folder(metadata, exchange), options, engine);
    branching = load -> commits.stage(exchange, load, change);
    return DataFileWriter.rows(written);
  }

  private AppendFiles append(BaseTable table) {
    AppendFiles append = table.newAppend();
    written.forEach(append::appendFile);
    return append;
  }

  private OverwriteFiles adding(OverwriteFiles overwrite) {
    written.forEach(overwrite::addFile);
    return overwrite;
  }

  private static String folder(TableMetadata metadata, String exchange) {
    return DataFileWriter.folder(metadata.location(), metadata.properties(), exchange);
  }

  /** The tagged snapshot becomes the current one again, as by Iceberg's own rollback. */
  @Override
  public long stage(String exchange, Backup backup) throws IOException {
    lastLoad = Objects.requireNonNullElse(backup.lastLoad(), LoadRecord.NONE);
    SnapshotRef tag = base().metadata.ref(TableCommits.tagOf(backup.id()));
    if (tag == null && backup.rows() == 0) {
      return stage(exchange, live().only(file -> false));
    }
    if (tag == null) {
      throw damaged(backup, "its tag " + TableCommits.tagOf(backup.id()) + " was removed");
    }
    Snapshot snapshot = base().metadata.snapshot(tag.snapshotId());
    requireIntact(backup, snapshot);
    branching =
        load -> {
          commits.stage(exchange, snapshot);
          return TableCommits.content(base().metadata);
        };
    return backup.rows();
  }

  private void requireIntact(Backup backup, Snapshot snapshot) throws IOException {
    Set<String> files = new TreeSet<>();
    for (FileScanTask task : base().files(snapshot)) {
      files.add(task.file().location());
      task.deletes().forEach(delete -> files.add(delete.location()));
    }
    if (storage.each(files, file -> base().io.newInputFile(file).exists()).contains(false)) {
      throw damaged(backup, "some of its files are gone");
    }
    if (rows(snapshot) != backup.rows()) {
      throw damaged(backup, "its tag was moved to other rows");
    }
  }

  private TablewrightException damaged(Backup backup, String cause) {
    return TablewrightException.failed(
        name,
        "backup " + backup.id() + " cannot be restored, as " + cause,
        "Choose another with --backup");
  }

  private long rows(Snapshot snapshot) throws IOException {
    return requireNonNull(new SnapshotCounter(base(), storage).count(snapshot).rows());
  }

  @Override
  public Data staged(String exchange) {
    return IcebergData.of(base(), written, engine);
  }

  @Override
  public Backup backUp(String exchange, Backup.Builder draft) throws IOException {
    if (!needsUnchanged
        && commits.newest().currentSchemaId() == base().metadata.currentSchemaId()) {
      // The rows will follow the newest snapshot, so that is the one to go back to.
      base = null;
    }
    isBackedUp = true;
    Optional<Snapshot> current = base().current();
    Backup unplaced =
        draft.rows(current.isPresent() ? rows(current.get()) : 0).location("").build();
    return unplaced.toBuilder()
        .location(
            current
                .map(
                    snapshot ->
                        "tag "
                            + TableCommits.tagOf(unplaced.id())
                            + ", snapshot "
                            + snapshot.snapshotId())
                .orElse("no snapshot"))
        .build();
  }

  @Override
  public Map<String, String> prepare(String exchange) {
    String load = lastLoad == null ? commits.lastLoad() : lastLoad;
    TableMetadata before = base().metadata;
    TableMetadata now = commits.newest();
    String expected = TableCommits.content(before);
    boolean mayFollow =
        !isBackedUp
            && now.currentSchemaId() == before.currentSchemaId()
            && Objects.equals(now.uuid(), before.uuid());
    if (!mayFollow && !TableCommits.content(now).equals(expected)) {
      // Without a branch, the exchange is refused.
      return Map.of(FOLLOWS, expected, LAST_LOAD, load);
    }
    String follows = requireNonNull(branching).apply(load);
    return Map.of(FOLLOWS, mayFollow || follows.equals(expected) ? follows : "", LAST_LOAD, load);
  }

  @Override
  public boolean exchange(Journal journal, Guard guard) {
    return commits.publish(
        journal.exchange(), journal.detail(FOLLOWS), journal.backup(), journal.detail(LAST_LOAD));
  }

  @Override
  public boolean isUntouched(Journal journal) {
    return commits.withdraw(journal.exchange());
  }

  /** Once its folder in the workspace is gone, nothing deletes the files of an exchange. */
  @Override
  public void finish(Journal journal) throws IOException {
    if (operations instanceof FolderOperations) {
      ((FolderOperations) operations).mendHint();
    }
    workspace.discard(journal.exchange());
  }

  @Override
  public List<String> leftovers() throws IOException {
    return Stream.concat(workspace.leftovers().stream(), commits.staged().stream())
        .distinct()
        .collect(toList());
  }

  @Override
  public void discard(String exchange) throws IOException {
    commits.withdraw(exchange);
    if (workspace.leftovers().contains(exchange) && !commits.holdsFilesOf(exchange)) {
      FileTree.delete(storage, storage.path(folder(commits.newest(), exchange)));
    }
    workspace.discard(exchange);
  }

  @Override
  public List<Backup> backups() {
    return commits.backups();
  }

  @Override
  public void delete(Backup backup) {
    commits.delete(backup);
  }

  @Override
  public Optional<RecordStore> records() {
    return Optional.of(workspace.records(new Path(location, "_tablewright_loads")));
  }

  @Override
  public Optional<String> committedLoad() {
    return Optional.of(commits.lastLoad());
  }
}
