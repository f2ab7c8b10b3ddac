package io.tablewright.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.core.cli.Main;
import io.tablewright.testing.DeltaLog;
import io.tablewright.testing.RemoteStorage;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** {@code count} as a whole process, beside a Spark loop and beside merely reading the logs. */
final class CountBenchmark implements Benchmark {
  private static final int LATENCY_MILLIS = 30;

  @Override
  public Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("3x40", CountBenchmark::small);
    cases.put("1000x100", bench -> besideReading(bench, 1000, 100, 2, ""));
    cases.put("10000x100", bench -> besideReading(bench, 10_000, 100, 2, ""));
    cases.put("million-files", bench -> besideReading(bench, 1, 10_000, 101, "-Xmx1g"));
    cases.put("200x50-remote", CountBenchmark::remote);
    return cases;
  }

  private static void small(Bench bench) throws Exception {
    Path lake =
        bench.input(
            "count-3x40",
            folder -> {
              for (int commit = 0; commit < 3 * 40; commit++) {
                Shell.spark()
                    .range(0, 1000 + commit, 1, 1)
                    .write()
                    .format("delta")
                    .mode("append")
                    .save(folder + "/t" + commit % 3);
              }
            });
    List<String> ours = new ArrayList<>();
    double seconds =
        Bench.seconds(
            7, () -> ours.add(bench.tablewright("", "count", lake, "--format=json").ok().out()));
    List<String> counts = new Run(0, ours.get(0), "").columns("row_count");
    double loop =
        Bench.seconds(
            1, () -> assertThat(bench.peer(SparkLoop.class, lake).out().lines()).isEqualTo(counts));
    bench.report("process", seconds, "Spark COUNT(*) loop", loop);
  }

  private static void besideReading(Bench bench, int tables, int versions, int adds, String heap)
      throws Exception {
    Path lake = lake(bench, tables, versions, adds);
    int runs = tables > 1000 ? 1 : 3;
    double reading = Bench.seconds(runs, () -> bench.peer(ReadLogs.class, lake));
    for (String format : tables == 1000 ? List.of("table", "json") : List.of("table")) {
      double ours =
          Bench.seconds(
              runs,
              () -> {
                String out = bench.tablewright(heap, "count", lake, "--format", format).ok().out();
                assertThat(
                        out.replace(",", "")
                            .replace("\"", "")
                            .replace(" ", "")
                            .contains("rows:" + tables * rows(versions, adds)))
                    .isTrue();
              });
      bench.report((format + " output " + heap).strip(), ours, "reading the log files", reading);
    }
  }

  private static void remote(Bench bench) throws Exception {
    Path lake = lake(bench, 200, 50, 2);
    Object[] call = {"count", "remote://" + lake, "--conf", RemoteStorage.SETTING, "--format=json"};
    RemoteStorage.REQUESTS.clear();
    Shell.in(lake).run(call).ok();
    int requests = RemoteStorage.REQUESTS.size();
    Object[] slow =
        Stream.concat(
                Stream.of(call),
                Stream.of("--conf", "spark.hadoop.fs.remote.millis=" + LATENCY_MILLIS))
            .toArray();
    double ours =
        Bench.seconds(
            3,
            () ->
                assertThat(bench.peer(Main.class, slow).number("rows"))
                    .isEqualTo(200 * rows(50, 2)));
    bench.report(
        LATENCY_MILLIS + " ms a request",
        ours,
        requests + " requests in a row (computed)",
        requests * LATENCY_MILLIS / 1000.0);
  }

  /** Each version adds files of 10 rows, and from version 1 on removes one. */
  private static long rows(int versions, int adds) {
    return 10L * ((long) versions * adds - (versions - 1));
  }

  private static Path lake(Bench bench, int tables, int versions, int adds) throws Exception {
    String stats =
        """
        ,"stats":"{\\"numRecords\\":10,\\"minValues\\":{\\"id\\":1,\\"name\\":\\"Aaron\\",\\"day\\":\\"2024-01-01\\"},\
        \\"maxValues\\":{\\"id\\":999,\\"name\\":\\"Zoe\\",\\"day\\":\\"2024-12-31\\"},\
        \\"nullCount\\":{\\"id\\":0,\\"name\\":0,\\"day\\":0}}\"""";
    String info =
        """
        {"commitInfo":{"timestamp":1714528800000,"operation":"MERGE","operationParameters":{"predicate":"[]"},\
        "readVersion":1,"isolationLevel":"Serializable","isBlindAppend":false,"operationMetrics":{"numFiles":"2",\
        "numOutputRows":"20","numOutputBytes":"1500"},"engineInfo":"Apache-Spark/3.5.1 Delta-Lake/3.2.0"}}""";
    return bench.input(
        "count-logs-" + tables + "x" + versions,
        folder -> {
          for (int table = 0; table < tables; table++) {
            DeltaLog log = new DeltaLog(folder.resolve("db" + table % 20 + "/t" + table));
            String last = null;
            for (int version = 0; version < versions; version++) {
              List<String> actions = new ArrayList<>(List.of(info));
              actions.add(
                  last == null
                      ? DeltaLog.PROTOCOL + "\n" + DeltaLog.metadata("id" + table, "")
                      : DeltaLog.remove(last, ""));
              for (int file = 0; file < adds; file++) {
                last = "day=2024-05-01/part-00000-" + UUID.randomUUID() + "-c000.snappy.parquet";
                actions.add(DeltaLog.add(last, stats));
              }
              log.commit(actions.toArray(String[]::new));
            }
          }
        });
  }

  static SparkSession.Builder withDelta() {
    return SparkSession.builder()
        .master("local[*]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
        .config(
            "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
        // Delta's 50 would cost as many tasks for each version.
        .config("spark.databricks.delta.snapshotPartitions", 1);
  }

  /**
   * The script that count replaces, in its best form: Delta answers a bare COUNT(*) from the log.
   */
  static final class SparkLoop {
    public static void main(String[] args) throws IOException {
      SparkSession spark = withDelta().getOrCreate();
      try (Stream<Path> tables = Files.list(Path.of(args[0]))) {
        for (Path table : tables.sorted().toList()) {
          String name = "delta.`" + table + "`";
          for (Row commit :
              spark.sql("DESCRIBE HISTORY " + name).orderBy("version").collectAsList()) {
            System.out.println(
                spark
                    .sql("SELECT COUNT(*) FROM " + name + " VERSION AS OF " + commit.get(0))
                    .first()
                    .get(0));
          }
        }
      }
      System.exit(0);
    }
  }

  /** The floor: finds the log files and reads their bytes, on one thread. */
  static final class ReadLogs {
    public static void main(String[] args) throws IOException {
      long bytes = 0;
      try (Stream<Path> files = Files.walk(Path.of(args[0]))) {
        for (Path file :
            (Iterable<Path>) files.filter(path -> path.toString().endsWith(".json"))::iterator) {
          bytes += Files.readAllBytes(file).length;
        }
      }
      System.out.println(bytes);
    }
  }
}
