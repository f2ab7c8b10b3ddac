package io.tablewright.iceberg;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.CloseableIterable;

/** One metadata file of a table, and the way to the files that it names. */
final class TableState {
  final TableMetadata metadata;
  final StorageFileIO io;

  /** What was taken for granted in choosing the metadata, if anything was. */
  final Optional<String> assumption;

  TableState(TableMetadata metadata, StorageFileIO io, Optional<String> assumption) {
    this.metadata = metadata;
    this.io = io;
    this.assumption = assumption;
  }

  static TableState of(TableMetadata metadata, Storage storage) {
    return new TableState(metadata, new StorageFileIO(storage), Optional.empty());
  }

  Optional<Snapshot> current() {
    return Optional.ofNullable(metadata.currentSnapshot());
  }

  Snapshot snapshot(TableName table, long id) {
    Snapshot snapshot = metadata.snapshot(id);
    if (snapshot == null) {
      throw TablewrightException.invalid(
          table,
          "it has no version " + id + ", or that snapshot has expired",
          "Choose one that count lists");
    }
    return snapshot;
  }

  /** The columns as they were at a snapshot. */
  Schema schemaAt(Snapshot snapshot) {
    return metadata
        .schemasById()
        .getOrDefault(
            Objects.requireNonNullElse(snapshot.schemaId(), metadata.currentSchemaId()),
            metadata.schema());
  }

  BaseTable table() {
    return new BaseTable(
        new StaticTableOperations(metadata, io), metadata.location(), report -> {});
  }

  /** Each data file of a snapshot with the deletes that apply to it, in a fixed order. */
  List<FileScanTask> files(Snapshot snapshot) throws IOException {

    List<FileScanTask> files = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks =
        table().newScan().useSnapshot(snapshot.snapshotId()).planFiles()) {
      tasks.forEach(files::add);
    }
    files.sort(
        comparing(
                (FileScanTask task) ->
                    Objects.requireNonNullElse(task.file().dataSequenceNumber(), 0L))
            .thenComparing(task -> task.file().location()));
    return files;
  }

  /** Equal for tasks that give the same rows. */
  static String identity(FileScanTask task) {
    return task.deletes().stream()
        .map(delete -> delete.location() + "@" + delete.contentOffset())
        .sorted()
        .collect(joining("\n", task.file().location() + "\n", ""));
  }
}
