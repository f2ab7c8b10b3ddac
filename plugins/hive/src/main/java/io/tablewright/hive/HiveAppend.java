package io.tablewright.hive;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.tablewright.support.exchange.Fields;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.workspace.Appends;
import io.tablewright.support.workspace.FileMove;
import io.tablewright.support.workspace.FileTree;
import io.tablewright.support.workspace.Partitions;
import io.tablewright.support.workspace.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Moves staged files in among a catalog table's, and registers the partitions that are new. */
final class HiveAppend {
  /** Starts the journal's details that name the partitions that the table lacked. */
  static final String ADDED = "added.";

  private final String exchange;
  private final CatalogEntry table;
  private final SparkCatalog catalog;
  private final Workspace workspace;
  private final FileMove move;
  private final Map<String, Path> homes;
  private final Set<String> added;

  HiveAppend(Journal journal, CatalogEntry table, SparkCatalog catalog, Workspace workspace) {
    this.exchange = journal.exchange();
    this.table = table;
    this.catalog = catalog;
    this.workspace = workspace;
    this.move = new FileMove(workspace, exchange);
    this.homes = Switchover.homes(journal);
    this.added = Fields.under(ADDED, journal.details()).keySet();
  }

  /**
   * A file for a partition that is already there comes last, after the new partitions. Where there
   * is none, nothing shows until they are registered, and that one call is the commit.
   */
  void run(Guard guard) throws IOException {
    if (move.hasBegun()) {
      return;
    }
    Map<String, FileStatus> staged =
        FileTree.visible(workspace.storage(), workspace.staged(exchange));
    List<String> paths = new ArrayList<>(staged.keySet());
    paths.sort(comparing(path -> !added.contains(Partitions.of(path))));
    Map<Path, Path> targets = new LinkedHashMap<>();
    for (String path : paths) {
      Path file = requireNonNull(staged.get(path)).getPath();
      Path home = requireNonNull(homes.get(Partitions.of(path)));
      targets.put(file, FileTree.child(home, Appends.mark(file.getName(), exchange, paths.size())));
    }
    FileMove.Step register =
        () -> {
          guard.check();
          catalog.addPartitions(table, unregistered());
        };
    boolean registersLast = targets.isEmpty() || added.equals(homes.keySet());
    move.run(targets, false, registersLast ? () -> {} : register, guard);
    if (registersLast) {
      register.run();
    }
  }

  /** Returns false if readers see all of the rows. */
  boolean takeBack() throws IOException {
    if (move.hasBegun() && !move.isPending() && unregistered().size() < homes.size()) {
      return false;
    }
    move.withdraw();
    List<String> empty = new ArrayList<>();
    for (String path : added) {
      // Someone else may have put rows into such a partition since.
      if (FileTree.visible(workspace.storage(), requireNonNull(homes.get(path))).isEmpty()) {
        empty.add(path);
      }
    }
    catalog.dropPartitions(table, empty);
    for (String path : empty) {
      FileTree.deleteIfEmpty(workspace.storage(), requireNonNull(homes.get(path)));
    }
    return true;
  }

  /** Pointing partitions to where they are drops their statistics. */
  void dropStatistics() throws IOException {
    Map<String, Path> present = new TreeMap<>(homes);
    present.keySet().removeAll(unregistered().keySet());
    catalog.point(table, present, () -> {});
  }

  Map<String, Path> unregistered() {
    Map<String, Path> missing = new TreeMap<>(homes);
    missing.keySet().removeAll(catalog.folders(table).keySet());
    return missing;
  }
}
