package io.tablewright.hive;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.TableName;
import io.tablewright.support.storage.FileTree;
import io.tablewright.support.storage.Partitions;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Matches the partitions that were staged with those that a table has. */
final class Placement {
  private final TableName name;
  private final TableSnapshot live;
  private final Storage storage;
  private final Path staged;

  Placement(TableName name, TableSnapshot live, Storage storage, Path staged) {
    this.name = name;
    this.live = live;
    this.storage = storage;
    this.staged = staged;
  }

  /**
   * The folder where each staged partition belongs.
   *
   * @param empty partitions that count as staged though they have no files
   */
  Map<String, Path> homes(Set<String> empty) throws IOException {
    Set<String> paths = respell();
    paths.addAll(live.table.isPartitioned() ? empty : Set.of(""));
    Map<String, Path> homes = new TreeMap<>();
    for (String path : paths) {
      Path home = live.folders.homes().get(path);
      homes.put(path, home == null ? newHome(path) : home);
    }
    return homes;
  }

  /** Renames each staged partition to how the metastore spells it, and returns their paths. */
  private Set<String> respell() throws IOException {
    Map<Map<String, String>, String> spellings = new HashMap<>();
    for (String path : live.folders.homes().keySet()) {
      spellings.put(live.scope.meaning(Partitions.parse(path)), path);
    }
    Set<String> paths = new TreeSet<>();
    for (Map.Entry<String, FileStatus> entry : FileTree.visible(storage, staged).entrySet()) {
      FileStatus file = entry.getValue();
      String written = Partitions.of(entry.getKey());
      if (written.isEmpty() && live.table.isPartitioned()) {
        // No rows make one file at the top, for the sake of its columns.
        FileTree.delete(storage, file.getPath());
        continue;
      }
      Map<String, String> values = Partitions.parse(written);
      String path =
          live.folders.homes().containsKey(written)
              ? written
              : spellings.getOrDefault(live.scope.meaning(values), Partitions.path(values));
      if (!path.equals(written)) {
        FileTree.move(
            storage, Map.of(file.getPath().getName(), file), FileTree.child(staged, path));
      }
      paths.add(path);
    }
    return paths;
  }

  private Path newHome(String path) throws IOException {
    if (!live.scope.contains(path)) {
      throw TablewrightException.invalid(
          name, "there are new rows for " + path, "Write --partition's value as it is there");
    }
    Path home = FileTree.child(requireNonNull(live.table.layout().location()), path);
    if (!FileTree.visible(storage, home).isEmpty()) {
      throw TablewrightException.invalid(
          name,
          Storage.display(home) + " holds files, but is not the partition " + path,
          "Register it with MSCK REPAIR TABLE, or move the files away");
    }
    return home;
  }
}
