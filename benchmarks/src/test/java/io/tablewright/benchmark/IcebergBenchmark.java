package io.tablewright.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.DuckDb;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;

/** Iceberg tables that Spark wrote, beside Spark with Iceberg's own runtime. */
final class IcebergBenchmark implements Benchmark {
  private static final int TABLES = 3;
  private static final int SNAPSHOTS = 40;
  private static final int ROWS = 5_000_000;

  @Override
  public Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("appends", bench -> count(bench, "appends"));
    cases.put("deletes", bench -> count(bench, "deletes"));
    cases.put("5m-rows", IcebergBenchmark::copy);
    return cases;
  }

  private static void count(Bench bench, String history) throws Exception {
    Path lake =
        bench.input("iceberg-" + history, folder -> bench.peer(Script.class, folder, history));
    long[] sums = new long[2];
    Bench.Action ours =
        () ->
            sums[0] =
                bench.tablewright("", "count", lake, "--format=json").ok().rows().stream()
                    .mapToLong(row -> row.get("row_count").asLong())
                    .sum();
    Bench.Action theirs =
        () -> sums[1] = Long.parseLong(bench.peer(Script.class, lake, "count").out().strip());
    bench.report(
        "process",
        Bench.seconds(5, ours),
        "Spark's COUNT(*) for each snapshot",
        Bench.seconds(1, theirs));
    assertThat(sums[0]).isEqualTo(sums[1]);
  }

  private static void copy(Bench bench) throws Exception {
    Path rows = MigrationBenchmark.rows(bench);
    Path theirs = bench.scratch("iceberg-spark");
    Bench.Action write =
        () ->
            bench
                .tablewright("", "convert", rows, "--to", "iceberg:" + bench.scratch("iceberg-own"))
                .ok();
    bench.report(
        "write",
        Bench.seconds(3, write),
        "Spark",
        Bench.seconds(1, () -> bench.peer(Script.class, theirs, "write", rows)));
    Bench.Action read =
        () ->
            bench
                .tablewright(
                    "", "convert", theirs.resolve("db/t"), "--to", bench.scratch("iceberg-out"))
                .ok();
    bench.report(
        "to Parquet",
        Bench.seconds(3, read),
        "Spark",
        Bench.seconds(
            1, () -> bench.peer(Script.class, theirs, "read", bench.scratch("spark-out"))));
    String sum =
        "SELECT count(*), sum(hash(id, name, shop, amount, active, score, day, seen, note)) FROM '%s'";
    assertThat(DuckDb.query(sum.formatted(bench.folder("iceberg-out") + "/*.parquet")))
        .isEqualTo(DuckDb.query(sum.formatted(bench.folder("iceberg-own") + "/data/*/*.parquet")))
        .allMatch(totals -> totals.startsWith(ROWS + "|"));
  }

  static final class Script {
    public static void main(String[] args) throws Exception {
      SparkSession spark =
          SparkSession.builder()
              .master("local[*]")
              .config("spark.ui.enabled", false)
              .config("spark.driver.host", "127.0.0.1")
              .config("spark.sql.shuffle.partitions", 2)
              .config("spark.sql.catalog.own", "org.apache.iceberg.spark.SparkCatalog")
              .config("spark.sql.catalog.own.type", "hadoop")
              .config("spark.sql.catalog.own.warehouse", args[0])
              .getOrCreate();
      switch (args[1]) {
        case "appends", "deletes" ->
            IntStream.range(0, TABLES)
                .forEach(table -> history(spark, "own.db.t" + table, args[1].equals("deletes")));
        case "count" ->
            System.out.println(
                IntStream.range(0, TABLES)
                    .mapToLong(table -> count(spark, "own.db.t" + table))
                    .sum());
        case "write" -> spark.read().parquet(args[2]).writeTo("own.db.t").create();
        default -> spark.table("own.db.t").write().mode("overwrite").parquet(args[2]);
      }
      spark.stop();
    }

    /** Every tenth snapshot may delete rows by their positions. */
    private static void history(SparkSession spark, String table, boolean deletes) {
      spark.sql(
          "CREATE TABLE "
              + table
              + " (id bigint) USING iceberg TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')");
      for (int i = 1; i <= SNAPSHOTS; i++) {
        spark.sql(
            deletes && i % 10 == 0
                ? "DELETE FROM " + table + " WHERE id % 97 = " + i
                : "INSERT INTO "
                    + table
                    + " SELECT * FROM range("
                    + 1000 * i
                    + ", "
                    + 1000 * (i + 1)
                    + ", 1, 1)");
      }
    }

    private static long count(SparkSession spark, String table) {
      return spark.sql("SELECT snapshot_id FROM " + table + ".snapshots").collectAsList().stream()
          .mapToLong(
              id ->
                  spark
                      .sql("SELECT COUNT(*) FROM " + table + " VERSION AS OF " + id.getLong(0))
                      .first()
                      .getLong(0))
          .sum();
    }
  }
}
