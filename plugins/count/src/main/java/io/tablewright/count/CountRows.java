package io.tablewright.count;

import static org.apache.spark.sql.types.DataTypes.DateType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.TimestampType;

import io.tablewright.api.table.Count;
import io.tablewright.api.table.TableName;
import io.tablewright.api.task.Rows;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Counts as the rows that users get, and that the history stores. */
final class CountRows {
  static final StructType SCHEMA =
      new StructType()
          .add("connection", StringType)
          .add("database_name", StringType)
          .add("schema_name", StringType)
          .add("table_name", StringType)
          .add("row_count", LongType)
          .add("version", StringType)
          .add("stat_date", DateType)
          .add("committed_at", TimestampType)
          .add("operation", StringType)
          .add("table_id", StringType)
          .add("location", StringType)
          .add("method", StringType)
          .add("status", StringType)
          .add("detail", StringType)
          .add("file_count", LongType)
          .add("size_bytes", LongType);

  private CountRows() {}

  /** Made as they are read, as a large lake has millions. */
  static Rows of(List<TableCounts> tables, LocalDate today) {
    return Rows.of(
        SCHEMA,
        () ->
            tables.stream()
                .flatMap(
                    table ->
                        table.counts().stream()
                            .map(count -> RowFactory.create(values(table.name(), count, today))))
                .iterator());
  }

  static @Nullable Object[] values(TableName name, Count count, LocalDate today) {
    return new @Nullable Object[] {
      name.connection().isEmpty() ? null : name.connection(),
      name.database(),
      name.schema(),
      name.table(),
      count.rows(),
      version(count),
      today,
      count.committedAt(),
      count.operation(),
      count.tableId(),
      name.location(),
      count.method() == null ? null : word(count.method()),
      word(count.state()),
      count.detail(),
      count.files(),
      count.bytes()
    };
  }

  static String version(Count count) {
    return Objects.toString(count.version(), "current");
  }

  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
