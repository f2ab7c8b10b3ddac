package io.tablewright.hive;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.from_utc_timestamp;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.nullif;
import static org.apache.spark.sql.functions.to_utc_timestamp;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Sessions;
import io.tablewright.support.ColumnDefaults;
import io.tablewright.support.column.SqlQuoting;
import io.tablewright.support.folder.AppendFilter;
import io.tablewright.support.storage.Partitions;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Queries a catalog table, without the header and footer lines that Hive skips and Spark does not.
 */
final class CatalogRows {
  private static final String FILE = "__tablewright_file";
  private static final String BLOCK = "__tablewright_block";
  private static final String ORDER = "__tablewright_order";
  private static final String KEPT = "__tablewright_kept";

  private CatalogRows() {}

  static Dataset<Row> of(Engine engine, String identifier) {
    return of(engine, identifier, Optional.empty());
  }

  private static Dataset<Row> of(Engine engine, String identifier, Optional<Set<String>> appends) {
    return ColumnDefaults.applied(table(engine, identifier, appends), engine);
  }

  /** The columns as they are declared, with their defaults. */
  static StructType schema(Engine engine, CatalogEntry entry) {
    return table(engine, entry.identifier(), Optional.empty()).schema();
  }

  /** In a session of its own, which has no stale list of files and passes over no bad file. */
  private static Dataset<Row> table(
      Engine engine, String identifier, Optional<Set<String>> appends) {
    SparkSession spark = Sessions.copyOf(engine);
    appends.ifPresent(whole -> AppendFilter.pin(spark, whole));
    spark.conf().set("spark.sql.files.ignoreCorruptFiles", false);
    spark.conf().set("spark.sql.files.ignoreMissingFiles", false);
    return spark.table(identifier);
  }

  /** For a run that holds the table's lease, so that no append is under way. */
  static Dataset<Row> read(Engine engine, CatalogEntry entry) {
    return read(engine, entry, Optional.empty());
  }

  /** With the files of just these appends, if any are named. */
  static Dataset<Row> read(Engine engine, CatalogEntry entry, Optional<Set<String>> appends) {
    Dataset<Row> rows = withoutSkippedLines(of(engine, entry.identifier(), appends), entry);
    if (!entry.isText()) {
      return rows;
    }
    return rows.select(
        Stream.of(rows.schema().fields())
            .map(
                field ->
                    asMeant(field, entry, engine.timeZone()).as(field.name(), field.metadata()))
            .toArray(Column[]::new));
  }

  /** A SerDe gives a NULL partition its folder's name, and reads times in the JVM's zone. */
  private static Column asMeant(StructField field, CatalogEntry entry, ZoneId zone) {
    Column value = col(SqlQuoting.identifier(field.name()));
    if (entry.partitionColumns().contains(field.name())) {
      return field.dataType().equals(DataTypes.StringType)
          ? nullif(value, lit(Partitions.NULL))
          : value;
    }
    return field.dataType().equals(DataTypes.TimestampType)
            && !zone.getRules().equals(ZoneId.systemDefault().getRules())
        ? to_utc_timestamp(from_utc_timestamp(value, ZoneId.systemDefault().getId()), zone.getId())
        : value;
  }

  /** The rows of a scan of the table's files, less each file's header and footer. */
  static Dataset<Row> withoutSkippedLines(Dataset<Row> scan, CatalogEntry entry) {
    long header = skipped(entry, "header");
    long footer = skipped(entry, "footer");
    if (header + footer == 0) {
      return scan;
    }
    String line =
        "row_number() OVER (PARTITION BY " + FILE + " ORDER BY " + BLOCK + ", " + ORDER + ")";
    String lines = "count(*) OVER (PARTITION BY " + FILE + ")";
    return scan.withColumns(
            Map.of(
                FILE, expr("input_file_name()"),
                BLOCK, expr("input_file_block_start()"),
                ORDER, expr("monotonically_increasing_id()")))
        .withColumn(
            KEPT, expr(line + " BETWEEN " + (header + 1) + " AND " + lines + " - " + footer))
        .where(col(KEPT))
        .drop(FILE, BLOCK, ORDER, KEPT);
  }

  static long count(Engine engine, CatalogEntry entry) {
    return count(engine, entry, skipped(entry, "header") + skipped(entry, "footer"));
  }

  /** The count of a reader that skips so many lines of each file. */
  static long count(Engine engine, CatalogEntry entry, long skipped) {
    Dataset<Row> scan = of(engine, entry.identifier());
    if (skipped == 0) {
      return scan.count();
    }
    return scan.select(expr("input_file_name()").as(FILE))
        .groupBy(FILE)
        .count()
        .selectExpr("coalesce(sum(greatest(count - " + skipped + ", 0)), 0)")
        .first()
        .getLong(0);
  }

  /** How many lines Hive skips at one end of each file: "header" or "footer". */
  static long skipped(CatalogEntry entry, String end) {
    String key = "skip." + end + ".line.count";
    String lines = entry.setting(key, "0").strip();
    if (!entry.isText()) {
      return 0;
    }
    if (!lines.matches("\\d{1,9}")) {
      throw TablewrightException.invalid(
          key, "'" + lines + "' is not a number", "Mend the table's property");
    }
    return Long.parseLong(lines);
  }
}
