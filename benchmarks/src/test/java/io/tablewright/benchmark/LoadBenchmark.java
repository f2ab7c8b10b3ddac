package io.tablewright.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;

/** Nights of a feed: by load, and by Spark's file stream and Delta's MERGE. */
final class LoadBenchmark implements Benchmark {
  private static final int ROWS = 5_000_000;

  @Override
  public Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("1000-files", bench -> newFiles(bench, 1000, ROWS));
    cases.put("1-file", bench -> newFiles(bench, 1, 1000));
    cases.put("upsert", LoadBenchmark::upsert);
    cases.put("100000-files", LoadBenchmark::manyLoaded);
    return cases;
  }

  private static Path landing(Bench bench, int files, int rows) throws Exception {
    return bench.input(
        "landing-" + files + "-" + rows,
        folder -> {
          Path in = Files.createDirectory(folder.resolve("in"));
          List<String> lines = new ArrayList<>();
          int[] written = {0};
          ConvertInput.mixed(rows)
              .generate(
                  folder,
                  values -> {
                    lines.add(values.stream().map(String::valueOf).collect(joining(",")));
                    if (lines.size() > rows / files) {
                      write(in.resolve("day" + written[0]++ + ".csv"), lines);
                      lines.subList(1, lines.size()).clear();
                    }
                  });
          // The files have to be at rest.
          Thread.sleep(2000);
        });
  }

  private static void write(Path file, List<String> lines) {
    try {
      Files.write(file, lines);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Run load(Bench bench, Path input, Path source, Path table, Object... more)
      throws Exception {
    return bench
        .tablewright(
            "",
            Lake.with(
                more,
                "load",
                source,
                "--to",
                table,
                "--schema",
                input.resolve("schema.json"),
                "--format=json"))
        .ok();
  }

  private static void newFiles(Bench bench, int files, int rows) throws Exception {
    Path input = landing(bench, files, rows);
    Path in = input.resolve("in");
    Path out = bench.scratch("load");
    Iterator<Path> tables = Stream.of("a", "b", "c").map(out::resolve).iterator();
    double ours = Bench.seconds(3, () -> load(bench, input, in, tables.next()));
    bench.report(
        "new table",
        ours,
        "Spark's file stream",
        Bench.seconds(1, () -> bench.peer(Peer.class, input, in, out.resolve("peer"))));
    assertThat(digest(out.resolve("a"))).isEqualTo(digest(out.resolve("peer")));
    bench.report(
        "nothing new",
        Bench.seconds(
            3,
            () ->
                assertThat(load(bench, input, in, out.resolve("a")).number("files_skipped"))
                    .isEqualTo(files)),
        "Spark's file stream",
        Bench.seconds(1, () -> bench.peer(Peer.class, input, in, out.resolve("peer"))));
  }

  /** Every hundredth row changes, so that each of the table's files holds some. */
  private static void upsert(Bench bench) throws Exception {
    Path input = landing(bench, 1000, ROWS);
    Path out = bench.scratch("load");
    List<String> changed = new ArrayList<>();
    for (int day = 0; day < 1000; day++) {
      List<String> lines = Files.readAllLines(input.resolve("in/day" + day + ".csv"));
      for (int line = day == 0 ? 0 : 100; line < lines.size(); line += 100) {
        changed.add(lines.get(line).replace("Employee", "Manager"));
      }
    }
    Path file = Files.write(out.resolve("changed.csv"), changed);
    bench.report(
        "first night",
        Bench.seconds(
            1, () -> load(bench, input, input.resolve("in"), out.resolve("peer"), "--key=id")));
    for (String copy : List.of("a", "b", "c")) {
      PathUtils.copyDirectory(out.resolve("peer"), Files.createDirectory(out.resolve(copy)));
    }
    Iterator<Path> tables = Stream.of("a", "b", "c").map(out::resolve).iterator();
    bench.report(
        "50,000 changed rows",
        Bench.seconds(
            3,
            () ->
                assertThat(load(bench, input, file, tables.next(), "--key=id").number("updated"))
                    .isEqualTo(50_000)),
        "Delta's MERGE",
        Bench.seconds(1, () -> bench.peer(Peer.class, input, file, out.resolve("peer"))));
    assertThat(digest(out.resolve("a"))).isEqualTo(digest(out.resolve("peer")));
  }

  private static void manyLoaded(Bench bench) throws Exception {
    Path input = landing(bench, 100_000, 100_000);
    Path out = bench.scratch("load");
    bench.report(
        "first night",
        Bench.seconds(1, () -> load(bench, input, input.resolve("in"), out.resolve("t"))));
    Path more = landing(bench, 10, 100).resolve("in");
    bench.report(
        "10 new files",
        Bench.seconds(
            1,
            () ->
                assertThat(
                        bench
                            .tablewright(
                                "",
                                "load",
                                input.resolve("in"),
                                more,
                                "--to",
                                out.resolve("t"),
                                "--format=json")
                            .ok()
                            .number("files_loaded"))
                    .isEqualTo(10)));
  }

  private static List<String> digest(Path table) {
    return Lake.sql("SELECT count(*), sum(hash(*)) FROM delta.`" + table + "`");
  }

  /** It streams a folder into a table, and merges a file into it. */
  static final class Peer {
    private Peer() {}

    public static void main(String[] args) throws Exception {
      SparkSession spark =
          SparkSession.builder()
              .master("local[*]")
              .config("spark.ui.enabled", false)
              .config("spark.driver.host", "127.0.0.1")
              .config("spark.sql.session.timeZone", "UTC")
              .config(
                  "spark.sql.shuffle.partitions", 4L * Runtime.getRuntime().availableProcessors())
              .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
              .config(
                  "spark.sql.catalog.spark_catalog",
                  "org.apache.spark.sql.delta.catalog.DeltaCatalog")
              .config("spark.databricks.delta.snapshotPartitions", 1)
              .getOrCreate();
      String schema =
          ConvertPeers.types(Path.of(args[0])).entrySet().stream()
              .map(column -> column.getKey() + " " + column.getValue())
              .collect(joining(","));
      Map<String, String> csv = Map.of("header", "true", "timestampFormat", "yyyy-MM-dd HH:mm:ss");
      if (Files.isDirectory(Path.of(args[1]))) {
        spark
            .readStream()
            .schema(schema)
            .options(csv)
            .csv(args[1])
            .writeStream()
            .format("delta")
            .trigger(Trigger.AvailableNow())
            .option("checkpointLocation", args[2] + ".checkpoint")
            .start(args[2])
            .awaitTermination();
      } else {
        spark.read().schema(schema).options(csv).csv(args[1]).createOrReplaceTempView("s");
        spark.sql(
            "MERGE INTO delta.`"
                + args[2]
                + "` t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
      }
      System.exit(0);
    }
  }
}
