package io.tablewright.support.storage;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.connector.Folder;
import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Gives new files and folders the owner, permissions and ACLs of those they stand for. */
public final class FileAccess {
  private FileAccess() {}

  /**
   * Models a new tree on a live one: each entry on its namesake, or else a folder on its parent,
   * and a file on another file or on its folder.
   */
  public static void inherit(Storage storage, Path live, Path fresh) throws IOException {
    Optional<FileStatus> model = storage.status(live);
    if (model.isPresent() && storage.hasRealFolders(fresh)) {
      inherit(storage, live, model.get(), Optional.empty(), fresh);
    }
  }

  private static void inherit(
      Storage storage, Path live, FileStatus folder, Optional<FileStatus> fileAbove, Path fresh)
      throws IOException {
    storage.mirror(folder, fresh);
    Map<String, FileStatus> namesakes = new HashMap<>();
    FileTree.entries(storage, live)
        .forEach(entry -> namesakes.put(entry.getPath().getName(), entry));
    Optional<FileStatus> file = anyFile(storage, live).or(() -> fileAbove);
    storage.each(
        storage.list(fresh),
        entry -> {
          String name = entry.getPath().getName();
          if (entry.isDirectory()) {
            FileStatus model = namesakes.getOrDefault(name, folder);
            inherit(storage, FileTree.child(live, name), model, file, entry.getPath());
          } else {
            storage.mirror(namesakes.getOrDefault(name, file.orElse(folder)), entry.getPath());
          }
          return entry;
        });
  }

  /** Gives a whole tree the permissions of one folder. */
  public static void spread(Storage storage, FileStatus folder, Path fresh) throws IOException {
    storage.mirror(folder, fresh);
    for (FileStatus entry : storage.list(fresh)) {
      if (entry.isDirectory()) {
        spread(storage, folder, entry.getPath());
      } else {
        storage.mirror(folder, entry.getPath());
      }
    }
  }

  /** Makes those folders that are missing, and any above them, each as open as its parent. */
  public static void makeLikeParents(Storage storage, Collection<Path> folders) throws IOException {
    List<Path> missing = new ArrayList<>();
    storage
        .each(
            Set.copyOf(folders),
            folder ->
                FileTree.exists(storage, folder) ? Optional.<Path>empty() : Optional.of(folder))
        .forEach(folder -> folder.ifPresent(missing::add));
    if (missing.isEmpty()) {
      return;
    }
    makeLikeParents(storage, missing.stream().map(Path::getParent).collect(toList()));
    storage.each(
        missing,
        folder -> {
          FileTree.makeFolder(storage, folder);
          storage.mirror(storage.fileSystem(folder).getFileStatus(folder.getParent()), folder);
          return folder;
        });
  }

  private static Optional<FileStatus> anyFile(Storage storage, Path folder) throws IOException {
    for (FileStatus entry : FileTree.entries(storage, folder)) {
      if (!Folder.isHidden(entry.getPath())) {
        return entry.isFile() ? Optional.of(entry) : anyFile(storage, entry.getPath());
      }
    }
    return Optional.empty();
  }
}
