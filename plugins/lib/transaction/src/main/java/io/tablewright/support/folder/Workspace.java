package io.tablewright.support.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.exchange.ControlStore;
import io.tablewright.support.exchange.RecordStore;
import io.tablewright.support.storage.FileTree;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The folder {@code .NAME.tablewright} beside a table. It is hidden from readers, outlives the
 * table, is as open to others as the table is, and goes away when it is empty.
 */
public final class Workspace {
  private static final Pattern NAME = Pattern.compile("\\.(.+)\\.tablewright");
  static final String WORK = "work-";
  private static final String ASIDE = "aside-";

  private final Storage storage;
  private final Path table;
  private final Path root;

  private Workspace(Storage storage, Path table) {
    this.storage = storage;
    this.table = table;
    this.root = rootOf(table);
  }

  public static Workspace of(Storage storage, Path table) throws IOException {
    if (table.isRoot()) {
      throw TablewrightException.invalid(
          table, "nothing can be staged beside the root of a file system", "Use a folder below it");
    }
    return new Workspace(storage, real(table));
  }

  /** A rename would move a link, and leave the table that it leads to. */
  public static Path real(Path table) throws IOException {
    return "file".equals(table.toUri().getScheme())
        ? new Path("file", null, new File(table.toUri().getPath()).getCanonicalPath())
        : table;
  }

  static Path rootOf(Path table) {
    return FileTree.child(table.getParent(), "." + table.getName() + ".tablewright");
  }

  /** The table whose workspace holds {@code path}, if one does. */
  public static Optional<Path> owner(Path path) {
    for (Path up = path; !up.isRoot(); up = up.getParent()) {
      Matcher name = NAME.matcher(up.getName());
      if (name.matches()) {
        return Optional.of(FileTree.child(up.getParent(), name.group(1)));
      }
    }
    return Optional.empty();
  }

  public Storage storage() {
    return storage;
  }

  public Path table() {
    return table;
  }

  Path root() {
    return root;
  }

  public ControlStore store() {
    return new FolderStore(this);
  }

  /** A record of loads that lies in a folder. */
  public RecordStore records(Path folder) {
    return new FolderRecords(this, folder);
  }

  /** Where an exchange stages its rows. It has the table's name, as readers skip hidden names. */
  public Path staged(String exchange) {
    return FileTree.child(scratch(exchange, "staged"), table.getName());
  }

  /** What is here tells that an exchange is being taken back, and can no longer succeed. */
  public Path withdrawn(String exchange) {
    return scratch(exchange, FileMove.WITHDRAWN);
  }

  /** A place for anything else that is discarded with an exchange. */
  public Path scratch(String exchange, String name) {
    return new Path(work(exchange), name);
  }

  /** Makes an exchange's folder, so that whoever may write the table can finish its work. */
  void open(String exchange) throws IOException {
    makeLikeTable(work(exchange));
  }

  /** The exchanges that have a folder here. Each gets one with its lease. */
  public List<String> leftovers() throws IOException {
    return names(WORK);
  }

  public void discard(String exchange) throws IOException {
    FileTree.delete(storage, work(exchange));
  }

  /** What follows a prefix in the names of the entries that have it. */
  List<String> names(String prefix) throws IOException {
    return FileTree.entries(storage, root).stream()
        .map(entry -> entry.getPath().getName())
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()))
        .collect(toList());
  }

  void makeLikeTable(Path folder) throws IOException {
    FileSystem files = storage.fileSystem(folder);
    boolean isMade = files.mkdirs(folder);
    // A run that has just ended may have removed the empty workspace in between.
    if (!isMade && !files.mkdirs(folder)) {
      throw TablewrightException.failed(
          Storage.display(table),
          Storage.display(folder) + " cannot be made",
          "Check that you may write in the folder above the table, and that there is room");
    }
    mirrorTable(folder);
  }

  /** Writes a record that whoever may read the table can read, whatever this run's umask is. */
  void write(Path file, String text) throws IOException {
    write(file, text.getBytes(UTF_8));
  }

  void write(Path file, byte[] content) throws IOException {
    try (FSDataOutputStream out = storage.fileSystem(file).create(file, true)) {
      mirrorTable(file);
      out.write(content);
    }
  }

  Storage.Content content(Path file, String text) {
    return out -> {
      mirrorTable(file);
      out.write(text.getBytes(UTF_8));
    };
  }

  private void mirrorTable(Path path) throws IOException {
    Optional<FileStatus> model = storage.status(table);
    if (model.isPresent()) {
      storage.mirror(model.get(), path);
    }
  }

  Path work(String exchange) {
    return new Path(root, WORK + exchange);
  }

  /**
   * A new place for the table's folder during a swap. It is no part of the exchange's folder, so
   * that no sweep deletes what a stalled run moves there.
   */
  Path newAside(String exchange) {
    return new Path(
        root, ASIDE + exchange + "-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
  }

  /** Where an exchange has moved the table's folder. */
  List<Path> asides(String exchange) throws IOException {
    String prefix = ASIDE + exchange;
    return names(prefix).stream().map(rest -> new Path(root, prefix + rest)).collect(toList());
  }

  /** Whether an unfinished swap has moved the table's folder here. */
  public boolean holdsTable() throws IOException {
    for (String exchange : leftovers()) {
      if (!asides(exchange).isEmpty()
          && (FileTree.exists(storage, staged(exchange))
              || FileTree.exists(storage, withdrawn(exchange)))) {
        return true;
      }
    }
    return false;
  }
}
