package io.tablewright.support.parquet.read;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.parquet.ParquetFooter;
import io.tablewright.support.storage.PartitionValues;
import io.tablewright.support.storage.Partitions;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.PrimitiveIterator;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** A data file of a table, and what the table knows of it. */
@AutoValue
public abstract class SourceFile implements Serializable {
  private static final long serialVersionUID = 1;

  /** Stands for the {@link #rows} of a file that only its footer knows. */
  public static final long UNKNOWN = -1;

  /** The rows of a file that no longer belong to its table. */
  @FunctionalInterface
  public interface Deletions extends Serializable {
    /** The numbers of the deleted rows, in ascending order. The first row is 0. */
    PrimitiveIterator.OfLong positions(Storage storage) throws IOException;
  }

  public abstract Path path();

  public abstract long length();

  /** The text of each partition column, in their order, and null for NULL. */
  public abstract Map<String, @Nullable String> partition();

  /** With the deleted ones. Reading fails if the file has more or fewer. */
  abstract long rows();

  abstract @Nullable Deletions deletions();

  public static SourceFile of(
      Path path,
      long length,
      Map<String, @Nullable String> partition,
      long rows,
      @Nullable Deletions deletions) {
    return new AutoValue_SourceFile(path, length, partition, rows, deletions);
  }

  /** A file whose path from the top of its table names its partition. */
  public static SourceFile of(String relative, FileStatus file) {
    Map<String, @Nullable String> partition = new LinkedHashMap<>();
    Partitions.parse(Partitions.of(relative))
        .forEach(
            (column, text) -> partition.put(column, text.equals(Partitions.NULL) ? null : text));
    return of(file.getPath(), file.getLen(), partition, UNKNOWN, null);
  }

  /** The name that this file's partition has for a column, if it is one of its. */
  public final Optional<String> partitionColumn(String name) {
    return partition().keySet().stream().filter(name::equalsIgnoreCase).findFirst();
  }

  /** The value of a partition column, as {@link Values#get} gives it. */
  public final @Nullable Object partitionValue(StructField column, ZoneId zone) {
    String text = partitionColumn(column.name()).map(partition()::get).orElse(null);
    return text == null
        ? null
        : PartitionValues.parse(text, column.dataType(), zone)
            .orElseThrow(
                () ->
                    TablewrightException.invalid(
                        Storage.display(path()),
                        "its partition "
                            + column.name()
                            + "="
                            + text
                            + " is no "
                            + column.dataType().catalogString(),
                        "Rename or drop that partition"));
  }

  final FileMetaData footer(Storage storage) throws IOException {
    FileMetaData footer;
    try {
      footer = ParquetFooter.metadata(storage, path(), length());
    } catch (FileNotFoundException gone) {
      throw TablewrightException.invalid(
              Storage.display(path()),
              "this data file is gone",
              "If it belongs to an old version, it was vacuumed: choose a later one")
          .causedBy(gone);
    } catch (TablewrightException | EOFException wrongEnd) {
      // Not every writer of a log gets a file's size right.
      footer =
          ParquetFooter.metadata(
              storage, path(), storage.fileSystem(path()).getFileStatus(path()).getLen());
    }
    long found = footer.getRow_groups().stream().mapToLong(RowGroup::getNum_rows).sum();
    if (rows() != UNKNOWN && rows() != found) {
      throw TablewrightException.failed(
          Storage.display(path()),
          "it holds " + found + " rows, but its table's log says " + rows(),
          "Restore the file from a copy, or the table to an earlier version");
    }
    return footer;
  }
}
