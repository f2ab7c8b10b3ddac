package io.tablewright.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablewright.core.Tablewright;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A table refreshed from CSV, beside the same steps scripted in Spark. */
final class RefreshBenchmark implements Benchmark {
  private static final int ROWS = 5_000_000;

  /** One row in so many differs between the two loads. */
  static final int PERIOD = 1000;

  private static final String TABLE = "refresh_benchmark";
  private static final String HIVE = "STORED AS PARQUET";
  static final String COLUMNS =
      ConvertInput.mixed(0).fields().stream()
          .map(field -> field.name() + " " + field.type().replace("string(", "varchar("))
          .collect(joining(", "));

  /** Loads a file into the table, and returns the numbers of its summary. */
  private interface Refresh {
    Function<String, Number> run(Path csv) throws Exception;
  }

  /** Does the same by script, and returns how many rows changed. */
  private interface Peer {
    long run(Path csv) throws Exception;
  }

  @Override
  public Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("hive", bench -> warm(bench, ROWS, HIVE));
    cases.put("hive-process", bench -> process(bench, ROWS));
    cases.put("hive-1000-rows", bench -> warm(bench, 1000, HIVE));
    cases.put("delta", bench -> warm(bench, ROWS, "USING delta"));
    cases.put("delta-process", bench -> atPath(bench, ROWS));
    cases.put("delta-process-1000-rows", bench -> atPath(bench, 1000));
    return cases;
  }

  private static void warm(Bench bench, int rows, String format) throws Exception {
    SparkSession spark = Shell.spark();
    spark.sql("DROP TABLE IF EXISTS " + TABLE);
    spark.sql(definition(bench, format));
    Refresh ours =
        csv -> {
          Tablewright.Run run =
              Tablewright.on(spark)
                  .run(
                      "refresh",
                      Map.of("table", "hive:" + TABLE, "from", csv.toString(), "key", "id"));
          assertThat(run.message()).isEmpty();
          return run.summary()::get;
        };
    Peer script = csv -> Script.run(spark, TABLE, bench.folder("refresh") + "/t", csv.toString());
    // Only for the JIT compiler, which the first refresh warms for the other side.
    script.run(input(bench, rows).resolve("old.csv"));
    compare(bench, "warm", rows, ours, script);
  }

  private static void process(Bench bench, int rows) throws Exception {
    bench.tablewright("", "sql", "DROP TABLE IF EXISTS " + TABLE, definition(bench, HIVE)).ok();
    processes(bench, rows, "hive:" + TABLE, TABLE);
  }

  private static void atPath(Bench bench, int rows) throws Exception {
    String folder = bench.scratch("refresh") + "/t";
    String name = "delta.`" + folder + "`";
    bench.tablewright("", "sql", "CREATE TABLE %s (%s) USING delta".formatted(name, COLUMNS)).ok();
    processes(bench, rows, folder, name);
  }

  private static void processes(Bench bench, int rows, String reference, String inSql)
      throws Exception {
    Refresh ours =
        csv -> {
          Run run =
              bench.tablewright(
                  "", "refresh", reference, "--from", csv, "--key=id", "--format=json");
          JsonNode summary = run.ok().json().get("summary");
          return name -> summary.get(name).numberValue();
        };
    compare(
        bench,
        "whole process",
        rows,
        ours,
        csv ->
            Long.parseLong(
                bench
                    .peer(Script.class, inSql, bench.folder("refresh") + "/t", csv)
                    .out()
                    .strip()));
  }

  private static String definition(Bench bench, String format) throws IOException {
    return "CREATE TABLE %s (%s) %s LOCATION '%s/t'"
        .formatted(TABLE, COLUMNS, format, bench.scratch("refresh"));
  }

  /** Each side replaces what the other loaded, so the rows it finds changed check the other's. */
  private static void compare(Bench bench, String how, int rows, Refresh ours, Peer peer)
      throws Exception {
    Path input = input(bench, rows);
    ours.run(input.resolve("new.csv"));
    double theirs =
        Bench.seconds(
            1, () -> assertThat(peer.run(input.resolve("old.csv"))).isEqualTo(rows / PERIOD));
    AtomicReference<Function<String, Number>> summary = new AtomicReference<>();
    Iterator<String> loads = List.of("new.csv", "old.csv", "new.csv").iterator();
    double seconds = Bench.seconds(3, () -> summary.set(ours.run(input.resolve(loads.next()))));
    assertThat(Stream.of("changed", "unchanged").map(summary.get()).map(Number::intValue))
        .containsExactly(rows / PERIOD, rows - rows / PERIOD);
    bench.report(how, seconds, "Spark script", theirs);
    bench.report(
        how + ", backup and exchange alone", summary.get().apply("exchange_seconds").doubleValue());
  }

  static Path input(Bench bench, int rows) throws Exception {
    return bench.input("refresh-" + rows, folder -> generate(folder, rows));
  }

  private static void generate(Path folder, int rows) throws IOException {
    try (PrintWriter old = new PrintWriter(Files.newBufferedWriter(folder.resolve("old.csv")));
        PrintWriter fresh = new PrintWriter(Files.newBufferedWriter(folder.resolve("new.csv")))) {
      ConvertInput.mixed(rows)
          .generate(
              folder,
              values -> {
                String line = values.stream().map(String::valueOf).collect(joining(","));
                old.println(line);
                fresh.println(
                    values.get(0) instanceof Integer id && id % PERIOD == 0 ? line + "!" : line);
              });
    }
  }

  /** Copy, stage, join to compare, overwrite. It is spared rejects, key checks and verifying. */
  static final class Script {
    private Script() {}

    static long run(SparkSession spark, String table, String folder, String csv)
        throws IOException {
      var live = new org.apache.hadoop.fs.Path(folder);
      Configuration conf = spark.sparkContext().hadoopConfiguration();
      FileSystem files = live.getFileSystem(conf);
      files.delete(live.suffix("_backup"), true);
      FileUtil.copy(files, live, files, live.suffix("_backup"), false, conf);
      spark
          .read()
          .option("header", true)
          .schema(COLUMNS.replaceAll("varchar\\(\\d+\\)", "string"))
          .csv(csv)
          .write()
          .mode("overwrite")
          .parquet(live + "_staged");
      if (table.equals(TABLE)) {
        spark.catalog().refreshTable(table);
      }
      String differs =
          Stream.of(spark.table(table).columns())
              .map("NOT l.%1$s <=> s.%1$s"::formatted)
              .collect(joining(" OR "));
      spark.read().parquet(live + "_staged").createOrReplaceTempView("staged");
      Row counts =
          spark
              .sql(
                  "SELECT count_if(l.id = s.id AND (%s)), count_if(l.id IS NULL), count_if(s.id IS NULL) FROM %s l FULL JOIN staged s ON l.id = s.id"
                      .formatted(differs, table))
              .first();
      spark.sql("INSERT OVERWRITE " + table + " SELECT * FROM staged");
      return counts.getLong(0);
    }

    public static void main(String[] args) throws IOException {
      SparkSession.Builder session =
          SparkSession.builder()
              .master("local[*]")
              .config("spark.ui.enabled", false)
              .config("spark.driver.host", "127.0.0.1")
              .config(
                  "spark.sql.shuffle.partitions", 4L * Runtime.getRuntime().availableProcessors())
              .config(
                  "spark.hadoop.javax.jdo.option.ConnectionURL",
                  "jdbc:derby:;databaseName=.tablewright/metastore");
      if (args[0].startsWith("delta.")) {
        session
            .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
            .config(
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog")
            .config("spark.databricks.delta.snapshotPartitions", 1);
      } else {
        session.enableHiveSupport();
      }
      SparkSession spark = session.getOrCreate();
      System.out.println(run(spark, args[0], args[1], args[2]));
      spark.stop();
    }
  }
}
