package io.tablewright.delta.log;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.parquet.ParquetFooter;
import io.tablewright.support.parquet.read.ColumnStatistics;
import io.tablewright.support.storage.FileTree;
import io.tablewright.support.storage.PartitionValues;
import io.tablewright.support.storage.Partitions;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A Parquet file in a table's folder, as a commit describes it to readers that skip files. */
final class AddedFile {
  /** Longer bounds would bloat the log, and shorter ones were not cut by a writer. */
  private static final int MAX_BOUND_LENGTH = 64;

  /** Readers know that the greatest time may be up to a millisecond later than it says. */
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private static final DateTimeFormatter PARTITION_TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  final long rows;
  final long bytes;
  final Map<String, Object> fields = new LinkedHashMap<>();

  /** Reads the footer of the file at {@code path} from the table's folder. */
  AddedFile(Engine engine, Path table, String path, StructType stored, List<StructField> indexed)
      throws IOException {
    Storage storage = engine.storage();
    Path file = FileTree.child(table, path);
    FileStatus status = storage.fileSystem(file).getFileStatus(file);
    FileMetaData footer = ParquetFooter.metadata(storage, file, status.getLen());
    this.rows = footer.getRow_groups().stream().mapToLong(RowGroup::getNum_rows).sum();
    this.bytes = status.getLen();
    Map<String, @Nullable String> partition = new LinkedHashMap<>();
    Partitions.parse(Partitions.of(path))
        .forEach(
            (column, text) ->
                partition.put(
                    column, logged(text, stored.apply(column).dataType(), engine.timeZone())));
    fields.put("path", new Path(null, null, path).toUri().getRawPath());
    fields.put("partitionValues", partition);
    fields.put("size", bytes);
    fields.put("modificationTime", status.getModificationTime());
    fields.put("dataChange", true);
    fields.put("stats", statistics(ColumnStatistics.of(engine, file, footer, indexed)));
  }

  /** A time goes into the log with its zone, or each reader would take it in its own. */
  private static @Nullable String logged(String text, DataType type, ZoneId zone) {
    if (text.equals(Partitions.NULL)) {
      return null;
    }
    return type.equals(DataTypes.TimestampType)
        ? PARTITION_TIME.format((Instant) PartitionValues.parse(text, type, zone).orElseThrow())
        : text;
  }

  private String statistics(Map<String, ColumnStatistics> columns) throws IOException {
    Map<String, Object> least = new LinkedHashMap<>();
    Map<String, Object> greatest = new LinkedHashMap<>();
    Map<String, Object> nulls = new LinkedHashMap<>();
    columns.forEach(
        (name, column) -> {
          Optional<Object> min = column.least().flatMap(AddedFile::bound);
          Optional<Object> max = column.greatest().flatMap(AddedFile::bound);
          if (min.isPresent() && max.isPresent()) {
            least.put(name, min.get());
            greatest.put(name, max.get());
          }
          column.nulls().ifPresent(count -> nulls.put(name, count));
        });
    Map<String, Object> statistics = new LinkedHashMap<>();
    statistics.put("numRecords", rows);
    statistics.put("minValues", least);
    statistics.put("maxValues", greatest);
    statistics.put("nullCount", nulls);
    return NewCommit.json(statistics);
  }

  /** A number or a text, or nothing if some reader might take it for another value. */
  private static Optional<Object> bound(Object value) {
    if (value instanceof Number) {
      return Optional.of(value);
    }
    String text = value instanceof Instant ? TIME.format((Instant) value) : value.toString();
    boolean isSafe =
        value instanceof String
            ? text.length() < MAX_BOUND_LENGTH && text.indexOf('\uFFFD') < 0
            : text.matches("[1-9]\\d{3}-.*");
    return isSafe ? Optional.of(text) : Optional.empty();
  }
}
