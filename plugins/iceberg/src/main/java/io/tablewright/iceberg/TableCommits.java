package io.tablewright.iceberg;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.TableName;
import io.tablewright.support.exchange.BackupRecord;
import io.tablewright.support.exchange.Fields;
import io.tablewright.support.exchange.LoadRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.jspecify.annotations.Nullable;

/**
 * What an exchange does to a table's metadata. Its snapshot first gets a branch of its own. One
 * commit then moves the main branch there, drops that branch, and tags the old snapshot as a
 * backup. Whoever drops the branch first decides, so a run that stalled cannot publish what another
 * has taken back.
 */
final class TableCommits {
  private static final String BRANCH = "tablewright-staged-";
  private static final String TAG = "tablewright-backup-";

  // The table's properties. The last two are in the summaries of snapshots too.
  private static final String BACKUP = "tablewright.backup.";
  private static final String EXCHANGE = "tablewright.exchange";
  private static final String LOAD = "tablewright.load";

  private static final String NO_LOAD = "none";
  private static final int ATTEMPTS = 5;

  private final TableName name;
  private final TableOperations operations;

  TableCommits(TableName name, TableOperations operations) {
    this.name = name;
    this.operations = operations;
  }

  TableMetadata newest() {
    TableMetadata metadata = operations.refresh();
    if (metadata == null) {
      throw TablewrightException.failed(
          name, "it was dropped meanwhile", "Check who else writes to it");
    }
    return metadata;
  }

  /** Equal for two states in which readers see the same rows and columns. */
  static String content(TableMetadata metadata) {
    Snapshot current = metadata.currentSnapshot();
    return content(metadata, current == null ? null : current.snapshotId());
  }

  private static String content(TableMetadata metadata, @Nullable Long snapshot) {
    return metadata.uuid() + " " + metadata.currentSchemaId() + " " + snapshot;
  }

  /**
   * Commits a new snapshot to an exchange's branch, and returns the {@link #content} that it
   * follows.
   */
  String stage(String exchange, String lastLoad, Function<BaseTable, SnapshotUpdate<?>> change) {
    SnapshotUpdate<?> update =
        change.apply(new BaseTable(operations, name.reference(), report -> {}));
    update.set(EXCHANGE, exchange);
    update.set(LOAD, lastLoad.isEmpty() ? NO_LOAD : lastLoad);
    update.toBranch(BRANCH + exchange);
    update.commit();
    TableMetadata staged = newest();
    return content(
        staged,
        staged.snapshot(requireNonNull(staged.ref(BRANCH + exchange)).snapshotId()).parentId());
  }

  /** Gives an exchange's branch a snapshot that exists. */
  void stage(String exchange, Snapshot snapshot) {
    change(
        base ->
            Optional.of(
                TableMetadata.buildFrom(base)
                    .setBranchSnapshot(snapshot.snapshotId(), BRANCH + exchange)));
  }

  /**
   * Returns whether the exchange is in effect. It is not if the table's content is no longer {@code
   * follows}.
   */
  boolean publish(String exchange, String follows, Optional<Backup> backup, String lastLoad) {
    TableMetadata after =
        change(
            base -> {
              SnapshotRef staged = base.ref(BRANCH + exchange);
              if (staged == null || !content(base).equals(follows)) {
                return Optional.empty();
              }
              Map<String, String> notes =
                  new HashMap<>(
                      Map.of(EXCHANGE, exchange, LOAD, lastLoad.isEmpty() ? NO_LOAD : lastLoad));
              backup.ifPresent(made -> notes.put(BACKUP + made.id(), BackupRecord.encode(made)));
              TableMetadata.Builder next = withoutBranch(base, exchange).setProperties(notes);
              if (backup.isPresent() && base.currentSnapshot() != null) {
                next.setRef(
                    tagOf(backup.get().id()),
                    SnapshotRef.tagBuilder(base.currentSnapshot().snapshotId()).build());
              }
              return Optional.of(
                  next.setBranchSnapshot(staged.snapshotId(), SnapshotRef.MAIN_BRANCH));
            });
    return isPublished(after, exchange);
  }

  /** Makes sure that an exchange never takes effect, unless it has. Returns whether it has not. */
  boolean withdraw(String exchange) {
    List<String> unused = new ArrayList<>();
    TableMetadata after =
        change(
            base -> {
              unused.clear();
              SnapshotRef branch = base.ref(BRANCH + exchange);
              if (branch == null) {
                return Optional.empty();
              }
              Snapshot staged = base.snapshot(branch.snapshotId());
              TableMetadata.Builder next = withoutBranch(base, exchange);
              if (staged.summary() != null
                  && exchange.equals(staged.summary().get(EXCHANGE))
                  && !isUsed(base, exchange, staged)) {
                next.removeSnapshots(List.of(staged.snapshotId()));
                unused.addAll(ownFiles(staged));
              }
              return Optional.of(next);
            });
    if (isPublished(after, exchange)) {
      return false;
    }
    unused.forEach(operations.io()::deleteFile);
    return true;
  }

  /** Someone may have published or tagged a staged snapshot by hand. */
  private static boolean isUsed(TableMetadata metadata, String exchange, Snapshot staged) {
    return metadata.snapshots().stream()
            .anyMatch(other -> Objects.equals(other.parentId(), staged.snapshotId()))
        || metadata.refs().entrySet().stream()
            .anyMatch(
                ref ->
                    ref.getValue().snapshotId() == staged.snapshotId()
                        && !ref.getKey().equals(BRANCH + exchange));
  }

  /** Whether a snapshot of the table has an exchange's files, so that they must stay. */
  boolean holdsFilesOf(String exchange) {
    TableMetadata metadata = newest();
    return isPublished(metadata, exchange)
        || metadata.snapshots().stream()
            .anyMatch(
                snapshot ->
                    snapshot.summary() != null
                        && exchange.equals(snapshot.summary().get(EXCHANGE)));
  }

  private List<String> ownFiles(Snapshot snapshot) {
    return Stream.concat(
            snapshot.allManifests(operations.io()).stream()
                .filter(manifest -> Objects.equals(manifest.snapshotId(), snapshot.snapshotId()))
                .map(ManifestFile::path),
            Stream.of(snapshot.manifestListLocation()))
        .collect(toList());
  }

  private static boolean isPublished(TableMetadata metadata, String exchange) {
    return metadata.property(EXCHANGE, "").equals(exchange);
  }

  /**
   * A REST catalog checks only the branches that a commit sets, so this one is set before it goes.
   */
  private static TableMetadata.Builder withoutBranch(TableMetadata base, String exchange) {
    SnapshotRef changed =
        SnapshotRef.builderFrom(base.ref(BRANCH + exchange)).minSnapshotsToKeep(2).build();
    return TableMetadata.buildFrom(base)
        .setRef(BRANCH + exchange, changed)
        .removeRef(BRANCH + exchange);
  }

  /** The exchanges that have a branch. */
  List<String> staged() {
    return newest().refs().keySet().stream()
        .filter(ref -> ref.startsWith(BRANCH))
        .map(ref -> ref.substring(BRANCH.length()))
        .collect(toList());
  }

  /**
   * The last load that the current rows have had. The snapshots say so, which also holds after
   * another program's rollback. Once those have expired, the table's property does.
   */
  String lastLoad() {
    TableMetadata metadata = newest();
    String noted = NO_LOAD;
    for (Snapshot snapshot = metadata.currentSnapshot(); snapshot != null; ) {
      if (snapshot.summary() != null && snapshot.summary().containsKey(LOAD)) {
        noted = requireNonNull(snapshot.summary().get(LOAD));
        break;
      }
      Long parent = snapshot.parentId();
      noted = parent == null ? NO_LOAD : metadata.property(LOAD, NO_LOAD);
      snapshot = parent == null ? null : metadata.snapshot(parent);
    }
    return noted.equals(NO_LOAD) ? LoadRecord.NONE : noted;
  }

  static String tagOf(long backup) {
    return TAG + backup;
  }

  List<Backup> backups() {
    return Fields.under(BACKUP, newest().properties()).values().stream()
        .map(text -> BackupRecord.decode(text, name))
        .sorted(comparing(Backup::id).reversed())
        .collect(toList());
  }

  /** Its files go when the table's snapshots are next expired. */
  void delete(Backup backup) {
    change(
        base ->
            Optional.of(
                TableMetadata.buildFrom(base)
                    .removeRef(tagOf(backup.id()))
                    .removeProperties(Set.of(BACKUP + backup.id()))));
  }

  /**
   * Plans a change of the newest state, again if another writer is first. Returns the state after
   * it.
   */
  private TableMetadata change(Function<TableMetadata, Optional<TableMetadata.Builder>> plan) {
    for (int attempt = 1; ; attempt++) {
      TableMetadata base = newest();
      TableMetadata next = plan.apply(base).map(TableMetadata.Builder::build).orElse(base);
      try {
        if (!next.changes().isEmpty()) {
          operations.commit(base, next);
        }
        return next;
      } catch (CommitFailedException outrun) {
        if (attempt == ATTEMPTS) {
          throw outrun;
        }
      }
    }
  }
}
