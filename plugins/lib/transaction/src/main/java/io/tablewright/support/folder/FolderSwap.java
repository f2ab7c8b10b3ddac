package io.tablewright.support.folder;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Renames the live folder aside, and the staged folder into its place. */
public final class FolderSwap implements FolderPublisher {
  static final String NAME = "swap";
  static final String SIGNATURE = "signature";

  private final FolderTable table;
  private final Workspace workspace;
  private final Storage storage;

  /** Of the live files. If they are others by the time of the swap, it does not happen. */
  private final String signature;

  FolderSwap(FolderTable table, String signature) {
    this.table = table;
    this.workspace = table.workspace();
    this.storage = workspace.storage();
    this.signature = signature;
  }

  /** A swap of a folder that holds just these files. */
  public static FolderSwap of(FolderTable table, SortedMap<String, FileStatus> files)
      throws IOException {
    if (!table.workspace().storage().hasRealFolders(table.workspace().table())) {
      throw TablewrightException.invalid(
          table.name(),
          "its file system cannot rename a folder in one step, so readers would see a mix",
          "Write a new folder, or use a Delta or catalog table");
    }
    return new FolderSwap(table, FileTree.signature(files));
  }

  @Override
  public Map<String, String> prepare(String exchange) {
    return Map.of(WAY, NAME, SIGNATURE, signature);
  }

  @Override
  public boolean publish(Journal journal, Guard guard) throws IOException {
    Path live = workspace.table();
    Path staged = workspace.staged(journal.exchange());
    if (!FileTree.exists(storage, staged)) {
      return !FileTree.exists(storage, workspace.withdrawn(journal.exchange()));
    }
    Optional<Path> aside = workspace.asides(journal.exchange()).stream().findAny();
    if (aside.isEmpty() && FileTree.exists(storage, live)) {
      if (!FileTree.hasSignature(storage, live, signature)) {
        return false;
      }
      aside = Optional.of(workspace.newAside(journal.exchange()));
      guard.check();
      FileTree.rename(storage, live, aside.get());
    }
    try {
      // Into the parent, as that rename fails if the name is taken there.
      FileTree.rename(storage, staged, live.getParent());
    } catch (IOException failure) {
      // This also serves a stalled run that finds that another has finished the swap.
      if (aside.isPresent() && !FileTree.exists(storage, live)) {
        FileTree.rename(storage, aside.get(), live);
      }
      throw failure;
    }
    return true;
  }

  @Override
  public boolean isUntouched(Journal journal) throws IOException {
    return FileTree.exists(storage, workspace.staged(journal.exchange()))
        && workspace.asides(journal.exchange()).isEmpty();
  }

  @Override
  public boolean takeBack(Journal journal) throws IOException {
    Path staged = workspace.staged(journal.exchange());
    Path withdrawn = workspace.withdrawn(journal.exchange());
    // Of this rename and the one that publishes the folder, only one can succeed.
    if (FileTree.exists(storage, staged)) {
      FileTree.rename(storage, staged, withdrawn);
    } else if (!FileTree.exists(storage, withdrawn)) {
      return false;
    }
    for (Path aside : workspace.asides(journal.exchange())) {
      if (FileTree.exists(storage, workspace.table())) {
        table
            .context()
            .say(
                table.name()
                    + " was made anew while it was replaced. See "
                    + Storage.display(aside));
      } else {
        FileTree.rename(storage, aside, workspace.table());
      }
    }
    return true;
  }

  @Override
  public void unpublish(Journal journal) throws IOException {
    FileTree.rename(storage, workspace.table(), workspace.withdrawn(journal.exchange()));
    takeBack(journal);
  }

  @Override
  public void finish(Journal journal) throws IOException {
    for (Path old : workspace.asides(journal.exchange())) {
      if (FileTree.hasSignature(storage, old, signature)) {
        FileTree.rename(storage, old, workspace.scratch(journal.exchange(), old.getName()));
      } else {
        table
            .context()
            .say(
                table.name()
                    + " was written to while it was replaced. See "
                    + Storage.display(old));
      }
    }
  }
}
