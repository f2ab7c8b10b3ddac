package io.tablewright.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.CountScope;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Counts snapshots exactly. Their summaries are not used, as those ignore deletes and may be
 * missing. Rows are read only of files that have equality deletes.
 */
final class SnapshotCounter {
  private final TableState state;
  private final Storage storage;
  private final DataFileReader reader;

  // Snapshots share most of their manifests and files.
  private final Map<String, Totals> byManifest = new ConcurrentHashMap<>();
  private final Map<Set<String>, Count> byDeletes = new ConcurrentHashMap<>();
  private final Map<String, Long> byFile = new ConcurrentHashMap<>();

  SnapshotCounter(TableState state, Storage storage) {
    this.state = state;
    this.storage = storage;
    this.reader = new DataFileReader(state.io, FileSettings.of(state));
  }

  /** The current snapshot, after those of its ancestors that are wanted. */
  List<Count> ancestry(CountScope scope) throws IOException {
    Optional<Snapshot> current = state.current();
    Count latest =
        current.isPresent()
            ? count(current.get())
            : identified(Count.of(0, Count.Method.LOG)).files(0L).bytes(0L).build();
    List<Count> counts = new ArrayList<>();
    if (current.isPresent() && !scope.equals(CountScope.LATEST)) {
      Set<Long> known = Objects.equals(scope.tableId(), tableId()) ? scope.known() : Set.of();
      Deque<Snapshot> line = new ArrayDeque<>();
      SnapshotUtil.ancestorsOf(current.get().snapshotId(), state.metadata::snapshot)
          .forEach(line::addFirst);
      Long expired = line.getFirst().parentId();
      if (expired != null && !known.contains(expired)) {
        counts.add(
            identified(Count.unavailable("this snapshot and those before it have expired"))
                .version(expired)
                .build());
      }
      line.removeLast();
      line.removeIf(snapshot -> known.contains(snapshot.snapshotId()));
      counts.addAll(storage.each(line, this::earlier));
    }
    counts.add(latest.toBuilder().detail(state.assumption.orElse(null)).build());
    return counts;
  }

  private Count earlier(Snapshot snapshot) {
    try {
      return count(snapshot);
    } catch (NotFoundException expiring) {
      return described(Count.unavailable(TablewrightException.describe(expiring)), snapshot)
          .build();
    } catch (IOException | RuntimeException failure) {
      return described(Count.failed(TablewrightException.describe(failure)), snapshot).build();
    }
  }

  Count count(Snapshot snapshot) throws IOException {
    Totals totals = new Totals();
    List<ManifestFile> manifests = snapshot.dataManifests(state.io);
    storage.each(
        manifests.stream().filter(each -> !byManifest.containsKey(each.path())).collect(toList()),
        this::totals);
    manifests.forEach(manifest -> totals.add(totals(manifest)));
    Count deleted = deleted(snapshot);
    return described(
            Count.of(
                totals.rows - requireNonNull(deleted.rows()), requireNonNull(deleted.method())),
            snapshot)
        .files(totals.files)
        .bytes(totals.bytes)
        .build();
  }

  /** No delete reaches rows that came after it, so snapshots that only added some have the same. */
  private Count deleted(Snapshot snapshot) {
    List<ManifestFile> deletes = snapshot.deleteManifests(state.io);
    if (deletes.isEmpty()) {
      return Count.of(0, Count.Method.LOG);
    }
    long last = deletes.stream().mapToLong(ManifestFile::sequenceNumber).max().orElseThrow();
    Stream<ManifestFile> reached =
        snapshot.dataManifests(state.io).stream()
            .filter(manifest -> manifest.minSequenceNumber() <= last);
    return byDeletes.computeIfAbsent(
        Stream.concat(deletes.stream(), reached).map(ManifestFile::path).collect(toSet()),
        any -> StorageFileIO.unchecked(() -> findDeleted(snapshot)));
  }

  private Count findDeleted(Snapshot snapshot) throws IOException {
    List<FileScanTask> files = state.files(snapshot);
    return Count.of(
        files.stream().mapToLong(task -> storedRows(task.file()) - liveRows(task)).sum(),
        files.stream().anyMatch(DataFileReader::hasEqualityDeletes)
            ? Count.Method.QUERY
            : Count.Method.LOG);
  }

  private Totals totals(ManifestFile manifest) {
    return byManifest.computeIfAbsent(
        manifest.path(), path -> StorageFileIO.unchecked(() -> read(manifest)));
  }

  private Totals read(ManifestFile manifest) throws IOException {
    Totals totals = new Totals();
    try (CloseableIterable<DataFile> files =
        ManifestFiles.read(manifest, state.io, state.metadata.specsById())
            .select(List.of("file_path", "record_count", "file_size_in_bytes"))) {
      files.forEach(file -> totals.add(file));
    }
    return totals;
  }

  /** A file that was imported may have been noted without its rows. */
  private static long storedRows(DataFile file) {
    if (file.recordCount() < 0) {
      throw TablewrightException.failed(
          file.location(),
          "its manifest does not say how many rows it has",
          "Rewrite the table's data files");
    }
    return file.recordCount();
  }

  private long liveRows(FileScanTask task) {
    return task.deletes().isEmpty()
        ? storedRows(task.file())
        : byFile.computeIfAbsent(
            TableState.identity(task), any -> StorageFileIO.unchecked(() -> reader.count(task)));
  }

  private Count.Builder described(Count count, Snapshot snapshot) {
    return identified(count)
        .version(snapshot.snapshotId())
        .committedAt(Instant.ofEpochMilli(snapshot.timestampMillis()))
        .operation(snapshot.operation());
  }

  private Count.Builder identified(Count count) {
    return count.toBuilder().tableId(tableId());
  }

  /** The first version of the format may give a table no id. */
  private String tableId() {
    return Objects.requireNonNullElse(state.metadata.uuid(), state.metadata.location());
  }

  private static final class Totals {
    long rows;
    long files;
    long bytes;

    void add(DataFile file) {
      rows += storedRows(file);
      files++;
      bytes += file.fileSizeInBytes();
    }

    void add(Totals other) {
      rows += other.rows;
      files += other.files;
      bytes += other.bytes;
    }
  }
}
