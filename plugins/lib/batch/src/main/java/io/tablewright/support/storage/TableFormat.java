package io.tablewright.support.storage;

import io.tablewright.api.connector.Folder;
import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The formats whose folders hold data files that are not rows of the table, by their markers. */
public enum TableFormat {
  DELTA("a Delta table"),
  ICEBERG("an Iceberg table"),
  HUDI("a Hudi table"),
  PAIMON("a Paimon table"),
  HIVE_ACID("a Hive ACID table"),
  STREAM("the output of a streaming query");

  private static final Pattern ACID_FOLDER =
      Pattern.compile("base_\\d{7,}(_v\\d+)?|(delete_)?delta_\\d{7,}_\\d{7,}(_.*)?");

  private final String description;

  TableFormat(String description) {
    this.description = description;
  }

  /** The format that a folder's entries give away, if any. */
  public static Optional<TableFormat> of(Storage storage, Folder folder) throws IOException {
    for (FileStatus entry : folder.entries()) {
      String name = entry.getPath().getName();
      if (name.startsWith(".hoodie")) {
        return Optional.of(HUDI);
      }
      if (entry.isDirectory() && ACID_FOLDER.matcher(name).matches()) {
        return Optional.of(HIVE_ACID);
      }
    }
    return byMarker(storage, folder);
  }

  /** The format that a subfolder of a fixed name gives away. It does not list the folder. */
  public static Optional<TableFormat> byMarker(Storage storage, Folder folder) throws IOException {
    if (folder.hasSubfolder("_delta_log")) {
      return Optional.of(DELTA);
    }
    if (folder.hasSubfolder("_spark_metadata")) {
      return Optional.of(STREAM);
    }
    if (folder.hasSubfolder(".hoodie")) {
      return Optional.of(HUDI);
    }
    if (folder.hasSubfolder("manifest") && folder.hasSubfolder("snapshot")) {
      return Optional.of(PAIMON);
    }
    return folder.hasSubfolder("metadata") && hasIcebergMetadata(storage, folder.path())
        ? Optional.of(ICEBERG)
        : Optional.empty();
  }

  private static boolean hasIcebergMetadata(Storage storage, Path table) throws IOException {
    return storage.list(new Path(table, "metadata")).stream()
        .map(entry -> entry.getPath().getName())
        .anyMatch(name -> name.contains(".metadata.json") || name.equals("version-hint.text"));
  }

  /** Why such a folder is not read as plain files, and what to do instead. */
  public String whyNotFiles() {
    return "it belongs to "
        + description
        + ", whose folder holds files that are not rows of the table. "
        + (this == HIVE_ACID
            ? "Read it through Hive."
            : "Name the whole table, through a connector or catalog that knows its format.");
  }
}
