package io.tablewright.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.DuckDb;
import io.tablewright.testing.Run;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** Copying PostgreSQL tables into Delta, comparing them, and extracts, beside Spark scripts. */
final class MigrationBenchmark implements Benchmark {
  private static final String HEAP = "-Xmx1g";
  private static final int LARGE = 5_000_000;

  /** As Tablewright's defaults: so many tables at once, and so many slices of a large one. */
  private static final int TABLES_AT_ONCE = 4;

  private static final int SLICES = 3;

  @Override
  public Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("200-tables", bench -> migrate(bench, 200, 1_000));
    cases.put("5m-rows", bench -> migrate(bench, 1, LARGE));
    cases.put("extracts", MigrationBenchmark::extracts);
    return cases;
  }

  private static void migrate(Bench bench, int tables, int rows) throws Exception {
    String url = JdbcBenchmark.newDatabase();
    Path config = JdbcBenchmark.configure(bench, url);
    try (Connection connection = JdbcBenchmark.connect(url);
        Statement sql = connection.createStatement()) {
      for (int i = 0; i < tables; i++) {
        sql.execute(
            """
            CREATE TABLE t%1$d AS SELECT id::bigint, 'name ' || id AS name, (id %% 1000) AS shop,
              (id %% 99991 / 7.0)::numeric(12, 2) AS amount, id %% 3 = 0 AS active, sqrt(id) AS score,
              DATE '2000-01-01' + id %% 9000 AS day, to_timestamp(id * 97.0) AS seen
            FROM generate_series(1, %2$d) id;
            ALTER TABLE t%1$d ADD PRIMARY KEY (id)
            """
                .formatted(i, rows));
      }
      sql.execute("VACUUM ANALYZE");
      Path lake = bench.folder("lake");
      double ours =
          Bench.seconds(
              3,
              () ->
                  bench
                      .tablewright(
                          HEAP,
                          "convert",
                          "db:*",
                          "--to",
                          "delta:" + bench.scratch("lake") + "/{table}",
                          "--config",
                          config)
                      .ok());
      Path theirs = bench.scratch("spark-lake");
      bench.report(
          "copy",
          ours,
          "Spark",
          Bench.seconds(1, () -> bench.peer(Script.class, "copy", url, tables, rows, theirs)));

      // Each compares the other's copy.
      sql.execute("UPDATE t0 SET amount = amount + 1 WHERE id % 1000 = 0");
      Bench.Action diff =
          () -> {
            Run run =
                bench
                    .tablewright(
                        HEAP,
                        "diff",
                        "db:*",
                        theirs + "/{table}",
                        "--config",
                        config,
                        "--format=json")
                    .exits(1);
            assertThat(run.number("changed")).isEqualTo(rows / 1000);
            assertThat(run.number("unchanged")).isEqualTo((long) tables * rows - rows / 1000);
          };
      Bench.Action join =
          () ->
              assertThat(bench.peer(Script.class, "diff", url, tables, rows, lake).out().strip())
                  .isEqualTo(String.valueOf(rows / 1000));
      bench.report("diff", Bench.seconds(3, diff), "Spark", Bench.seconds(1, join));
    }
  }

  /** 5 million rows of nine mixed columns, as Parquet. */
  static Path rows(Bench bench) throws Exception {
    return bench.input(
        "extract-source",
        folder ->
            DuckDb.execute(
                """
                    COPY (SELECT i AS id, 'name ' || i AS name, (i %% 1000)::INT AS shop,
                      (i %% 99991 / 7)::DECIMAL(12, 2) AS amount, i %% 3 = 0 AS active, sqrt(i) AS score,
                      DATE '2000-01-01' + (i %% 9000)::INT AS day, to_timestamp(i * 97) AS seen,
                      CASE WHEN i %% 5 > 0 THEN 'a note, number ' || i %% 777 END AS note
                    FROM range(%d) t(i)) TO '%s/part-0.parquet'
                    """
                    .formatted(LARGE, folder)));
  }

  private static void extracts(Bench bench) throws Exception {
    Path table = rows(bench);
    Path out = bench.scratch("extracts");
    for (String ending : List.of("csv", "csv.gz", "jsonl")) {
      Path file = out.resolve("rows." + ending);
      Path parts = out.resolve("spark-" + ending);
      double ours =
          Bench.seconds(
              3,
              () ->
                  bench.tablewright(HEAP, "convert", table, "--to", file, "--mode=overwrite").ok());
      bench.report(
          ending,
          ours,
          "Spark",
          Bench.seconds(1, () -> bench.peer(Script.class, ending, table, parts)));
      String reader = ending.equals("jsonl") ? "read_json" : "read_csv";
      String sum =
          "SELECT count(*), sum(hash(id, name, shop, amount, active, score, day, seen::TIMESTAMPTZ, note)) FROM "
              + reader
              + "('%s')";
      assertThat(DuckDb.query(sum.formatted(file)))
          .isEqualTo(DuckDb.query(sum.formatted(parts + "/part-*")));
    }
    Object[] sheet = {
      "convert", table, "--to", out.resolve("rows.xlsx"), "--where", "id < 1000000"
    };
    bench.report(
        "1 million rows as xlsx", Bench.seconds(1, () -> bench.tablewright(HEAP, sheet).ok()));
  }

  /** Its extracts are a file for each core, and are not joined. */
  static final class Script {
    public static void main(String[] args) throws Exception {
      SparkSession spark =
          SparkSession.builder()
              .master("local[*]")
              .config("spark.ui.enabled", false)
              .config("spark.driver.host", "127.0.0.1")
              .config("spark.sql.session.timeZone", "UTC")
              .config("spark.sql.shuffle.partitions", 2)
              .config("spark.databricks.delta.snapshotPartitions", 1)
              .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
              .config(
                  "spark.sql.catalog.spark_catalog",
                  "org.apache.spark.sql.delta.catalog.DeltaCatalog")
              .getOrCreate();
      if (args.length == 3) {
        spark
            .read()
            .parquet(args[1])
            .write()
            .format(args[0].equals("jsonl") ? "json" : "csv")
            .option("header", true)
            .option("compression", args[0].endsWith("gz") ? "gzip" : "none")
            .save(args[2]);
      } else {
        ExecutorService pool = Executors.newFixedThreadPool(TABLES_AT_ONCE);
        List<Callable<Long>> tables = new ArrayList<>();
        IntStream.range(0, Integer.parseInt(args[2]))
            .forEach(i -> tables.add(() -> one(spark, args, "t" + i)));
        long different = 0;
        for (Future<Long> table : pool.invokeAll(tables)) {
          different += table.get();
        }
        System.out.println(different);
        pool.shutdown();
      }
      spark.stop();
    }

    private static long one(SparkSession spark, String[] args, String table) {
      Properties settings = new Properties();
      settings.put("fetchsize", "10000");
      int rows = Integer.parseInt(args[3]);
      Dataset<Row> source =
          rows < LARGE
              ? spark.read().jdbc(args[1], table, settings)
              : spark.read().jdbc(args[1], table, "id", 1, rows, SLICES, settings);
      if (args[0].equals("copy")) {
        source.write().format("delta").save(args[4] + "/" + table);
        return 0;
      }
      String same =
          Stream.of(source.columns())
              .map(name -> "l." + name + " <=> r." + name)
              .collect(joining(" AND "));
      return source
          .as("l")
          .join(
              spark.read().format("delta").load(args[4] + "/" + table).as("r"),
              functions.expr("l.id = r.id"),
              "full")
          .where("NOT (" + same + ")")
          .count();
    }
  }
}
