package io.tablewright.delta;

import io.tablewright.delta.log.NewCommit;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.folder.Publisher;
import io.tablewright.support.folder.Workspace;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Publishes staged files by a commit, whose mark in the log later tells whether it has landed. */
final class DeltaCommit implements Publisher {
  private static final String BY_DELTA = "commit";
  private static final String BY_US = "plain commit";
  private static final String BASE = "base";

  private final Workspace workspace;
  private final Path location;

  /** The version that was checked, and that the commit is to follow. */
  private final long base;

  private final boolean usesDeltasWriter;

  /** Null in a run that has found another's journal. */
  private final @Nullable DeltaWrite write;

  DeltaCommit(
      Workspace workspace,
      Path location,
      long base,
      boolean usesDeltasWriter,
      @Nullable DeltaWrite write) {
    this.workspace = workspace;
    this.location = location;
    this.base = base;
    this.usesDeltasWriter = usesDeltasWriter;
    this.write = write;
  }

  static Optional<Publisher> read(
      Journal journal, Workspace workspace, Path location, @Nullable DeltaWrite write) {
    String way = journal.detail(WAY);
    return Set.of(BY_DELTA, BY_US).contains(way)
        ? Optional.of(
            new DeltaCommit(
                workspace,
                location,
                Long.parseLong(journal.detail(BASE)),
                way.equals(BY_DELTA),
                write))
        : Optional.empty();
  }

  @Override
  public Map<String, String> prepare(String exchange) {
    return Map.of(WAY, usesDeltasWriter ? BY_DELTA : BY_US, BASE, String.valueOf(base));
  }

  /** Another run's journal gets here only once its commit is known to have landed. */
  @Override
  public boolean publish(Journal journal, Guard guard) throws IOException {
    return write == null
        ? !isUntouched(journal)
        : write.commit(workspace.staged(journal.exchange()), journal.rows(), mark(journal), guard);
  }

  @Override
  public boolean isUntouched(Journal journal) throws IOException {
    return !NewCommit.hasLanded(workspace.storage(), location, base, mark(journal));
  }

  @Override
  public boolean takeBack(Journal journal) throws IOException {
    // Deleted before the log is read, so that a run that only stalled has nothing left to commit.
    FileTree.delete(workspace.storage(), workspace.staged(journal.exchange()));
    return isUntouched(journal);
  }

  @Override
  public void finish(Journal journal) throws IOException {
    if (usesDeltasWriter) {
      CommitAccess.inherit(workspace.storage(), location, base);
    }
  }

  private static String mark(Journal journal) {
    return "tablewright "
        + journal.purpose().name().toLowerCase(Locale.ROOT)
        + " "
        + journal.exchange();
  }
}
