package io.tablewright.iceberg;

import io.tablewright.testing.Shell;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.Table;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Spark with Iceberg's own runtime, which writes the tables under test and reads ours back. */
final class SparkIceberg {
  /** Its tables t, u and so on lie at ice/t, ice/u below the folder. */
  static SparkSession in(Path folder) {
    SparkSession spark = Shell.spark().newSession();
    spark.conf().set("spark.sql.catalog.own", "org.apache.iceberg.spark.SparkCatalog");
    spark.conf().set("spark.sql.catalog.own.type", "hadoop");
    spark.conf().set("spark.sql.catalog.own.cache-enabled", "false");
    spark.conf().set("spark.sql.catalog.own.warehouse", folder.toString());
    spark.conf().set("spark.sql.shuffle.partitions", "1");
    spark.conf().set("spark.sql.codegen.wholeStage", "false");
    spark.conf().set("spark.sql.adaptive.enabled", "false");
    return spark;
  }

  /** Runs statements, and gives the last one's rows. */
  static List<String> sql(SparkSession spark, String... statements) {
    List<Row> rows = List.of();
    SparkSession.setActiveSession(spark);
    for (String statement : statements) {
      rows = spark.sql(statement).collectAsList();
    }
    return rows.stream().map(row -> row.mkString("|")).sorted().toList();
  }

  static Table table(Path folder) {
    return new HadoopTables(Shell.spark().sparkContext().hadoopConfiguration())
        .load(folder.toString());
  }
}
