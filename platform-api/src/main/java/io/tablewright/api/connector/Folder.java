package io.tablewright.api.connector;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A folder that connectors are asked about in turn. It is listed at most once for all of them. */
public final class Folder {
  /**
   * What Spark, MapReduce, Hive, Trino, Impala, BigQuery and Firehose call the parts that they
   * write.
   */
  private static final Pattern PART =
      Pattern.compile(
          "(?is)part[-_.](\\w-)?\\d.*|\\d{5,}_\\d.*|.*_data\\.\\d+\\..*"
              + "|.*-\\d{12}\\..*|.*\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}(?!.*\\.(xml|txt|csv)$).*");

  private static final Pattern BRANCH = Pattern.compile("HIVE_UNION_SUBDIR_\\d+|-ext-\\d+");

  private final Storage storage;
  private final Path path;
  private @Nullable List<FileStatus> entries;

  public Folder(Storage storage, Path path) {
    this.storage = storage;
    this.path = path;
  }

  public Path path() {
    return path;
  }

  /** Everything in the folder, by name, hidden entries too. */
  public synchronized List<FileStatus> entries() throws IOException {
    if (entries == null) {
      entries = storage.list(path);
    }
    return entries;
  }

  /** The entries that table readers see. */
  public List<FileStatus> visibleEntries() throws IOException {
    return entries().stream().filter(entry -> !isHidden(entry.getPath())).collect(toList());
  }

  /** Whether a subfolder of this name exists. It does not list what may be a million files. */
  public synchronized boolean hasSubfolder(String name) throws IOException {
    Optional<FileStatus> entry =
        entries == null
            ? storage.status(new Path(path, name))
            : entries.stream()
                .filter(each -> each.isDirectory() && each.getPath().getName().equals(name))
                .findAny();
    return entry.map(FileStatus::isDirectory).orElse(false);
  }

  /**
   * Spark's rule: readers skip names that start with a dot or an underscore, and partial copies.
   */
  public static boolean isHidden(Path entry) {
    String name = entry.getName();
    return name.startsWith(".")
        || (name.startsWith("_") && !name.contains("="))
        || name.endsWith("._COPYING_");
  }

  /** Whether an entry is a partition folder, such as {@code day=2024-05-01}. */
  public static boolean isPartition(FileStatus entry) {
    return entry.isDirectory() && entry.getPath().getName().indexOf('=') > 0;
  }

  /** Whether a file is named as engines name the parts of a table, by a counter or a random id. */
  public static boolean isPart(Path file) {
    return PART.matcher(file.getName()).matches();
  }

  /** Whether a folder is one into which Hive writes a branch of a UNION, within a table. */
  public static boolean isBranch(Path folder) {
    return BRANCH.matcher(folder.getName()).matches();
  }

  /** Whether an entry is a partition or a branch, whose files belong to the table above. */
  public static boolean isInner(FileStatus entry) {
    return isPartition(entry) || (entry.isDirectory() && isBranch(entry.getPath()));
  }
}
