package io.tablewright.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.TableName;
import io.tablewright.hive.CatalogEntry.Layout;
import io.tablewright.support.folder.Workspace;
import io.tablewright.support.storage.FileTree;
import io.tablewright.support.storage.TableFormat;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The folders and files of the partitions in a scope, at one moment. */
final class LiveFolders {
  private final CatalogEntry table;
  private final SortedMap<String, Path> homes = new TreeMap<>();
  private final SortedMap<String, FileStatus> files = new TreeMap<>();

  /** Refuses folders that cannot be exchanged safely. */
  LiveFolders(
      TableName name,
      CatalogEntry table,
      Map<String, Layout> folders,
      PartitionScope scope,
      Storage storage)
      throws IOException {
    this.table = table;
    Map<Path, String> users = new HashMap<>();
    folders.forEach(
        (path, layout) -> {
          Path home = requireNonNull(layout.location());
          String other = users.put(home, path);
          if (other != null && (scope.contains(path) || scope.contains(other))) {
            throw refuse(name, path + " and " + other + " share a folder", "Give each its own");
          }
          if (scope.contains(path)) {
            requireOrdinary(name, path, layout);
            homes.put(path, home);
          }
        });
    requireOwnFiles(name, requireNonNull(table.layout().location()), storage);
    Iterator<List<FileStatus>> listings =
        storage.each(homes.values(), home -> FileTree.entries(storage, home)).iterator();
    for (String path : homes.keySet()) {
      for (FileStatus entry : listings.next()) {
        if (Folder.isHidden(entry.getPath())) {
          continue;
        }
        if (entry.isDirectory()) {
          throw refuse(
              name,
              "it holds the folder "
                  + Storage.display(entry.getPath())
                  + ", which some engines read and others skip",
              "Move that folder's files up, or away");
        }
        files.put(within(path, entry.getPath().getName()), entry);
      }
    }
  }

  /** The exchange would delete the files of a table of another format that lies there. */
  private static void requireOwnFiles(TableName name, Path root, Storage storage)
      throws IOException {
    if (FileTree.exists(storage, root)) {
      Optional<TableFormat> other = TableFormat.of(storage, new Folder(storage, root));
      if (other.isPresent()) {
        throw new TablewrightException(Status.INVALID, name + ": " + other.get().whyNotFiles());
      }
    }
  }

  private void requireOrdinary(TableName name, String path, Layout layout) {
    Path home = requireNonNull(layout.location());
    String what = path.isEmpty() ? "it" : "its partition " + path;
    if (Workspace.owner(home).isPresent()) {
      throw refuse(
          name, what + " points into a staging folder, " + home, "Point it back with SET LOCATION");
    }
    URI root = requireNonNull(table.layout().location()).toUri();
    if (!root.resolve("/").equals(home.toUri().resolve("/"))) {
      throw refuse(name, what + " lies on another file system", "Leave it out with --partition");
    }
    if (table.hasSerde() && !reading(layout).equals(reading(table.layout()))) {
      throw refuse(
          name, what + " has another format than the table", "Leave it out with --partition");
    }
  }

  private static List<Object> reading(Layout layout) {
    Map<String, String> options = new HashMap<>(layout.options());
    options.remove("path");
    return List.of(layout.inputFormat(), layout.serde(), options);
  }

  private static TablewrightException refuse(TableName name, String cause, String remedy) {
    return TablewrightException.invalid(name, cause, remedy);
  }

  /** The path of a partition's file from the top of the table. */
  static String within(String partition, String file) {
    return partition.isEmpty() ? file : partition + "/" + file;
  }

  SortedMap<String, Path> homes() {
    return homes;
  }

  /** By the paths that they would have if each partition lay in its default place. */
  SortedMap<String, FileStatus> files() {
    return files;
  }

  /** Changes with the files, the partitions and the format. */
  String signature() {
    String folders = homes + " " + table.format() + " " + new TreeMap<>(table.layout().options());
    return FileTree.signature(files) + UUID.nameUUIDFromBytes(folders.getBytes(UTF_8));
  }
}
