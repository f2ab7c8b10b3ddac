package io.tablewright.iceberg;

import static java.util.Comparator.comparing;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Tells from the names in a table's metadata folder which file is current. It reads none of them.
 */
final class MetadataFolder {
  static final String NAME = "metadata";
  private static final String HINT = "version-hint.text";
  private static final Pattern METADATA =
      Pattern.compile("(?s)(?![._])(.+?)(\\.gz)?\\.metadata\\.json(\\.gz)?");
  private static final Pattern NUMBER = Pattern.compile("v?(\\d{1,18})(?:-.*)?");

  private final Storage storage;
  private final Path folder;
  private final boolean hasHint;

  /** By their names without the ending. */
  private final Map<String, FileStatus> files = new TreeMap<>();

  MetadataFolder(Storage storage, Path table) throws IOException {
    this.storage = storage;
    this.folder = new Path(table, NAME);
    List<FileStatus> entries = FileTree.entries(storage, folder);
    this.hasHint = entries.stream().anyMatch(entry -> entry.getPath().getName().equals(HINT));
    for (FileStatus entry : entries) {
      Matcher name = METADATA.matcher(entry.getPath().getName());
      if (name.matches()) {
        files.put(name.group(1), entry);
      }
    }
  }

  static boolean isMetadata(String name) {
    return METADATA.matcher(name).matches();
  }

  static Path hintOf(Path table) {
    return new Path(new Path(table, NAME), HINT);
  }

  /** The number that a metadata file's name starts with, or -1. */
  static long numberOf(Path file) {
    Matcher number = NUMBER.matcher(file.getName().replaceFirst("\\..*", ""));
    return number.matches() ? Long.parseLong(number.group(1)) : -1;
  }

  boolean hasMetadata() {
    return !files.isEmpty();
  }

  boolean hasHint() {
    return hasHint;
  }

  /**
   * Whether the folder is its own catalog: it has a hint, and writers take v1, v2 and so on in
   * turn.
   */
  boolean countsItsVersions() {
    return hasHint
        && hasMetadata()
        && files.keySet().stream().allMatch(name -> name.matches("v\\d{1,18}"));
  }

  /** The file that the folder says is current, if it says so. */
  Optional<Path> declared() throws IOException {
    if (countsItsVersions()) {
      // A commit is the new file itself. The hint follows, and may lag.
      return Optional.of(newest());
    }
    String hint = hasHint ? FileTree.read(storage, new Path(folder, HINT)).orElse("").strip() : "";
    String name = hint.replaceFirst("(\\.gz)?\\.metadata\\.json.*", "");
    return Optional.ofNullable(files.getOrDefault(name, files.get("v" + name)))
        .map(FileStatus::getPath);
  }

  /** The file with the highest number, and of several such the last written. */
  Path newest() {
    return files.values().stream()
        .max(
            comparing((FileStatus file) -> numberOf(file.getPath()))
                .thenComparing(FileStatus::getModificationTime))
        .orElseThrow(
            () ->
                TablewrightException.failed(
                    Storage.display(folder),
                    "it has no metadata file",
                    "Check that the table still exists"))
        .getPath();
  }
}
