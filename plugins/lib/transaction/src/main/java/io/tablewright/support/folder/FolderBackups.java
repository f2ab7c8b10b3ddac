package io.tablewright.support.folder;

import static java.util.Comparator.comparing;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.replace.Backup;
import io.tablewright.support.exchange.BackupRecord;
import io.tablewright.support.exchange.Fields;
import io.tablewright.support.storage.FileAccess;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The backups in a workspace. Each is a folder with the data files, a manifest of their checksums
 * and of what they hold, and its own description.
 */
public final class FolderBackups {
  private static final String PREFIX = "backup-";
  private static final String PENDING = "backup";
  private static final String DATA = "data";
  private static final String RECORD = "backup.json";
  private static final String MANIFEST = "manifest.json";
  private static final String FILE = "file.";
  private static final String KEPT = "kept.";
  private static final String LAYOUT = "layout";

  private final Workspace workspace;
  private final Engine engine;
  private final Storage storage;

  public FolderBackups(Workspace workspace, Engine engine) {
    this.workspace = workspace;
    this.engine = engine;
    this.storage = engine.storage();
  }

  /** Newest first. */
  public List<Backup> list() throws IOException {
    List<Backup> backups = new ArrayList<>();
    for (String id : workspace.names(PREFIX)) {
      Path folder = new Path(workspace.root(), PREFIX + id);
      FileTree.read(storage, new Path(folder, RECORD))
          .map(text -> BackupRecord.decode(text, Storage.display(workspace.table())))
          .map(backup -> backup.toBuilder().location(Storage.display(new Path(folder, DATA))))
          .ifPresent(backup -> backups.add(backup.build()));
    }
    backups.sort(comparing(Backup::id).reversed());
    return backups;
  }

  /** Where the data files of an exchange's unfinished backup go. */
  public Path pending(String exchange) {
    return new Path(workspace.scratch(exchange, PENDING), DATA);
  }

  /** The folder of a backup's data files. */
  private Path data(Backup backup) {
    return new Path(folder(backup), DATA);
  }

  /**
   * Backs up files by their paths within the table.
   *
   * @param layout the columns and format, which a table must have to take the files back
   * @param manifest whatever else the connector needs in order to restore them
   */
  public Backup copy(
      String exchange,
      Map<String, FileStatus> files,
      String layout,
      Fields manifest,
      Backup.Builder draft)
      throws IOException {
    return seal(
        exchange, VerifiedCopies.make(engine, files, pending(exchange)), layout, manifest, draft);
  }

  /**
   * As {@link #copy}, for files that stay in the table: it only lists them. An exchange that later
   * takes them away has them in its own backup, which outlives this one.
   */
  public Backup refer(
      String exchange,
      Map<String, FileStatus> files,
      String layout,
      Fields manifest,
      Backup.Builder draft)
      throws IOException {
    files.forEach((path, file) -> manifest.put(KEPT + path, file.getLen()));
    FileTree.makeFolder(storage, pending(exchange));
    return seal(exchange, Map.of(), layout, manifest, draft);
  }

  /** Makes a backup of the files that the connector wrote to {@link #pending}. */
  public Backup adopt(String exchange, String layout, Backup.Builder draft) throws IOException {
    Map<String, FileStatus> files = FileTree.visible(storage, pending(exchange));
    return seal(exchange, VerifiedCopies.checksums(engine, files), layout, new Fields(), draft);
  }

  private Backup seal(
      String exchange,
      Map<String, String> checksums,
      String layout,
      Fields manifest,
      Backup.Builder draft)
      throws IOException {
    Path folder = workspace.scratch(exchange, PENDING);
    workspace.makeLikeTable(folder);
    FileAccess.inherit(storage, workspace.table(), pending(exchange));
    checksums.forEach((path, checksum) -> manifest.put(FILE + path, checksum));
    workspace.write(new Path(folder, MANIFEST), manifest.put(LAYOUT, layout).encode());
    Backup backup = draft.location(DATA).build();
    workspace.write(new Path(folder, RECORD), BackupRecord.encode(backup));
    return backup;
  }

  /** Lets an unfinished backup appear among the others, unless it has already. */
  void publish(Backup backup) throws IOException {
    Path pending = workspace.scratch(backup.exchange(), PENDING);
    if (FileTree.exists(storage, folder(backup))) {
      // A store that renames file by file may have stopped halfway.
      FileTree.move(storage, FileTree.all(storage, pending), folder(backup));
    } else {
      FileTree.rename(storage, pending, folder(backup));
    }
  }

  /**
   * Copies a backup's files to where an exchange stages, if they are intact and fit. They get new
   * names, so that neither a cache nor a stalled run takes them for the files they once were.
   *
   * @param live the table's files, among which are those that the backup only refers to
   */
  public void restore(Backup backup, String layout, Map<String, FileStatus> live, String exchange)
      throws IOException {
    String what = describe(backup);
    Fields manifest = manifest(backup);
    if (!manifest.get(LAYOUT).equals(layout)) {
      throw TablewrightException.refused(
          what,
          "it holds " + manifest.get(LAYOUT) + ", but the table now has " + layout,
          "Change the table back, or refresh it from the backup's files in " + backup.location());
    }
    Map<String, String> expected = manifest.under(FILE);
    Map<String, FileStatus> found = FileTree.visible(storage, data(backup));
    Map<String, FileStatus> files = new TreeMap<>();
    Map<String, String> originals = new HashMap<>();
    for (String path : expected.keySet()) {
      FileStatus file = found.get(path);
      if (file == null) {
        throw damaged(what, path + " is missing");
      }
      String fresh = renamed(path, exchange, files.size());
      files.put(fresh, file);
      originals.put(fresh, path);
    }
    kept(backup, manifest.under(KEPT), live)
        .forEach((path, file) -> files.put(renamed(path, exchange, files.size()), file));
    VerifiedCopies.make(engine, files, workspace.staged(exchange))
        .forEach(
            (fresh, checksum) -> {
              if (originals.containsKey(fresh)
                  && !checksum.equals(expected.get(originals.get(fresh)))) {
                throw damaged(what, originals.get(fresh) + " has changed");
              }
            });
  }

  /** The files of these sizes that a backup refers to, in the table or in a later backup. */
  private Map<String, FileStatus> kept(
      Backup backup, Map<String, String> sizes, Map<String, FileStatus> live) throws IOException {
    Map<String, FileStatus> found = new TreeMap<>(live);
    for (Backup later : list()) {
      if (later.id() > backup.id() && !found.keySet().containsAll(sizes.keySet())) {
        found.putAll(FileTree.visible(storage, data(later)));
      }
    }
    found.keySet().retainAll(sizes.keySet());
    sizes.forEach(
        (path, size) -> {
          FileStatus file = found.get(path);
          if (file == null || file.getLen() != Long.parseLong(size)) {
            throw damaged(
                describe(backup), "the table's file " + path + " has been removed or changed");
          }
        });
    return found;
  }

  public Fields manifest(Backup backup) throws IOException {
    return Fields.decode(
        FileTree.read(storage, new Path(folder(backup), MANIFEST)).orElse(""),
        "the manifest of " + describe(backup));
  }

  /** The layout that a backup was made with. */
  public String layout(Backup backup) throws IOException {
    return manifest(backup).get(LAYOUT);
  }

  private String describe(Backup backup) {
    return "backup " + backup.id() + " of " + Storage.display(workspace.table());
  }

  /** It is moved away first, so that what a failure leaves is no backup but a leftover. */
  public void delete(Backup backup) throws IOException {
    workspace.open(backup.exchange());
    FileTree.rename(storage, folder(backup), workspace.scratch(backup.exchange(), "pruned"));
    workspace.discard(backup.exchange());
  }

  /** The ending stays, as it tells the format and the compression. */
  private static String renamed(String path, String exchange, int number) {
    int name = path.lastIndexOf('/') + 1;
    int ending = path.lastIndexOf('.');
    return path.substring(0, name)
        + String.format(Locale.ROOT, "part-%05d-%s", number, exchange)
        + (ending > name ? path.substring(ending) : "");
  }

  private static TablewrightException damaged(String what, String cause) {
    return TablewrightException.refused(
        what, "it is damaged, as " + cause, "Choose another with --backup");
  }

  private Path folder(Backup backup) {
    return new Path(workspace.root(), PREFIX + backup.id());
  }
}
