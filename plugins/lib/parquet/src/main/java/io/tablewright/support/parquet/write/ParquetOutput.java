package io.tablewright.support.parquet.write;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/** Writes rows as Parquet files that Spark, Hive, Impala and DuckDB all read. */
public final class ParquetOutput {
  public static final Option<Compression> COMPRESSION =
      Option.choice("compression", Compression.class, "How Parquet files are compressed.")
          .withDefault("snappy");
  public static final Option<List<String>> PARTITION_BY =
      Option.text("partition-by", "COLUMNS", "Columns whose values name subfolders of the table.")
          .commaSeparated();

  public static final Option<Timestamps> TIMESTAMPS =
      Option.choice(
          "timestamps",
          Timestamps.class,
          "How Parquet files store timestamps. By default as the table does, and else as micros.");

  /** The write options of a connector that writes with this class. */
  public static final List<Option<?>> OPTIONS = List.of(COMPRESSION, PARTITION_BY, TIMESTAMPS);

  private ParquetOutput() {}

  /**
   * Writes the rows into a folder that is empty or does not exist yet. Every file has a name of its
   * own, so the files can be moved in among a table's. No rows make one file, with the columns.
   * After a failure, the caller deletes the folder.
   *
   * @return how many rows the files hold
   */
  public static long write(Data data, Path folder, Engine engine, Options options)
      throws IOException {

    requireDistinctNames(data.schema());
    return BatchOutput.write(
        data,
        folder,
        Partitioning.of(data.schema(), options.get(PARTITION_BY), engine.timeZone()),
        options.get(COMPRESSION),
        options.find(TIMESTAMPS).orElse(Timestamps.MICROS),
        engine);
  }

  /** The options for a table that has INT96, unless the user has chosen. */
  public static Options keepingInt96(Options options) {
    return options.has(TIMESTAMPS) ? options : options.with(TIMESTAMPS, "int96");
  }

  /** The options, for writing a table that has these partition columns. */
  public static Options partitionedBy(Options options, List<String> columns) {
    return options.with(
        PARTITION_BY,
        columns.stream().map(column -> column.replace(",", "\\,")).toArray(String[]::new));
  }

  /** Refuses a {@code --partition-by} that an append would have to ignore. */
  public static void requireSamePartitions(Options options, List<String> columns, Object table) {
    List<String> asked = options.get(PARTITION_BY);
    if (!asked.isEmpty() && !asked.toString().equalsIgnoreCase(columns.toString())) {
      throw TablewrightException.invalid(
          table,
          columns.isEmpty() ? "it has no partitions" : "it is partitioned by " + columns,
          "Leave out --partition-by, as an append keeps the table's own");
    }
  }

  private static void requireDistinctNames(StructType schema) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : schema.fieldNames()) {
      if (!names.add(name)) {
        throw TablewrightException.invalid(
            "The column " + name, "the rows have it twice", "Give each column a name of its own");
      }
    }
  }
}
