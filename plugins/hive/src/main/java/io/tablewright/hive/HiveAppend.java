package io.tablewright.hive;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.tablewright.support.exchange.Fields;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.folder.Appends;
import io.tablewright.support.folder.FileMove;
import io.tablewright.support.folder.FolderTable;
import io.tablewright.support.folder.Publisher;
import io.tablewright.support.folder.UnrecordedMove;
import io.tablewright.support.folder.Workspace;
import io.tablewright.support.storage.FileTree;
import io.tablewright.support.storage.Partitions;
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
final class HiveAppend implements Publisher {
  static final String NAME = "recorded append";

  /** As format 1 has it, with no record of its files. */
  static final String UNRECORDED = "append";

  private static final String ADDED = "added.";

  private final FolderTable folder;
  private final Workspace workspace;
  private final CatalogTable table;
  private final TargetFolders target;
  private final Map<String, Path> homes;

  /** The partitions that the table lacked. */
  private final Set<String> added;

  HiveAppend(FolderTable folder, CatalogTable table, TargetFolders target, Set<String> added) {
    this.folder = folder;
    this.workspace = folder.workspace();
    this.table = table;
    this.target = target;
    this.homes = target.homes();
    this.added = added;
  }

  static Publisher read(Journal journal, FolderTable folder, CatalogTable table) {
    HiveAppend append =
        new HiveAppend(
            folder,
            table,
            TargetFolders.read(journal),
            Fields.under(ADDED, journal.details()).keySet());
    return journal.detail(WAY).equals(UNRECORDED) ? append.new Unrecorded() : append;
  }

  @Override
  public Map<String, String> prepare(String exchange) {
    Map<String, String> details = target.details(NAME);
    added.forEach(path -> details.put(ADDED + path, ""));
    return details;
  }

  /**
   * A file for a partition that is already there comes last, after the new partitions. Where there
   * is none, nothing shows until they are registered, and that one call is the commit.
   */
  @Override
  public boolean publish(Journal journal, Guard guard) throws IOException {
    if (table.entry().createdAt() != target.createdAt()) {
      return false;
    }
    String exchange = journal.exchange();
    FileMove move = new FileMove(workspace, exchange);
    if (move.hasBegun()) {
      return true;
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
          table.catalog.addPartitions(table.entry(), unregistered());
        };
    boolean registersLast = targets.isEmpty() || added.equals(homes.keySet());
    move.run(targets, false, registersLast ? () -> {} : register, guard);
    if (registersLast) {
      register.run();
    }
    return true;
  }

  @Override
  public boolean isUntouched(Journal journal) throws IOException {
    return !new FileMove(workspace, journal.exchange()).hasBegun();
  }

  @Override
  public boolean takeBack(Journal journal) throws IOException {
    FileMove move = new FileMove(workspace, journal.exchange());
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
    table.catalog.dropPartitions(table.entry(), empty);
    for (String path : empty) {
      FileTree.deleteIfEmpty(workspace.storage(), requireNonNull(homes.get(path)));
    }
    return true;
  }

  /** Pointing partitions to where they are drops their statistics. */
  @Override
  public void finish(Journal journal) throws IOException {
    Map<String, Path> present = new TreeMap<>(homes);
    present.keySet().removeAll(unregistered().keySet());
    table.catalog.point(table.entry(), present, () -> {});
    table.catalog.setRows(table.entry(), -1);
  }

  private Map<String, Path> unregistered() {
    Map<String, Path> missing = new TreeMap<>(homes);
    missing.keySet().removeAll(table.catalog.folders(table.entry()).keySet());
    return missing;
  }

  private final class Unrecorded extends UnrecordedMove {
    Unrecorded() {
      super(folder, "begun");
    }

    @Override
    protected boolean isRegistered() {
      return unregistered().isEmpty();
    }

    @Override
    protected void complete(Journal journal, Map<String, FileStatus> rest) throws IOException {
      HiveAppend.this.publish(journal, () -> {});
    }

    @Override
    public void finish(Journal journal) throws IOException {
      HiveAppend.this.finish(journal);
    }
  }
}
