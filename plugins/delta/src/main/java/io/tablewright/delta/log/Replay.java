package io.tablewright.delta.log;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.FileCountableTable.QueryNeededException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** One forward pass over a log, which counts each version in a range. */
final class Replay {
  private static final Count CLEANED =
      Count.unavailable("The log has been cleaned of what this version is built from.");

  private final Storage storage;
  private final LogListing log;
  private final long first;
  private final long last;
  private final Footers footers;

  /** Null from a hole in the log until the next checkpoint. */
  private @Nullable Snapshot snapshot;

  /** What a version gets while there is no snapshot. */
  private Count withoutSnapshot = CLEANED;

  private @Nullable String tableId;

  /** A count has no use for partition values. */
  private boolean withPartitions;

  Replay(Storage storage, LogListing log, long first, long last) {
    this.storage = storage;
    this.log = log;
    this.first = first;
    this.last = last;
    this.footers = new Footers(storage, log.table());
  }

  /** Roughly the memory that the pass needs: parsed JSON shrinks, and Parquet unpacks. */
  long bytesNeeded() {
    Long start = log.checkpoints().floorKey(first);
    long commits =
        log.commits().subMap(start == null ? 0 : start, true, last, true).values().stream()
            .mapToLong(FileStatus::getLen)
            .sum();
    long checkpoint =
        log.checkpoints().headMap(last, true).values().stream()
            .mapToLong(choices -> choices.get(0).stream().mapToLong(FileStatus::getLen).sum())
            .max()
            .orElse(0);
    return commits + 8 * checkpoint;
  }

  /** The id of the table at the last version that could be rebuilt. */
  @Nullable String tableId() {
    return tableId;
  }

  List<Count.Builder> run() {
    long restored = restoreNearestCheckpoint();
    long start = restored < 0 ? Math.min(first, log.oldest()) : Math.min(first, restored + 1);
    Map<Long, Instant> fileTimes = log.fileTimes();
    List<Count.Builder> counts = new ArrayList<>();
    try (CommitReader commits =
        new CommitReader(
            storage, log.commits().subMap(start, true, last, true), this::readCommit)) {
      for (long version = start; version <= last; version++) {
        Actions commit = advance(version, version <= restored, commits);
        if (version >= first) {
          boolean byCommit =
              commit.inCommitTimestamp != null
                  && (snapshot == null || snapshot.usesInCommitTimestamps());
          counts.add(
              count().toBuilder()
                  .version(version)
                  .operation(commit.operation)
                  .committedAt(byCommit ? commit.inCommitTimestamp : fileTimes.get(version)));
        }
      }
    }
    return counts;
  }

  /** The table at the last version. Where that cannot be counted, it cannot be read either. */
  Snapshot rebuild() {
    withPartitions = true;
    run();
    Count count = count();
    if (count.state() != Count.State.OK) {
      throw new TablewrightException(
          count.state() == Count.State.FAILED ? Status.FAILED : Status.INVALID,
          Storage.display(log.table()) + ", version " + last + ": " + count.detail());
    }
    return requireNonNull(snapshot);
  }

  /** Returns the version of the checkpoint, or -1. A damaged one gives way to the one before. */
  private long restoreNearestCheckpoint() {
    for (long version : log.checkpoints().headMap(first, true).descendingKeySet()) {
      if (restore(version)) {
        return version;
      }
    }
    return -1;
  }

  private boolean restore(long version) {
    for (List<FileStatus> parts : log.checkpoints().getOrDefault(version, List.of())) {
      List<Actions> content;
      try {
        content = Checkpoints.read(storage, parts, withPartitions);
      } catch (IOException | RuntimeException failure) {
        withoutSnapshot = Count.failed(TablewrightException.describe(failure));
        continue;
      }
      Snapshot restored = new Snapshot(footers);
      content.forEach(this::requireUnderstood);
      content.forEach(restored::add);
      if (restored.isComplete()) {
        snapshot = restored;
        return true;
      }
      withoutSnapshot =
          Count.failed(
              "The checkpoint of version " + version + " lacks the protocol or the metadata.");
    }
    return false;
  }

  /** Brings the snapshot to a version, if it is not there already, and returns that commit. */
  private Actions advance(long version, boolean isThere, CommitReader commits) {
    Optional<Actions> commit = Optional.empty();
    Count hole = CLEANED;
    try {
      commit = commits.take(version);
    } catch (IOException | RuntimeException failure) {
      hole = Count.failed(TablewrightException.describe(failure));
    }
    commit.ifPresent(this::requireUnderstood);
    if (!isThere) {
      if (version == 0) {
        snapshot = new Snapshot(footers);
      }
      if (commit.isPresent() && snapshot != null) {
        snapshot.apply(commit.get());
      } else if (!restore(version) && commit.isEmpty()) {
        withoutSnapshot =
            snapshot != null || hole.state() == Count.State.FAILED ? hole : withoutSnapshot;
        snapshot = null;
      }
    }
    return commit.orElseGet(Actions::new);
  }

  private Count count() {
    if (snapshot == null) {
      return withoutSnapshot;
    }
    tableId = snapshot.tableId();
    return snapshot.isComplete()
        ? snapshot.count()
        : Count.failed("The log lacks the protocol or the metadata.");
  }

  /** Runs ahead of the pass, and so also starts on the footers that the pass will need. */
  private Actions readCommit(Map.Entry<Long, FileStatus> commit) throws IOException {
    Actions actions = JsonActions.read(storage, commit.getValue(), withPartitions);
    for (DataFile file : actions.adds) {
      if (file.records() == DataFile.UNKNOWN && commit.getKey() >= first) {
        footers.request(file);
      }
    }
    return actions;
  }

  private void requireUnderstood(Actions actions) {
    Optional<String> obstacle = Optional.ofNullable(actions.protocol).flatMap(Protocol::obstacle);
    if (obstacle.isPresent()) {
      throw new QueryNeededException(
          "Its files alone do not give its rows: "
              + obstacle.get()
              + ". Count it through its catalog.");
    }
  }
}
