package io.tablewright.support.folder;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.parquet.ParquetFooter;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.Map;
import java.util.SortedMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A move in a journal of format 1, which kept no record of its files. If it shows in part, nothing
 * tells which files are its own. So it is completed, and this run stops, as the user may be
 * repeating that very write.
 */
public class UnrecordedMove implements FolderPublisher {
  static final String NAME = "move";

  private final FolderTable table;
  private final Workspace workspace;
  private final Storage storage;
  private final String begunMarker;

  /** Takes the name of the scratch file that marks that the move has begun. */
  protected UnrecordedMove(FolderTable table, String begunMarker) {
    this.table = table;
    this.workspace = table.workspace();
    this.storage = workspace.storage();
    this.begunMarker = begunMarker;
  }

  /** Whether readers know of all folders that the files go to. */
  protected boolean isRegistered() {
    return true;
  }

  /** Brings in the files that are still staged. */
  protected void complete(Journal journal, Map<String, FileStatus> rest) throws IOException {
    FileTree.move(storage, rest, workspace.table());
  }

  @Override
  public final Map<String, String> prepare(String exchange) {
    throw new IllegalStateException("Journals of format 1 are only read");
  }

  @Override
  public final boolean publish(Journal journal, Guard guard) {
    return true;
  }

  @Override
  public final boolean isUntouched(Journal journal) {
    return false;
  }

  @Override
  public final boolean takeBack(Journal journal) throws IOException {
    if (!FileTree.exists(storage, workspace.scratch(journal.exchange(), begunMarker))) {
      return true;
    }
    Path staged = workspace.staged(journal.exchange());
    SortedMap<String, FileStatus> rest = FileTree.visible(storage, staged);
    if (rest.isEmpty() && isRegistered()) {
      return false;
    }
    String before = journal.details().get(FolderSwap.SIGNATURE);
    if (before == null
        ? ParquetFooter.rows(storage, rest.values()) == journal.rows()
        : FileTree.hasSignature(storage, workspace.table(), before)) {
      return true;
    }
    complete(journal, before == null ? rest : FileTree.all(storage, staged));
    throw TablewrightException.refused(
        table.name(),
        "an earlier release left a write of "
            + journal.rows()
            + " rows halfway, and it is now whole",
        "Nothing else was written; run the command again unless it repeats that write");
  }

  @Override
  public final void unpublish(Journal journal) throws IOException {
    FileTree.rename(storage, workspace.table(), workspace.withdrawn(journal.exchange()));
  }
}
