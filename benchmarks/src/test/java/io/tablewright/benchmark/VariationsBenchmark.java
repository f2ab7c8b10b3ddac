package io.tablewright.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** Each job with an ordinary variation, beside the plain job, as processes. */
final class VariationsBenchmark implements Benchmark {
  private static final int ROWS = 2_000_000;
  private static final int RUNS = 3;
  private static final String FIELD = "deletion vectors and column mapping";

  private static final String SCHEMA =
      """
      {"id": "bigint not null", "customer": "bigint", "amount": "decimal(14,2)", "name": "string(40)"}""";

  @Override
  public Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("diff", VariationsBenchmark::diff);
    cases.put("convert", VariationsBenchmark::convert);
    cases.put("refresh", VariationsBenchmark::refresh);
    cases.put("append", VariationsBenchmark::append);
    return cases;
  }

  private static void diff(Bench bench) throws Exception {
    Path in = input(bench);
    Path out = bench.scratch("variations");
    for (String side : List.of("old", "new")) {
      bench
          .tablewright(
              "", "convert", in.resolve(side), "--to", out.resolve(side), "--partition-by=region")
          .ok();
    }
    double plain = diff(bench, in.resolve("old"), in.resolve("new"));
    bench.report(
        "partitioned", diff(bench, out.resolve("old"), out.resolve("new")), "plain", plain);
    bench.report(
        "--where",
        diff(bench, in.resolve("old"), in.resolve("new"), "--where=amount >= 0"),
        "plain",
        plain);
    bench.report(FIELD, diff(bench, in.resolve("field"), in.resolve("new")), "plain", plain);
  }

  private static double diff(Bench bench, Object... args) throws Exception {
    Object[] command =
        Stream.concat(Stream.of("diff", "--key=id", "--format=json"), Stream.of(args)).toArray();
    return Bench.seconds(
        RUNS,
        () ->
            assertThat(bench.tablewright("", command).exits(1).number("changed"))
                .isEqualTo(ROWS / 1000));
  }

  private static void convert(Bench bench) throws Exception {
    Path in = input(bench);
    double plain = convert(bench, in.resolve("old"));
    bench.report(
        "--schema",
        convert(bench, in.resolve("old"), "--schema", in.resolve("schema.json")),
        "plain",
        plain);
    bench.report(FIELD, convert(bench, in.resolve("field")), "plain", plain);
  }

  private static double convert(Bench bench, Object... args) throws Exception {
    Object[] command =
        Stream.concat(
                Stream.of(
                    "convert",
                    "--to=" + bench.scratch("variations") + "/t",
                    "--mode=overwrite",
                    "--format=json"),
                Stream.of(args))
            .toArray();
    return Bench.seconds(
        RUNS,
        () ->
            assertThat(bench.tablewright("", command).ok().number("rows_published"))
                .isEqualTo(ROWS));
  }

  private static void refresh(Bench bench) throws Exception {
    double plain = refresh(bench, "delta");
    bench.report("--check", refresh(bench, "delta", "--check=amount >= 0"), "plain", plain);
    bench.report(FIELD, refresh(bench, "field"), "plain", plain);
  }

  /** Each run has a copy of its own, as a refresh leaves no deletion vectors. */
  private static double refresh(Bench bench, String table, Object... more) throws Exception {
    Path in = input(bench);
    Path out = bench.scratch("variations");
    Queue<Path> copies = new ArrayDeque<>();
    for (int run = 0; run < RUNS; run++) {
      copies.add(out.resolve("t" + run));
      FileUtils.copyDirectory(in.resolve(table).toFile(), out.resolve("t" + run).toFile());
    }
    return Bench.seconds(
        RUNS,
        () -> {
          Stream<Object> command =
              Stream.of(
                  "refresh",
                  copies.remove(),
                  "--from",
                  in.resolve("new"),
                  "--key=id",
                  "--format=json");
          assertThat(
                  bench
                      .tablewright("", Stream.concat(command, Stream.of(more)).toArray())
                      .ok()
                      .number("changed"))
              .isEqualTo(ROWS / 1000);
        });
  }

  private static void append(Bench bench) throws Exception {
    Path out = bench.scratch("variations");
    Path few = Files.writeString(out.resolve("few.csv"), "id,p\n1,1\n2,1\n3,1\n4,1\n5,1\n");
    Path many =
        Files.writeString(
            out.resolve("many.csv"),
            IntStream.range(0, 4000)
                .mapToObj(i -> i + "," + i + "\n")
                .collect(joining("", "id,p\n", "")));
    List<Double> times = new ArrayList<>();
    for (int version = 0; version <= 30; version++) {
      times.add(append(bench, few, "delta:" + out.resolve("d"), 1));
    }
    double plain = median(times.subList(1, 10).stream());
    bench.report(
        "every tenth Delta commit", median(Stream.of(10, 20, 30).map(times::get)), "plain", plain);
    bench.tablewright("", "convert", many, "--to", out.resolve("p"), "--partition-by=p").ok();
    double listing =
        Bench.seconds(RUNS, () -> bench.tablewright("", "count", out.resolve("p")).ok());
    bench.report(
        "onto 4,000 partitions",
        append(bench, few, out.resolve("p"), RUNS),
        "counting them",
        listing);
  }

  private static double append(Bench bench, Path rows, Object table, int runs) throws Exception {
    return Bench.seconds(
        runs, () -> bench.tablewright("", "convert", rows, "--to", table, "--mode=append").ok());
  }

  private static double median(Stream<Double> times) {
    List<Double> sorted = times.sorted().toList();
    return sorted.get(sorted.size() / 2);
  }

  /**
   * Spark and Delta write the tables. The one with deletion vectors has lost one row in a hundred.
   */
  private static Path input(Bench bench) throws Exception {
    return bench.input(
        "variations",
        folder -> {
          Files.writeString(folder.resolve("schema.json"), SCHEMA);
          SparkSession spark = Shell.spark();
          String rows =
              """
              SELECT id, pmod(hash(id), 50000) customer, cast(pmod(hash(id, 1), 999999) / 100 AS decimal(12,2)) amount,
                concat('name ', hash(id, 2)) name, concat('region', pmod(hash(id, 3), 8)) region,
                date_add(DATE'2020-01-01', pmod(hash(id, 4), 1500)) day, timestamp_seconds(1600000000 + pmod(hash(id, 5), 99999999)) at,
                hash(id, 6) / 7 score, id %% 3 = 0 active, %s note FROM range(0, %d, 1, 4)""";
          Dataset<Row> all = spark.sql(rows.formatted("'none'", ROWS + ROWS / 100));
          String deleted = "id % 101 = 50";
          Dataset<Row> old = all.where("NOT " + deleted);
          old.write().parquet(folder + "/old");
          old.write().format("delta").save(folder + "/delta");
          old.withColumn("note", functions.expr("if(id % 1010 = 0, 'changed', note)"))
              .write()
              .parquet(folder + "/new");
          all.write()
              .format("delta")
              .option("delta.enableDeletionVectors", true)
              .option("delta.columnMapping.mode", "name")
              .save(folder + "/field");
          spark.sql("DELETE FROM delta.`" + folder + "/field` WHERE " + deleted);
        });
  }
}
