package io.tablewright.core.table;

import io.tablewright.api.connector.Folder;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The files that a search met and no connector took, so that none is passed over in silence. */
final class UnclaimedFiles {
  private static final String PACKED = "(\\.(gz|gzip|bz2|snappy|lz4|lzo|zstd?|deflate|xz))?";

  /** Formats that hold nothing but rows. */
  private static final Pattern ROWS =
      Pattern.compile("(?is).*\\.(orc|avro|jsonl|ndjson|arrow|feather|seq|rc)" + PACKED);

  /** Endings, or none, that a table's parts share with documents and exports. */
  private static final Pattern MAYBE_ROWS =
      Pattern.compile("(?is)(.*\\.(json|xml|csv|tsv|psv|txt|dat|c?\\d+\\.?)|[^.]*)" + PACKED);

  /** One file of each table, by the table's folder or file. */
  private final Map<Path, Path> tables = new TreeMap<>();

  private final SortedSet<Path> others = new TreeSet<>();

  /** Whether a file's name says that it is a table of its own. */
  static boolean isTable(Path file) {
    return ROWS.matcher(file.getName()).matches() && !Folder.isPart(file);
  }

  /** Whether its name or its folder's says that a file is one of a table's many. */
  static boolean isPart(Path file) {
    return file.getParent().getName().indexOf('=') > 0 || Folder.isPart(file);
  }

  synchronized void add(FileStatus file) {
    if (file.getLen() == 0) {
      return;
    }
    Path path = file.getPath();
    String name = path.getName();
    Path folder = path.getParent();
    while (folder.getName().indexOf('=') > 0) {
      folder = folder.getParent();
    }
    boolean isPart = isPart(path);
    if (ROWS.matcher(name).matches() || (isPart && MAYBE_ROWS.matcher(name).matches())) {
      tables.merge(isPart ? folder : path, path, (a, b) -> Collections.min(List.of(a, b)));
    } else {
      others.add(path);
    }
  }

  /** A stand-in for each table that these files make up. */
  synchronized List<Table> tables() {
    List<Table> broken = new ArrayList<>();
    tables.forEach(
        (table, file) ->
            broken.add(
                BrokenTable.unsupported(
                    TableName.ofPath("", table),
                    "it holds data in a format that a search does not read, such as "
                        + file.getName()
                        + ". Declare a catalog table over it, name CSV parts as files:PATH, or"
                        + " leave it out with --exclude.")));
    return broken;
  }

  /** Tells of the files that look like no table's. */
  synchronized Optional<String> note() {
    if (others.isEmpty()) {
      return Optional.empty();
    }
    String first = Storage.display(others.first());
    return Optional.of(
        others.size() == 1
            ? "Passed over " + first + ", which is part of no table."
            : "Passed over "
                + others.size()
                + " files that are part of no table, such as "
                + first
                + ".");
  }
}
