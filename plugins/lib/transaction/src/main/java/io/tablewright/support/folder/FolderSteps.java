package io.tablewright.support.folder;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.LoadClaim;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.support.exchange.Exchange;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.exchange.LoadRecord;
import io.tablewright.support.exchange.LoadSteps;
import io.tablewright.support.exchange.RecordStore;
import io.tablewright.support.exchange.ReplacementSteps;
import io.tablewright.support.exchange.Steps;
import io.tablewright.support.storage.FileAccess;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The steps of any table in a folder. Whoever stages rows {@linkplain #plan plans} a {@link
 * Publisher}, and the later steps are left to the one that the journal names.
 */
public class FolderSteps implements Steps {
  protected final FolderTable table;
  protected final TableName name;
  protected final Workspace workspace;
  protected final FolderBackups backups;
  protected final Context context;
  protected final Storage storage;
  private @Nullable Publisher planned;

  /** Writes rows into a folder that does not exist yet, and counts them. */
  @FunctionalInterface
  public interface Writer {
    long write(Path folder) throws IOException;
  }

  public FolderSteps(TableName name, Path folder, Context context) throws IOException {
    this.table = FolderTable.of(name, folder, context);
    this.name = name;
    this.context = context;
    this.storage = context.engine().storage();
    this.workspace = table.workspace();
    this.backups = new FolderBackups(workspace, context.engine());
  }

  /** Claims the table, for steps that can replace its rows. */
  public static <S extends FolderSteps & ReplacementSteps> Claim claim(S steps, Terms terms)
      throws IOException {
    return Exchange.claim(steps.name, steps.workspace.store(), steps, terms, steps.context);
  }

  /** Claims the table, for steps that can load into it. */
  public static <S extends FolderSteps & LoadSteps> LoadClaim claimLoad(S steps, Terms terms)
      throws IOException {
    return Exchange.load(steps.name, steps.workspace.store(), steps, terms, steps.context);
  }

  /** The refusal of an upsert by a table that is only its files. */
  public static TablewrightException cannotUpsert(TableName name) {
    return TablewrightException.invalid(
        name,
        "it has no log, so some of its files cannot be replaced in one step, as --key needs",
        "Load into a Delta table, or leave out --key");
  }

  /** Beside the table, as a swap would take it away from within. */
  @Override
  public Optional<RecordStore> records() {
    return Optional.of(recordsBeside());
  }

  private RecordStore recordsBeside() {
    return workspace.records(new Path(workspace.root(), "loads"));
  }

  /** Stages a table in a folder that is missing, or holds nothing that readers see. */
  public final Staged stageNew(Writer writer) throws IOException {
    return stageWrite(
        exchange -> {
          plan(creation());
          return writer.write(workspace.staged(exchange));
        });
  }

  protected final Staged stageWrite(Exchange.Staging staging) throws IOException {
    return Exchange.write(name, workspace.store(), this, context, staging);
  }

  /** How a new table's folder appears: at once where it can, and else file by file. */
  protected final FolderPublisher creation() throws IOException {
    SortedMap<String, FileStatus> present = FileTree.all(storage, workspace.table());
    // A file such as .gitkeep may be there. Any other belongs to a table that came first.
    boolean onlyDotFiles = present.keySet().stream().allMatch(path -> path.startsWith("."));
    RecordStore records = recordsBeside();
    if (onlyDotFiles && !LoadRecord.last(records).equals(LoadRecord.NONE)) {
      // Those were the loads of an earlier table in this place.
      records.write(LoadRecord.nextMark(records, LoadRecord.NONE), new byte[0]);
    }
    String signature = FileTree.signature(onlyDotFiles ? present : new TreeMap<>());
    return present.isEmpty() && storage.hasRealFolders(workspace.table())
        ? new FolderSwap(table, signature)
        : new FolderAppend(table, Optional.of(signature));
  }

  /** Says how the rows that are being staged will be published. */
  protected final void plan(Publisher publisher) {
    planned = publisher;
  }

  /** The publisher that wrote a journal. A connector adds its own to those of any folder. */
  protected Publisher publisherOf(Journal journal) throws IOException {
    Optional<FolderPublisher> known = folderPublisherOf(journal);
    return known.isPresent()
        ? known.get()
        : new ForeignWork(!FileTree.exists(storage, workspace.table()));
  }

  protected final Optional<FolderPublisher> folderPublisherOf(Journal journal) {
    switch (journal.detail(Publisher.WAY)) {
      case FolderSwap.NAME:
        return Optional.of(new FolderSwap(table, journal.detail(FolderSwap.SIGNATURE)));
      case FolderAppend.NAME:
        return Optional.of(
            new FolderAppend(
                table, Optional.ofNullable(journal.details().get(FolderSwap.SIGNATURE))));
      case UnrecordedMove.NAME:
        return Optional.of(new UnrecordedMove(table, "moving"));
      default:
        return Optional.empty();
    }
  }

  @Override
  public final String kind() {
    return "a folder";
  }

  @Override
  public final Map<String, String> prepare(String exchange) throws IOException {
    Path staged = workspace.staged(exchange);
    workspace.makeLikeTable(staged.getParent());
    if (FileTree.exists(storage, workspace.table())) {
      FileAccess.inherit(storage, workspace.table(), staged);
    } else if ("file".equals(staged.toUri().getScheme())) {
      // A session that is not ours writes without regard to the umask, which this folder shows.
      FileAccess.spread(
          storage, storage.fileSystem(staged).getFileStatus(workspace.work(exchange)), staged);
    }
    Map<String, String> details = new HashMap<>(requireNonNull(planned).prepare(exchange));
    details.put(FolderTable.OWNER, name.reference());
    return details;
  }

  @Override
  public final boolean exchange(Journal journal, Guard guard) throws IOException {
    return publisherOf(journal).publish(journal, guard);
  }

  @Override
  public final boolean isUntouched(Journal journal) throws IOException {
    return publisherOf(journal).isUntouched(journal);
  }

  @Override
  public final boolean takeBack(Journal journal) throws IOException {
    return publisherOf(journal).takeBack(journal);
  }

  @Override
  public final void finish(Journal journal) throws IOException {
    publisherOf(journal).finish(journal);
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
    Set<String> late = new RetiredFiles(workspace, exchange).discard();
    if (!late.isEmpty()) {
      context.say(
          "Warning: "
              + name
              + ": another program wrote "
              + late.iterator().next()
              + (late.size() > 1 ? " and " + (late.size() - 1) + " more" : "")
              + " into "
              + Storage.display(workspace.staged(exchange))
              + ", where the table pointed during an earlier refresh or rollback. Those rows are not in the table. Move the files into it, or delete them.");
    }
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
