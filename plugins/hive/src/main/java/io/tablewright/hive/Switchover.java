package io.tablewright.hive;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.tablewright.api.connector.Folder;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Pause;
import io.tablewright.support.folder.RetiredFiles;
import io.tablewright.support.folder.Workspace;
import io.tablewright.support.storage.FileAccess;
import io.tablewright.support.storage.FileTree;
import io.tablewright.support.storage.Partitions;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Exchanges the files of a table or its partitions while readers look elsewhere: it points them at
 * the staged folders, swaps a spare copy into their own, and points them back.
 *
 * <p>A run that has lost its lease can do no harm to files: it deletes only the old ones, and moves
 * only spare ones, of which its successor leaves none.
 */
final class Switchover {
  private final String exchange;
  private final CatalogEntry table;
  private final SparkCatalog catalog;
  private final Impala impala;
  private final Storage storage;
  private final Map<String, Path> homes;
  private final Set<String> droppedPartitions;

  /** By path: the {@link #stamp} of each file that goes, and the length of each that comes. */
  private final Map<String, String> oldFiles;

  private final Map<String, String> newFiles;
  private final Path staged;
  private final Path spare;

  /** Empty folders, where new partitions wait so that they fill in the same call as the others. */
  private final Path waiting;

  /** Marks that the table's own folders may have been changed. */
  private final Path begun;

  /** Marks that they hold the new files. */
  private final Path filled;

  private final Path withdrawn;
  private final RetiredFiles retired;

  Switchover(
      String exchange,
      CatalogTable target,
      Workspace workspace,
      Map<String, Path> homes,
      Set<String> droppedPartitions,
      Map<String, String> oldFiles,
      Map<String, String> newFiles) {
    this.exchange = exchange;
    this.table = target.entry();
    this.catalog = target.catalog;
    this.impala = target.impala;
    this.droppedPartitions = droppedPartitions;
    this.oldFiles = oldFiles;
    this.newFiles = newFiles;
    this.storage = workspace.storage();
    this.staged = workspace.staged(exchange);
    this.spare = spare(workspace, exchange);
    this.waiting = workspace.scratch(exchange, "waiting");
    this.begun = workspace.scratch(exchange, "begun");
    this.filled = workspace.scratch(exchange, "filled");
    this.withdrawn = workspace.withdrawn(exchange);
    this.retired = new RetiredFiles(workspace, exchange);
    this.homes = homes;
  }

  static Path spare(Workspace workspace, String exchange) {
    return workspace.scratch(exchange, "spare");
  }

  /** Tells a file from a later one of the same name. */
  static String stamp(FileStatus file) {
    return file.getLen() + "@" + file.getModificationTime();
  }

  /** Whether readers have seen nothing new. If so, no partition is left waiting either. */
  boolean isUntouched() throws IOException {
    if (FileTree.exists(storage, begun) || !pointingAt(staged).isEmpty()) {
      return false;
    }
    catalog.dropPartitions(table, pointingAt(waiting));
    return true;
  }

  /** Gives the exchange up, unless readers have seen the new rows. */
  boolean takeBack() throws IOException {
    // Before the look, so that a run that only stalled and points away later finds it.
    FileTree.write(storage, withdrawn, "");
    if (isUntouched()) {
      return true;
    }
    FileTree.delete(storage, withdrawn);
    return false;
  }

  void run(Guard guard, Duration grace) throws IOException {
    if (!FileTree.exists(storage, filled)) {
      pointAway(guard);
      FileTree.write(storage, begun, "");
      impala.tell(table);
      Pause.of(grace);
      fill(guard);
      FileTree.write(storage, filled, "");
    } else if (pointingAt(staged).equals(homes.keySet())) {
      // The staged files have been the table since, and may have been written to.
      fill(guard);
    }
    pointHome(guard);
    impala.tell(table);
    // Queries need no waiting for, as the staged files stay. An insert does, as its rows must
    // follow.
    if (showsWriter()) {
      bringInserts(guard);
      Pause.of(grace);
    }
    bringInserts(guard);
    if (!grace.isZero()) {
      retired.retire(newFiles.keySet(), grace);
    }
    for (String path : droppedPartitions) {
      FileTree.deleteIfEmpty(storage, home(path));
    }
  }

  private void pointAway(Guard guard) throws IOException {
    Map<String, Path> added = unregistered(path -> FileTree.child(waiting, path));
    FileAccess.makeLikeParents(storage, added.values());
    guard.check();
    catalog.addPartitions(table, added);
    catalog.point(table, each(homes.keySet(), path -> FileTree.child(staged, path)), guard);
    // A metastore cannot compare and set. If this run stalled just before that call, and another
    // has finished or undone the exchange since, the table now points at files that are going.
    if (FileTree.exists(storage, filled)
        || FileTree.exists(storage, withdrawn)
        || !FileTree.exists(storage, staged)) {
      catalog.point(table, each(pointingAt(staged), this::home), () -> {});
      impala.tell(table);
    }
    guard.check();
  }

  private void fill(Guard guard) throws IOException {
    // Someone may have overwritten the table while it pointed at the staged files.
    Map<String, String> wanted = new HashMap<>(newFiles);
    Map<String, String> unwanted = new HashMap<>(wanted);
    unwanted.keySet().removeAll(FileTree.visible(storage, staged).keySet());
    wanted.keySet().removeAll(unwanted.keySet());
    Map<String, FileStatus> fresh = FileTree.visible(storage, spare);
    fresh.keySet().retainAll(wanted.keySet());

    List<FileStatus> doomed = new ArrayList<>();
    filesAtHome()
        .forEach(
            (path, file) -> {
              if (stamp(file).equals(oldFiles.get(path)) || unwanted.containsKey(path)) {
                doomed.add(file);
              }
            });
    guard.check();
    storage.each(
        doomed,
        file -> {
          FileTree.delete(storage, file.getPath());
          return file;
        });
    guard.check();
    moveHome(fresh);
    Map<String, FileStatus> found = filesAtHome();
    for (Map.Entry<String, String> file : wanted.entrySet()) {
      FileStatus arrived = found.get(file.getKey());
      if (arrived == null || arrived.getLen() != Long.parseLong(file.getValue())) {
        throw new IOException(file.getKey() + " has not arrived whole in the table's folder");
      }
    }
  }

  private void pointHome(Guard guard) throws IOException {
    Set<String> away = pointingAt(staged);
    Set<String> dropped = new TreeSet<>(away);
    for (String path : away) {
      // A partition that someone has written to since is not dropped after all.
      if (!droppedPartitions.contains(path)
          || !FileTree.visible(storage, FileTree.child(staged, path)).isEmpty()) {
        dropped.remove(path);
        FileAccess.makeLikeParents(storage, List.of(home(path)));
      }
    }
    away.removeAll(dropped);
    catalog.point(table, each(away, this::home), guard);
    guard.check();
    catalog.dropPartitions(table, dropped);
  }

  /** Rows that others inserted while the table pointed at the staged files are in those folders. */
  private void bringInserts(Guard guard) throws IOException {
    Map<String, FileStatus> inserted = FileTree.visible(storage, staged);
    inserted.keySet().removeAll(newFiles.keySet());
    guard.check();
    for (Map.Entry<String, FileStatus> file : inserted.entrySet()) {
      String partition = Partitions.of(file.getKey());
      while (!homes.containsKey(partition) && !partition.isEmpty()) {
        partition = Partitions.of(partition);
      }
      // Under a name of its own, as Hive numbers the files of each folder from 0.
      String rest = file.getKey().substring(partition.length()).replace('/', '-');
      FileTree.move(storage, Map.of("part-0-" + exchange + rest, file.getValue()), home(partition));
    }
  }

  /**
   * Whether the staged folders hold anything that was not staged, such as an insert's work folder.
   */
  private boolean showsWriter() throws IOException {
    Set<String> folders = new TreeSet<>(homes.keySet());
    folders.add("");
    return !newFiles.keySet().containsAll(FileTree.visible(storage, staged).keySet())
        || storage
            .each(folders, path -> FileTree.entries(storage, FileTree.child(staged, path)))
            .stream()
            .flatMap(List::stream)
            .anyMatch(entry -> entry.isDirectory() && Folder.isHidden(entry.getPath()));
  }

  private void moveHome(Map<String, FileStatus> files) throws IOException {
    Map<String, Map<String, FileStatus>> byPartition = new TreeMap<>();
    files.forEach(
        (path, file) ->
            byPartition
                .computeIfAbsent(Partitions.of(path), any -> new TreeMap<>())
                .put(file.getPath().getName(), file));
    FileAccess.makeLikeParents(storage, each(byPartition.keySet(), this::home).values());
    storage.each(
        byPartition.entrySet(),
        partition -> {
          FileTree.move(storage, partition.getValue(), home(partition.getKey()));
          return partition;
        });
  }

  private Map<String, FileStatus> filesAtHome() throws IOException {
    Map<String, FileStatus> files = new HashMap<>();
    Iterator<String> paths = homes.keySet().iterator();
    for (Map<String, FileStatus> some :
        storage.each(homes.values(), home -> FileTree.visible(storage, home))) {
      String path = paths.next();
      some.forEach((name, file) -> files.put(LiveFolders.within(path, name), file));
    }
    return files;
  }

  /** The partitions that point into one of this exchange's folders. */
  private Set<String> pointingAt(Path folder) {
    Set<String> paths = new TreeSet<>();
    catalog
        .folders(table)
        .forEach(
            (path, layout) -> {
              // By the path alone, as a metastore may spell the host in its own way.
              String location = requireNonNull(layout.location()).toUri().getPath();
              if (location.equals(FileTree.child(folder, path).toUri().getPath())) {
                paths.add(path);
              }
            });
    return paths;
  }

  private Map<String, Path> unregistered(Function<String, Path> location) {
    Set<String> paths = new TreeSet<>(homes.keySet());
    paths.removeAll(catalog.folders(table).keySet());
    return each(paths, location);
  }

  private static Map<String, Path> each(Set<String> paths, Function<String, Path> location) {
    return paths.stream().collect(toMap(path -> path, location));
  }

  private Path home(String path) {
    return requireNonNull(homes.get(path));
  }
}
