package io.tablewright.support.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.connector.Folder;
import io.tablewright.api.engine.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The files below a folder, and file operations that throw where Hadoop's return false. */
public final class FileTree {
  private FileTree() {}

  /** The files that readers see, by their paths from {@code folder}. A missing folder has none. */
  public static SortedMap<String, FileStatus> visible(Storage storage, Path folder)
      throws IOException {
    return files(storage, folder, entry -> !Folder.isHidden(entry));
  }

  /** As {@link #visible}, with the hidden ones. */
  public static SortedMap<String, FileStatus> all(Storage storage, Path folder) throws IOException {
    return files(storage, folder, entry -> true);
  }

  private static SortedMap<String, FileStatus> files(
      Storage storage, Path folder, Predicate<Path> wanted) throws IOException {
    SortedMap<String, FileStatus> files = new TreeMap<>();
    List<Path> subfolders = new ArrayList<>();
    for (FileStatus entry : entries(storage, folder)) {
      if (wanted.test(entry.getPath()) && entry.isDirectory()) {
        subfolders.add(entry.getPath());
      } else if (wanted.test(entry.getPath())) {
        files.put(entry.getPath().getName(), entry);
      }
    }
    List<SortedMap<String, FileStatus>> below =
        storage.each(subfolders, subfolder -> files(storage, subfolder, wanted));
    for (int i = 0; i < below.size(); i++) {
      String name = subfolders.get(i).getName();
      below.get(i).forEach((path, file) -> files.put(name + "/" + path, file));
    }
    return files;
  }

  /** A folder's entries. A missing folder has none. */
  public static List<FileStatus> entries(Storage storage, Path folder) throws IOException {
    try {
      return storage.list(folder);
    } catch (FileNotFoundException absent) {
      return List.of();
    }
  }

  /** A short text that changes when a file is added, removed or rewritten. */
  public static String signature(SortedMap<String, FileStatus> files) {
    StringBuilder listing = new StringBuilder();
    files.forEach(
        (path, file) ->
            listing.append(List.of(path, file.getLen(), file.getModificationTime())).append('\n'));
    return UUID.nameUUIDFromBytes(listing.toString().getBytes(UTF_8)).toString();
  }

  /** Unlike Hadoop's constructor, it takes no colon for the end of a scheme. */
  public static Path child(Path folder, String relative) {
    return relative.isEmpty() ? folder : new Path(folder, new Path(null, null, relative));
  }

  public static boolean exists(Storage storage, Path path) throws IOException {
    return storage.status(path).isPresent();
  }

  public static void makeFolder(Storage storage, Path folder) throws IOException {
    if (!storage.fileSystem(folder).mkdirs(folder)) {
      throw new IOException(Storage.display(folder) + " cannot be made");
    }
  }

  /** If {@code to} is a folder, {@code from} is moved into it. Nothing is ever replaced. */
  public static void rename(Storage storage, Path from, Path to) throws IOException {
    if (!storage.fileSystem(from).rename(from, to)) {
      throw new IOException(Storage.display(from) + " cannot be moved to " + Storage.display(to));
    }
  }

  /** Moves files to their paths below {@code folder}. New folders are as open as their parents. */
  public static void move(Storage storage, Map<String, FileStatus> files, Path folder)
      throws IOException {
    FileAccess.makeLikeParents(
        storage,
        files.keySet().stream().map(path -> child(folder, path).getParent()).collect(toList()));
    storage.each(
        files.entrySet(),
        file -> {
          Path to = child(folder, file.getKey());
          // A store that renames by copying may have stopped before it deleted the original.
          if (storage.status(to).filter(s -> s.getLen() == file.getValue().getLen()).isPresent()) {
            delete(storage, file.getValue().getPath());
          } else {
            rename(storage, file.getValue().getPath(), to);
          }
          return to;
        });
  }

  /** Deletes a file or a whole folder, if it is there. */
  public static void delete(Storage storage, Path path) throws IOException {
    if (!storage.fileSystem(path).delete(path, true) && exists(storage, path)) {
      throw new IOException(Storage.display(path) + " cannot be deleted");
    }
  }

  public static void deleteIfEmpty(Storage storage, Path folder) throws IOException {
    try {
      if (entries(storage, folder).isEmpty()) {
        storage.fileSystem(folder).delete(folder, false);
      }
    } catch (IOException failure) {
      if (entries(storage, folder).isEmpty() && exists(storage, folder)) {
        throw failure;
      }
    }
  }

  public static void write(Storage storage, Path file, String text) throws IOException {
    try (OutputStream out = storage.fileSystem(file).create(file, true)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  public static Optional<String> read(Storage storage, Path file) throws IOException {
    return read(storage.fileSystem(file), file);
  }

  public static Optional<String> read(FileSystem files, Path file) throws IOException {
    try (InputStream in = files.open(file)) {
      return Optional.of(new String(in.readAllBytes(), UTF_8));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  /** Whether a folder's files are still those of a {@link #signature}. */
  public static boolean hasSignature(Storage storage, Path folder, String signature)
      throws IOException {
    return signature(all(storage, folder)).equals(signature);
  }
}
