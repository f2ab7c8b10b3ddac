package io.tablewright.support.folder;

import io.tablewright.api.engine.Storage;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Moves staged files in among a folder's, by a {@link FileMove}. */
public final class FolderAppend implements FolderPublisher {
  static final String NAME = "recorded move";

  private final Workspace workspace;
  private final Storage storage;

  /** Only where the move makes the table: the signature of what the folder may hold before. */
  private final Optional<String> signature;

  FolderAppend(FolderTable table, Optional<String> signature) {
    this.workspace = table.workspace();
    this.storage = workspace.storage();
    this.signature = signature;
  }

  public static FolderAppend to(FolderTable table) {
    return new FolderAppend(table, Optional.empty());
  }

  @Override
  public Map<String, String> prepare(String exchange) {
    return signature
        .map(files -> Map.of(WAY, NAME, FolderSwap.SIGNATURE, files))
        .orElse(Map.of(WAY, NAME));
  }

  @Override
  public boolean publish(Journal journal, Guard guard) throws IOException {
    if (move(journal).hasBegun()) {
      return true;
    }
    if (signature.isPresent()
        && !FileTree.hasSignature(storage, workspace.table(), signature.get())) {
      return false;
    }
    Path staged = workspace.staged(journal.exchange());
    SortedMap<String, FileStatus> data = FileTree.visible(storage, staged);
    SortedMap<String, FileStatus> log = FileTree.all(storage, staged);
    log.keySet().removeIf(path -> data.containsKey(path) || !path.matches("_[^/=]*/(.*/)?[^.].*"));
    Map<Path, Path> targets = new LinkedHashMap<>();
    data.forEach(
        (path, file) -> {
          Path to = FileTree.child(workspace.table(), path);
          // A log names its files, and its own arrival is the commit.
          String marked = Appends.mark(to.getName(), journal.exchange(), data.size());
          targets.put(file.getPath(), log.isEmpty() ? FileTree.child(to.getParent(), marked) : to);
        });
    log.forEach(
        (path, file) -> targets.put(file.getPath(), FileTree.child(workspace.table(), path)));
    move(journal).run(targets, signature.isPresent(), () -> {}, guard);
    return true;
  }

  @Override
  public boolean isUntouched(Journal journal) throws IOException {
    return !move(journal).hasBegun();
  }

  @Override
  public boolean takeBack(Journal journal) throws IOException {
    FileMove move = move(journal);
    if (move.hasBegun() && !move.isPending()) {
      return false;
    }
    for (Path folder : move.withdraw()) {
      for (Path up = folder; up.depth() > workspace.table().depth(); up = up.getParent()) {
        FileTree.deleteIfEmpty(storage, up);
      }
    }
    return true;
  }

  @Override
  public void unpublish(Journal journal) throws IOException {
    move(journal).withdraw();
  }

  private FileMove move(Journal journal) {
    return new FileMove(workspace, journal.exchange());
  }
}
