package io.tablewright.support.workspace;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.support.exchange.Exchange;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.exchange.ReplacementSteps;
import io.tablewright.support.exchange.Steps;
import io.tablewright.support.lake.ParquetFooter;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The steps that any table in a folder has: swapping the folder for a staged one, and moving staged
 * files into it. A connector extends them with ways of its own.
 */
public class FolderSteps implements Steps {
  /** The detail that says how an exchange is done. */
  protected static final String WAY = "way";

  private static final String SWAP = "swap";
  private static final String MOVE = "recorded move";

  /** As format 1 has it: a move with no record of its files, which cannot be taken back. */
  private static final String UNRECORDED_MOVE = "move";

  private static final String TABLE = "table";
  private static final String SIGNATURE = "signature";

  /** Stands for the signature of a table that must not be there. */
  private static final String NOTHING = FileTree.signature(new TreeMap<>());

  protected final TableName name;
  protected final Workspace workspace;
  protected final FolderBackups backups;
  protected final Context context;
  protected final Storage storage;
  private final Map<String, String> plan = new HashMap<>();

  /** Writes rows into a folder that does not exist yet, and counts them. */
  @FunctionalInterface
  public interface Writer {
    long write(Path folder) throws IOException;
  }

  public FolderSteps(TableName name, Path folder, Context context) throws IOException {
    this.name = name;
    this.context = context;
    this.storage = context.engine().storage();
    this.workspace = Workspace.of(storage, folder);
    this.backups = new FolderBackups(workspace, context.engine());
    plan.put(TABLE, name.reference());
  }

  /** Stages a table in a folder that is missing, or holds nothing that readers see. */
  public final Staged stageNew(Writer writer) throws IOException {
    return stageWrite(
        exchange -> {
          SortedMap<String, FileStatus> present = FileTree.all(storage, workspace.table());
          // Such as .gitkeep. Anything else is a table that came first.
          boolean onlyDotFiles = present.keySet().stream().allMatch(path -> path.startsWith("."));
          boolean atOnce = present.isEmpty() && storage.hasRealFolders(workspace.table());
          plan(WAY, atOnce ? SWAP : MOVE);
          plan(SIGNATURE, onlyDotFiles ? FileTree.signature(present) : NOTHING);
          return writer.write(workspace.staged(exchange));
        });
  }

  /** Claims the table, for steps that can replace its rows. */
  public static <S extends FolderSteps & ReplacementSteps> Claim claim(S steps, Terms terms)
      throws IOException {
    return Exchange.claim(steps.name, steps.workspace.store(), steps, terms, steps.context);
  }

  protected final Staged stageWrite(Exchange.Staging staging) throws IOException {
    return Exchange.write(name, workspace.store(), this, context, staging);
  }

  /** Adds a detail to the journal. */
  protected final void plan(String detail, Object value) {
    plan.put(detail, value.toString());
  }

  /** Plans to swap the folder, unless its files are no longer these by then. */
  protected final void planSwap(SortedMap<String, FileStatus> files) throws IOException {
    if (!storage.hasRealFolders(workspace.table())) {
      throw TablewrightException.invalid(
          name,
          "its file system cannot rename a folder in one step, so readers would see a mix",
          "Write a new folder, or use a Delta or catalog table");
    }
    plan(WAY, SWAP);
    plan(SIGNATURE, FileTree.signature(files));
  }

  /** Plans to move the staged files in among the table's. */
  protected final void planMove() {
    plan(WAY, MOVE);
  }

  @Override
  public final String kind() {
    return "a folder";
  }

  @Override
  public Map<String, String> prepare(String exchange) throws IOException {
    workspace.makeLikeTable(workspace.staged(exchange).getParent());
    Path staged = workspace.staged(exchange);
    if (FileTree.exists(storage, workspace.table())) {
      Access.inherit(storage, workspace.table(), staged);
    } else if ("file".equals(staged.toUri().getScheme())) {
      // A session that is not ours writes without regard to the umask, which this folder shows.
      Access.spread(
          storage, storage.fileSystem(staged).getFileStatus(workspace.work(exchange)), staged);
    }
    return plan;
  }

  @Override
  public boolean exchange(Journal journal, Guard guard) throws IOException {
    switch (journal.detail(WAY)) {
      case SWAP:
        return swap(journal, guard);
      case MOVE:
        return move(journal, guard);
      case UNRECORDED_MOVE:
        return true;
      default:
        if (FileTree.exists(storage, workspace.table())) {
          throw belongsToAnother(journal);
        }
        return false;
    }
  }

  protected final boolean isOwn(Journal journal) {
    return journal.detail(TABLE).equals(name.reference());
  }

  protected final TablewrightException belongsToAnother(Journal journal) {
    return TablewrightException.invalid(
        journal.detail(TABLE), "it began the work in this folder", "Refresh or roll back that");
  }

  private boolean swap(Journal journal, Guard guard) throws IOException {
    Path live = workspace.table();
    Path staged = workspace.staged(journal.exchange());
    if (!FileTree.exists(storage, staged)) {
      return !FileTree.exists(storage, workspace.withdrawn(journal.exchange()));
    }
    Optional<Path> aside = workspace.asides(journal.exchange()).stream().findAny();
    if (aside.isEmpty() && FileTree.exists(storage, live)) {
      if (hasChanged(live, journal)) {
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
      // Also where a stalled run finds that another has finished the swap, and takes its step back.
      if (aside.isPresent() && !FileTree.exists(storage, live)) {
        FileTree.rename(storage, aside.get(), live);
      }
      throw failure;
    }
    return true;
  }

  private boolean move(Journal journal, Guard guard) throws IOException {
    FileMove move = new FileMove(workspace, journal.exchange());
    if (move.hasBegun()) {
      return true;
    }
    boolean makesTable = journal.details().containsKey(SIGNATURE);
    if (makesTable && hasChanged(workspace.table(), journal)) {
      return false;
    }
    Path staged = workspace.staged(journal.exchange());
    SortedMap<String, FileStatus> data = FileTree.visible(storage, staged);
    SortedMap<String, FileStatus> log = FileTree.all(storage, staged);
    log.keySet().removeIf(path -> data.containsKey(path) || !path.matches("_[^/=]*/(.*/)?[^.].*"));
    Map<Path, Path> targets = new LinkedHashMap<>();
    data.forEach(
        (path, file) -> {
          Path to = FileTree.child(workspace.table(), path);
          // A log names its files, and its own arrival is the commit.
          String marked = Appends.mark(to.getName(), journal.exchange(), data.size());
          targets.put(file.getPath(), log.isEmpty() ? FileTree.child(to.getParent(), marked) : to);
        });
    log.forEach(
        (path, file) -> targets.put(file.getPath(), FileTree.child(workspace.table(), path)));
    move.run(targets, makesTable, () -> {}, guard);
    return true;
  }

  @Override
  public boolean takeBack(Journal journal) throws IOException {
    switch (journal.detail(WAY)) {
      case SWAP:
        return takeBackSwap(journal.exchange());
      case MOVE:
        return takeBackMove(new FileMove(workspace, journal.exchange()));
      case UNRECORDED_MOVE:
        return takeBackUnrecorded(
            journal,
            workspace.scratch(journal.exchange(), "moving"),
            true,
            rest -> FileTree.move(storage, rest, workspace.table()));
      default:
        return isUntouched(journal);
    }
  }

  private boolean takeBackSwap(String exchange) throws IOException {
    Path staged = workspace.staged(exchange);
    Path withdrawn = workspace.withdrawn(exchange);
    // Of this rename and the one that publishes the folder, only one can succeed.
    if (FileTree.exists(storage, staged)) {
      FileTree.rename(storage, staged, withdrawn);
    } else if (!FileTree.exists(storage, withdrawn)) {
      return false;
    }
    for (Path aside : workspace.asides(exchange)) {
      if (FileTree.exists(storage, workspace.table())) {
        context.say(name + " was made anew while it was replaced. See " + Storage.display(aside));
      } else {
        FileTree.rename(storage, aside, workspace.table());
      }
    }
    return true;
  }

  private boolean takeBackMove(FileMove move) throws IOException {
    if (move.hasBegun() && !move.isPending()) {
      return false;
    }
    for (Path folder : move.withdraw()) {
      for (Path up = folder; up.depth() > workspace.table().depth(); up = up.getParent()) {
        FileTree.deleteIfEmpty(storage, up);
      }
    }
    return true;
  }

  /** Takes a new table's folder away again, also after it has appeared whole. */
  protected final void unpublish(Journal journal) throws IOException {
    if (journal.detail(WAY).equals(MOVE)) {
      new FileMove(workspace, journal.exchange()).withdraw();
    } else {
      FileTree.rename(storage, workspace.table(), workspace.withdrawn(journal.exchange()));
      takeBackSwap(journal.exchange());
    }
  }

  /** Brings in the files that a move has left staged. */
  @FunctionalInterface
  protected interface Completion {
    void complete(Map<String, FileStatus> rest) throws IOException;
  }

  /**
   * Settles a move of format 1. If it shows in part, nothing tells which files are its own. So it
   * is completed, and this run stops, as the user may be repeating that very write.
   *
   * @param begun the file that marks that the move has begun
   * @param isRegistered whether readers know of all folders that it moves files to
   */
  protected final boolean takeBackUnrecorded(
      Journal journal, Path begun, boolean isRegistered, Completion completion) throws IOException {
    if (!FileTree.exists(storage, begun)) {
      return true;
    }
    Path staged = workspace.staged(journal.exchange());
    SortedMap<String, FileStatus> rest = FileTree.visible(storage, staged);
    if (rest.isEmpty() && isRegistered) {
      return false;
    }
    boolean makesTable = journal.details().containsKey(SIGNATURE);
    if (makesTable
        ? !hasChanged(workspace.table(), journal)
        : ParquetFooter.rows(storage, rest.values()) == journal.rows()) {
      return true;
    }
    completion.complete(makesTable ? FileTree.all(storage, staged) : rest);
    throw TablewrightException.refused(
        name,
        "an earlier release left a write of "
            + journal.rows()
            + " rows halfway, and it is now whole",
        "Nothing else was written; run the command again unless it repeats that write");
  }

  private boolean hasChanged(Path folder, Journal journal) throws IOException {
    return !FileTree.signature(FileTree.all(storage, folder)).equals(journal.detail(SIGNATURE));
  }

  @Override
  public boolean isUntouched(Journal journal) throws IOException {
    switch (journal.detail(WAY)) {
      case SWAP:
        return FileTree.exists(storage, workspace.staged(journal.exchange()))
            && workspace.asides(journal.exchange()).isEmpty();
      case MOVE:
        return !new FileMove(workspace, journal.exchange()).hasBegun();
      default:
        return false;
    }
  }

  @Override
  public void finish(Journal journal) throws IOException {
    for (Path old : workspace.asides(journal.exchange())) {
      if (hasChanged(old, journal)) {
        context.say(name + " was written to while it was replaced. See " + Storage.display(old));
      } else {
        FileTree.rename(storage, old, workspace.scratch(journal.exchange(), old.getName()));
      }
    }
    if (journal.backup().isPresent()) {
      backups.publish(journal.backup().get());
    }
  }

  @Override
  public final List<String> leftovers() throws IOException {
    return workspace.leftovers();
  }

  @Override
  public final void discard(String exchange) throws IOException {
    workspace.discard(exchange);
  }

  /** See {@link ReplacementSteps#backups}. */
  public final List<Backup> backups() throws IOException {
    return backups.list();
  }

  /** See {@link ReplacementSteps#delete}. */
  public final void delete(Backup backup) throws IOException {
    backups.delete(backup);
  }
}
