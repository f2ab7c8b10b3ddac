package io.tablewright.support.workspace;
import io.tablewright.api.batch.Scan;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.Data;
import io.tablewright.support.Fit;
import io.tablewright.support.Sessions;
import io.tablewright.support.Sql;
import io.tablewright.support.lake.ParquetFooter;
import io.tablewright.support.scan.ParquetInput;
import io.tablewright.support.scan.PartitionValues;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Parquet files of known columns. They are scanned without Spark where they allow it. */
public final class StagedParquet implements Data {
  private final Engine engine;
  private final Map<String, FileStatus> files;
  private final StructType schema;
  private final Supplier<Dataset<Row>> dataset;

  /**
   * The rows of some files, by their paths within a table.
   *
   * @param dataset the same rows, as Spark reads them
   */
  public StagedParquet(
      Engine engine,
      Map<String, FileStatus> files,
      StructType schema,
      Supplier<Dataset<Row>> dataset) {
    this.engine = engine;
    this.files = files;
    this.schema = schema;
    this.dataset = dataset;
  }

  /** The rows that were written to a folder. */
  public static Data read(Engine engine, Path folder, StructType schema) throws IOException {
    return new StagedParquet(
        engine,
        FileTree.visible(engine.storage(), folder),
        schema,
        () -> dataset(engine, folder, schema));
  }

  /** In a session of its own, where times are those of {@code java.time}. */
  public static Dataset<Row> dataset(Engine engine, Path folder, StructType schema) {
    SparkSession spark = Sessions.copyOf(engine.spark());
    spark.conf().set("spark.sql.datetime.java8API.enabled", true);
    spark.conf().set("spark.sql.files.ignoreCorruptFiles", false);
    spark.conf().set("spark.sql.files.ignoreMissingFiles", false);
    return spark
        .read()
        .schema(Fit.bare(schema))
        .parquet(Sql.literalPath(folder))
        .select(Fit.columns(schema));
  }

  /** How many rows some Parquet files hold, or {@link Backup#UNKNOWN_ROWS} if one is damaged. */
  public static long rows(Storage storage, Collection<FileStatus> files) throws IOException {
    try {
      return storage
          .each(files, file -> file.getLen() == 0 ? 0 : ParquetFooter.read(storage, file).rows())
          .stream()
          .reduce(0L, Long::sum);
    } catch (TablewrightException damaged) {
      return Backup.UNKNOWN_ROWS;
    }
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public Dataset<Row> dataset() {
    return dataset.get();
  }

  @Override
  public Optional<Scan> scan(StructType columns) throws IOException {
    Map<Path, Long> lengths = new LinkedHashMap<>();
    Set<String> named = new LinkedHashSet<>();
    Map<Path, Map<String, String>> values = new HashMap<>();
    files.forEach(
        (path, file) -> {
          Map<String, String> partition = Partitions.parse(Partitions.of(path));
          named.addAll(partition.keySet());
          partition.values().removeIf(Partitions.NULL::equals);
          values.put(file.getPath(), partition);
          if (file.getLen() > 0) {
            lengths.put(file.getPath(), file.getLen());
          }
        });
    return ParquetInput.of(engine, lengths)
        .scan(columns, new PartitionValues(List.copyOf(named), values));
  }
}
