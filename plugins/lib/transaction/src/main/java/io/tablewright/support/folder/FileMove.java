package io.tablewright.support.folder;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.engine.Storage;
import io.tablewright.support.exchange.Fields;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.storage.FileAccess;
import io.tablewright.support.storage.FileTree;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/**
 * Publishes staged files by moving them in among a table's. That takes many steps, so one file is
 * held back, and its arrival is the commit. Until then the move is pending: Tablewright's readers
 * leave its files out, and a run that finds it so takes them back by its record.
 */
public final class FileMove {
  static final String WITHDRAWN = "withdrawn";

  private static final String RECORD = "move.json";
  private static final String FILE = "file.";
  private static final String LAST_SOURCE = "last_source";
  private static final String LAST_TARGET = "last_target";
  private static final String MAKES_TABLE = "makes_table";

  private final Workspace workspace;
  private final Storage storage;
  private final String exchange;
  private final Path work;

  /** A piece of work between two moves. */
  @FunctionalInterface
  public interface Step {
    void run() throws IOException;
  }

  public FileMove(Workspace workspace, String exchange) {
    this.workspace = workspace;
    this.storage = workspace.storage();
    this.exchange = exchange;
    this.work = workspace.work(exchange);
  }

  /**
   * Whether the folder of a new table holds only some of its files. It is then no table yet, and
   * the next write makes it anew.
   */
  public static boolean isHalfMade(Storage storage, Path table) throws IOException {
    return pending(storage.fileSystem(table), table).containsValue(true);
  }

  /**
   * The exchanges whose moves into a table are pending, and for each whether it makes the table.
   */
  static Map<String, Boolean> pending(FileSystem files, Path folder) throws IOException {
    Map<String, Boolean> pending = new HashMap<>();
    Path table = Workspace.real(folder);
    try {
      for (FileStatus entry :
          table.isRoot() ? new FileStatus[0] : files.listStatus(Workspace.rootOf(table))) {
        String name = entry.getPath().getName();
        Optional<Fields> record =
            name.startsWith(Workspace.WORK) ? record(files, entry.getPath()) : Optional.empty();
        if (record.isPresent() && isPending(files, table, entry.getPath(), record.get())) {
          pending.put(
              name.substring(Workspace.WORK.length()), record.get().find(MAKES_TABLE).isPresent());
        }
      }
    } catch (FileNotFoundException | AccessDeniedException | AccessControlException unseen) {
      // Most tables have no workspace, and a reader's rights may end at the table's own folder.
    }
    return pending;
  }

  private static boolean isPending(FileSystem files, Path table, Path work, Fields record)
      throws IOException {
    // A store that renames by copying may have stopped before it deleted the original.
    return (files.exists(FileTree.child(work, record.get(LAST_SOURCE)))
            && !files.exists(FileTree.child(table, record.get(LAST_TARGET))))
        || files.exists(new Path(work, WITHDRAWN));
  }

  private static Optional<Fields> record(FileSystem files, Path work) throws IOException {
    Path file = new Path(work, RECORD);
    return FileTree.read(files, file).map(text -> Fields.decode(text, Storage.display(file)));
  }

  /** Whether any file may have been moved. */
  public boolean hasBegun() throws IOException {
    return FileTree.exists(storage, new Path(work, RECORD));
  }

  public boolean isPending() throws IOException {
    FileSystem files = storage.fileSystem(work);
    Optional<Fields> record = record(files, work);
    return record.isPresent() && isPending(files, workspace.table(), work, record.get());
  }

  /**
   * Records the moves and makes them.
   *
   * @param targets where each staged file goes. The last is held back
   * @param beforeLast whatever else must be done for the rows to show
   */
  public void run(Map<Path, Path> targets, boolean makesTable, Step beforeLast, Guard guard)
      throws IOException {
    if (targets.isEmpty()) {
      return;
    }
    List<Map.Entry<Path, Path>> moves = new ArrayList<>(targets.entrySet());
    Map.Entry<Path, Path> last = moves.remove(moves.size() - 1);
    Fields record =
        new Fields()
            .put(LAST_SOURCE, within(work, last.getKey()))
            .put(LAST_TARGET, within(workspace.table(), last.getValue()))
            .put(MAKES_TABLE, makesTable ? true : null);
    targets.values().forEach(to -> record.put(FILE + within(workspace.table(), to), ""));
    Path draft = new Path(work, "." + RECORD);
    workspace.write(draft, record.encode());
    guard.check();
    FileTree.rename(storage, draft, new Path(work, RECORD));

    FileAccess.makeLikeParents(
        storage, targets.values().stream().map(Path::getParent).collect(toList()));
    storage.each(
        moves,
        move -> {
          FileTree.rename(storage, move.getKey(), move.getValue());
          return move;
        });
    beforeLast.run();
    guard.check();
    FileTree.rename(storage, last.getKey(), last.getValue());
  }

  /**
   * Deletes the files that were moved in.
   *
   * @return the folders that they went into
   */
  public Set<Path> withdraw() throws IOException {
    Optional<Fields> record = record(storage.fileSystem(work), work);
    if (record.isPresent()) {
      workspace.write(workspace.withdrawn(exchange), "");
    }
    // First, so that a run that only stalled has nothing left to move.
    FileTree.delete(storage, workspace.staged(exchange));
    return Set.copyOf(
        storage.each(
            record.map(fields -> fields.under(FILE).keySet()).orElse(Set.of()),
            path -> {
              Path file = FileTree.child(workspace.table(), path);
              FileTree.delete(storage, file);
              return file.getParent();
            }));
  }

  /** From the folder if it lies below it, so that a lake can be moved with its workspaces. */
  private static String within(Path folder, Path file) {
    String prefix = folder.toUri().getPath() + "/";
    String path = file.toUri().getPath();
    return path.startsWith(prefix) ? path.substring(prefix.length()) : path;
  }
}
