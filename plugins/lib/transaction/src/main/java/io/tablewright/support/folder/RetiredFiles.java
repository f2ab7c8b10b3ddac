package io.tablewright.support.folder;

import io.tablewright.api.engine.Storage;
import io.tablewright.support.exchange.Fields;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Staged files that were the table for a while, and that running queries may still read. Their run
 * does not wait for those queries. The first run that takes the lease after the grace deletes them.
 */
public final class RetiredFiles {
  private static final String GRACE = "grace_millis";
  private static final String FILE = "file.";

  private final Workspace workspace;
  private final Storage storage;
  private final String exchange;
  private final Path record;

  public RetiredFiles(Workspace workspace, String exchange) {
    this.workspace = workspace;
    this.storage = workspace.storage();
    this.exchange = exchange;
    this.record = workspace.scratch(exchange, "retired.json");
  }

  /** Starts the grace of these files, named by their paths in the staged folder. */
  public void retire(Collection<String> files, Duration grace) throws IOException {
    Fields fields = new Fields().put(GRACE, grace.toMillis());
    files.forEach(path -> fields.put(FILE + path, ""));
    // A run that dies while it writes must not leave half a record.
    Path draft = workspace.scratch(exchange, ".retired.json");
    workspace.write(draft, fields.encode());
    FileTree.delete(storage, record);
    FileTree.rename(storage, draft, record);
  }

  /**
   * Deletes all that the exchange has left, but for retired files within their grace.
   *
   * @return the files that another program wrote among them, which are never deleted
   */
  Set<String> discard() throws IOException {
    Optional<FileStatus> written = storage.status(record);
    Optional<String> text = written.isEmpty() ? Optional.empty() : FileTree.read(storage, record);
    if (text.isEmpty()) {
      workspace.discard(exchange);
      return Set.of();
    }
    Fields fields = Fields.decode(text.get(), Storage.display(record));
    Path staged = workspace.staged(exchange);
    if (!hasPassed(written.orElseThrow(), Long.parseLong(fields.get(GRACE)))) {
      for (FileStatus entry : FileTree.entries(storage, workspace.work(exchange))) {
        if (entry.isDirectory()
            && !entry.getPath().getName().equals(staged.getParent().getName())) {
          FileTree.delete(storage, entry.getPath());
        }
      }
      return Set.of();
    }
    Map<String, FileStatus> others = FileTree.visible(storage, staged);
    Set<String> own = fields.under(FILE).keySet();
    others.keySet().removeAll(own);
    if (others.isEmpty()) {
      workspace.discard(exchange);
    } else {
      for (String path : own) {
        FileTree.delete(storage, FileTree.child(staged, path));
      }
    }
    return others.keySet();
  }

  /** By the storage's own clock, which also dated this run's lease. */
  private boolean hasPassed(FileStatus since, long millis) throws IOException {
    return storage
        .status(FolderStore.lease(workspace))
        .filter(lease -> lease.getModificationTime() - since.getModificationTime() >= millis)
        .isPresent();
  }
}
