package io.tablewright.hive;

import io.tablewright.support.exchange.Fields;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.folder.FolderTable;
import io.tablewright.support.folder.Publisher;
import io.tablewright.support.folder.VerifiedCopies;
import io.tablewright.support.folder.Workspace;
import io.tablewright.support.storage.FileAccess;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Replaces the files of a table or of some partitions, by a {@link Switchover}. */
final class HiveSwitch implements Publisher {
  static final String NAME = "switch";

  private static final String DROPPED = "dropped.";
  private static final String OLD = "old.";
  private static final String NEW = "new.";

  private final FolderTable folder;
  private final CatalogTable table;
  private final Duration grace;
  private final TargetFolders target;

  /** The partitions that the new rows lack. */
  private final Set<String> dropped;

  /** The {@link Switchover#stamp} of each live file, by its path. */
  private final Map<String, String> oldFiles;

  HiveSwitch(
      FolderTable folder,
      CatalogTable table,
      Duration grace,
      TargetFolders target,
      Set<String> dropped,
      Map<String, String> oldFiles) {
    this.folder = folder;
    this.table = table;
    this.grace = grace;
    this.target = target;
    this.dropped = dropped;
    this.oldFiles = oldFiles;
  }

  static HiveSwitch read(Journal journal, FolderTable folder, CatalogTable table, Duration grace) {
    return new HiveSwitch(
        folder,
        table,
        grace,
        TargetFolders.read(journal),
        Fields.under(DROPPED, journal.details()).keySet(),
        Fields.under(OLD, journal.details()));
  }

  /** Makes the copy that goes into the table's own folders while readers use the staged one. */
  @Override
  public Map<String, String> prepare(String exchange) throws IOException {
    Workspace workspace = folder.workspace();
    Map<String, FileStatus> staged =
        FileTree.visible(workspace.storage(), workspace.staged(exchange));
    Path spare = Switchover.spare(workspace, exchange);
    VerifiedCopies.make(folder.context().engine(), staged, spare);
    FileAccess.inherit(workspace.storage(), workspace.table(), spare);

    Map<String, String> details = target.details(NAME);
    dropped.forEach(path -> details.put(DROPPED + path, ""));
    oldFiles.forEach((path, stamp) -> details.put(OLD + path, stamp));
    staged.forEach((path, file) -> details.put(NEW + path, String.valueOf(file.getLen())));
    return details;
  }

  @Override
  public boolean publish(Journal journal, Guard guard) throws IOException {
    if (table.entry().createdAt() != target.createdAt()) {
      return false;
    }
    Switchover switchover = switchover(journal);
    if (switchover.isUntouched()
        && !table
            .look(PartitionScope.parse(target.scope()))
            .signature()
            .equals(target.signature())) {
      return false;
    }
    switchover.run(guard, grace);
    return true;
  }

  @Override
  public boolean isUntouched(Journal journal) throws IOException {
    return switchover(journal).isUntouched();
  }

  @Override
  public boolean takeBack(Journal journal) throws IOException {
    return switchover(journal).takeBack();
  }

  @Override
  public void finish(Journal journal) {
    table.catalog.setRows(table.entry(), target.scope().isEmpty() ? journal.rows() : -1);
  }

  private Switchover switchover(Journal journal) {
    return new Switchover(
        journal.exchange(),
        table,
        folder.workspace(),
        target.homes(),
        dropped,
        oldFiles,
        Fields.under(NEW, journal.details()));
  }
}
