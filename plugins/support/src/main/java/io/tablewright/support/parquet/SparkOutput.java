package io.tablewright.support.parquet;

import static org.apache.spark.sql.functions.udf;

import io.tablewright.api.connector.Folder;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.Sessions;
import io.tablewright.support.Sql;
import io.tablewright.support.lake.ParquetFooter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** Writes the columns that {@link BatchOutput} cannot, such as nested ones, with Spark's writer. */
final class SparkOutput {
  private static final Map<String, String> SETTINGS =
      Map.of(
          // Hive reads decimals only in their fixed-length form.
          "spark.sql.parquet.writeLegacyFormat", "true",
          "spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED",
          "spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED",
          "mapreduce.fileoutputcommitter.marksuccessfuljobs", "false");

  private SparkOutput() {}

  static long write(
      Dataset<Row> source,
      Path folder,
      Partitioning partitioning,
      Compression compression,
      Timestamps timestamps,
      Storage storage)
      throws IOException {
    Dataset<Row> rows = inOwnSession(source);
    rows.sparkSession().conf().set("spark.sql.parquet.outputTimestampType", timestamps.name());
    for (StructField key : partitioning.keyFields()) {
      if (key.dataType().equals(DataTypes.StringType)) {
        String name = key.name();
        UDF1<String, String> checked =
            value -> value == null ? null : Partitioning.requireNameable(name, value);
        rows =
            rows.withColumn(
                name, udf(checked, DataTypes.StringType).apply(rows.col(Sql.identifier(name))));
      }
    }
    String[] keys = partitioning.keyFields().stream().map(StructField::name).toArray(String[]::new);
    if (keys.length > 0) {
      StructField noted = partitioning.notedColumn();
      rows =
          rows.withColumn(
              noted.name(),
              rows.col(Sql.identifier(noted.name())).as(noted.name(), noted.metadata()));
    }
    save(rows, folder, compression, keys);
    List<FileStatus> files = files(folder, storage);
    if (files.isEmpty()) {
      save(rows.limit(0), folder, compression);
    }
    return storage.each(files, file -> ParquetFooter.read(storage, file).rows()).stream()
        .reduce(0L, Long::sum);
  }

  private static void save(Dataset<Row> rows, Path folder, Compression codec, String... keys) {
    rows.write()
        .mode(SaveMode.Append)
        .option("compression", codec.name().toLowerCase(Locale.ROOT))
        .partitionBy(keys)
        .parquet(folder.toString());
  }

  /** The writer takes its settings from the session of the rows, which may be the caller's. */
  private static Dataset<Row> inOwnSession(Dataset<Row> rows) {
    String view = "tablewright_" + UUID.randomUUID().toString().replace('-', '_');
    // A plan of its own, as dropping a view drops what is cached for its plan.
    rows.where("true").createOrReplaceTempView(view);
    SparkSession session = Sessions.copyOf(rows.sparkSession());
    SETTINGS.forEach(session.conf()::set);
    try {
      return session.table(view);
    } finally {
      // Not sooner: the copy takes over the views only when it is first used.
      rows.sparkSession().catalog().dropTempView(view);
    }
  }

  private static List<FileStatus> files(Path folder, Storage storage) throws IOException {
    List<FileStatus> files = new ArrayList<>();
    for (FileStatus entry : storage.list(folder)) {
      if (entry.isDirectory()) {
        files.addAll(files(entry.getPath(), storage));
      } else if (!Folder.isHidden(entry.getPath())) {
        files.add(entry);
      }
    }
    return files;
  }
}
