package io.tablewright.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.e2e.refresh.Servers;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** {@code count 'hive:*'} on a metastore that this JVM serves over Thrift, beside a Spark loop. */
final class MetastoreBenchmark implements Benchmark {
  private static final int TABLES = 1000;
  private static final int PARTITIONS = 5;

  @Override
  public Map<String, Case> cases() {
    return Map.of("1000-tables", MetastoreBenchmark::count);
  }

  private static void count(Bench bench) throws Exception {
    long rows = createTables(bench.scratch("metastore"));
    try (Servers servers = new Servers()) {
      String uri = servers.metastore();
      Bench.Action count =
          () -> {
            Run run =
                bench
                    .tablewright(
                        "",
                        "count",
                        "hive:*",
                        "--format=json",
                        "--conf",
                        "spark.hadoop.hive.metastore.uris=" + uri)
                    .ok();
            assertThat(run.number("tables")).isEqualTo(TABLES);
            assertThat(run.number("rows")).isEqualTo(rows);
          };
      // A metastore has been running for a while.
      count.run();
      count.run();
      bench.report(
          "process",
          Bench.seconds(3, count),
          "Spark COUNT(*) loop",
          Bench.seconds(
              1,
              () ->
                  assertThat(bench.peer(SparkLoop.class, uri).out().strip()).isEqualTo("" + rows)));
    }
  }

  /** Of twenty tables, one is Delta, two are ORC, two are Spark's own and two have partitions. */
  static long createTables(Path lake) throws Exception {
    SparkSession spark = Shell.spark();
    for (String format : new String[] {"parquet", "orc", "delta"}) {
      spark
          .range(0, 1000, 1, 2)
          .selectExpr("id", "string(id) AS name")
          .write()
          .format(format)
          .save(lake.resolve(format).toString());
    }
    long rows = 0;
    for (int table = 0; table < TABLES; table++) {
      int kind = table % 20;
      String name = "db" + table / 100 + ".t" + table;
      Path folder = lake.resolve(name);
      boolean isPartitioned = kind == 5 || kind == 6;
      String format = kind == 0 ? "delta" : kind <= 2 ? "orc" : "parquet";
      for (int part = 0; part < (isPartitioned ? PARTITIONS : 1); part++, rows += 1000) {
        PathUtils.copyDirectory(
            lake.resolve(format),
            Files.createDirectories(isPartitioned ? folder.resolve("day=" + part) : folder));
      }
      String definition =
          kind == 0 || kind == 3 || kind == 4
              ? "USING " + format
              : "(id BIGINT, name STRING) "
                  + (isPartitioned ? "PARTITIONED BY (day INT) " : "")
                  + "STORED AS "
                  + format;
      if (table % 100 == 0) {
        spark.sql("CREATE DATABASE db" + table / 100);
      }
      spark.sql("CREATE TABLE %s %s LOCATION '%s'".formatted(name, definition, folder));
      if (isPartitioned) {
        spark.sql("MSCK REPAIR TABLE " + name);
      }
    }
    return rows;
  }

  /** Prints the rows of all tables together. */
  static final class SparkLoop {
    private SparkLoop() {}

    public static void main(String[] args) {
      SparkSession spark =
          CountBenchmark.withDelta()
              .config("spark.hadoop.hive.metastore.uris", args[0])
              .enableHiveSupport()
              .getOrCreate();
      long rows = 0;
      for (Row database : spark.sql("SHOW DATABASES").collectAsList()) {
        for (Row table : spark.sql("SHOW TABLES IN " + database.get(0)).collectAsList()) {
          rows +=
              spark
                  .sql("SELECT COUNT(*) FROM " + table.get(0) + "." + table.get(1))
                  .first()
                  .getLong(0);
        }
      }
      System.out.println(rows);
      System.exit(0);
    }
  }
}
