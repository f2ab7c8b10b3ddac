package io.tablewright.benchmark;

import static java.util.stream.Collectors.joining;

import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/**
 * The four jobs as a team scripts them for spark-submit. Each prints one number. They are spared
 * rejects, key checks and verifying.
 */
public final class ClusterScripts {
  private ClusterScripts() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    SparkSession spark =
        SparkSession.builder()
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.databricks.delta.snapshotPartitions", 2L)
            .getOrCreate();
    System.out.println(
        switch (args[0]) {
          case "count" -> count(spark, new Path(args[1]));
          case "convert" -> convert(spark, args[1], args[2], args[3]);
          case "diff" -> diff(spark, args[1], args[2]);
          default -> refresh(spark, args[1], args[2], new Path(args[3]));
        });
    spark.stop();
  }

  private static long count(SparkSession spark, Path lake) throws IOException {
    long versions = 0;
    for (FileStatus table : files(spark, lake).listStatus(lake)) {
      String path = table.getPath().toString();
      long latest = DeltaTable.forPath(spark, path).history(1).first().getLong(0);
      for (long version = 0; version <= latest; version++, versions++) {
        spark.read().format("delta").option("versionAsOf", version).load(path).count();
      }
    }
    return versions;
  }

  private static long convert(SparkSession spark, String csv, String columns, String to)
      throws InterruptedException {
    Observation written = new Observation();
    spark
        .read()
        .option("header", true)
        .schema(columns)
        .csv(csv)
        .observe(written, functions.expr("count(1) AS n"))
        .write()
        .parquet(to);
    return (Long) written.getAsJava().get("n");
  }

  private static long diff(SparkSession spark, String left, String right) {
    Dataset<Row> before = spark.read().parquet(left);
    before.createOrReplaceTempView("l");
    spark.read().parquet(right).createOrReplaceTempView("r");
    String differs =
        Stream.of(before.columns())
            .map("NOT l.%1$s <=> r.%1$s"::formatted)
            .collect(joining(" OR "));
    return spark
        .sql(
            "SELECT count_if(l.id = r.id AND (%s)), count_if(l.id IS NULL), count_if(r.id IS NULL) FROM l FULL JOIN r ON l.id = r.id"
                .formatted(differs))
        .first()
        .getLong(0);
  }

  /** Stage, join to compare, and swap the folders, which leaves the old one as a backup. */
  private static long refresh(SparkSession spark, String csv, String columns, Path live)
      throws IOException, InterruptedException {
    FileSystem files = files(spark, live);
    Path staged = live.suffix("_staged");
    convert(spark, csv, columns, staged.toString());
    long changed = diff(spark, live.toString(), staged.toString());
    if (!files.rename(live, live.suffix("_backup")) || !files.rename(staged, live)) {
      throw new IOException(live + " was not replaced");
    }
    return changed;
  }

  private static FileSystem files(SparkSession spark, Path path) throws IOException {
    return path.getFileSystem(spark.sparkContext().hadoopConfiguration());
  }
}
