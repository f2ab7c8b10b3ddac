package io.tablewright.support.parquet;
import java.util.Set;
import org.apache.spark.sql.types.StructType;
import io.tablewright.api.TablewrightException;
import java.util.TreeSet;
import io.tablewright.api.batch.Vector;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Writes rows as Parquet files that Spark, Hive, Impala and DuckDB all read. */
public final class ParquetOutput {
  public static final Option<Compression> COMPRESSION =
      Option.choice("compression", Compression.class, "How Parquet files are compressed.")
          .withDefault("snappy");
  public static final Option<List<String>> PARTITION_BY =
      Option.text("partition-by", "COLUMNS", "Columns whose values name subfolders of the table.")
          .commaSeparated();

  /** The write options of a connector that writes with this class. */
  public static final List<Option<?>> OPTIONS = List.of(COMPRESSION, PARTITION_BY);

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
    return write(data, folder, engine, options, Timestamps.INT96);
  }

  /** The same, for files that Hive need not read. */
  public static long write(
      Data data, Path folder, Engine engine, Options options, Timestamps timestamps)
      throws IOException {
    Partitioning partitioning = Partitioning.of(data.schema(), options.get(PARTITION_BY));
    Compression compression = options.get(COMPRESSION);
    Storage storage = engine.storage();
    requireDistinctNames(data.schema());
    return Vector.holdsAll(data.schema()) && partitioning.suitsBatches()
        ? BatchOutput.write(data, folder, partitioning, compression, timestamps, engine)
        : SparkOutput.write(data.dataset(), folder, partitioning, compression, timestamps, storage);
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
