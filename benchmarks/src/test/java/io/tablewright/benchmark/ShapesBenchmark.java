package io.tablewright.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.core.cli.Main;
import io.tablewright.testing.DuckDb;
import io.tablewright.testing.Lake;
import io.tablewright.testing.RemoteStorage;
import io.tablewright.testing.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Convert and diff beside DuckDB, as processes, on tables of other shapes, which DuckDB writes. */
final class ShapesBenchmark implements Benchmark {
  /**
   * Each is a query of the row's number {@code i}, with the key {@code id} and a number {@code x}.
   */
  private static final String EXPORT =
      """
      SELECT md5(i::TEXT)::UUID::TEXT id, (hash(i) % 1e15::BIGINT)::DOUBLE / 7e11 x, i * 7919 + 1000000000000000000 serial,
        ((hash(i, 1) % 1e15::BIGINT)::DECIMAL(20, 0) * 0.000001)::DECIMAL(28, 8) amount,
        if(hash(i, 2) % 10 < 6, NULL, hash(i, 3) % 100)::INT sparse,
        make_timestamp(1600000000000000 + (hash(i, 4) % 1e14::BIGINT)::BIGINT) seen,
        DATE '2020-01-13' + (i % 2000)::INT due, 'Müller ' || i % 5000 || ', Köln' customer
      FROM range(3000000) r(i)""";

  private static final String EXPORT_TYPES =
      """
      {"id": "string", "x": "double", "serial": "bigint", "amount": "decimal(28,8)", "sparse": "int",
       "seen": "timestamp", "due": "date", "customer": "string"}""";
  private static final String NESTED =
      "SELECT i id, i x, [i, i + 1, i % 7] l, {a: i % 100, b: 'v' || i % 1000, c: [i::TEXT]} s, map(['k', 'j'], [i, 2 * i]) m FROM range(2000000) r(i)";
  private static final String LONG =
      "SELECT i id, i x, repeat(md5(i::TEXT) || ' lorem ipsum ', 100) body FROM range(100000) r(i)";
  private static final String WIDE =
      IntStream.range(0, 498)
          .mapToObj(
              column ->
                  ", (hash(i, %1$d) %% 99999)::%2$s c%1$d"
                      .formatted(column, column % 2 == 0 ? "INT" : "TEXT"))
          .collect(joining("", "SELECT i id, i x", " FROM range(100000) r(i)"));
  private static final String SKEWED =
      "SELECT if(i % 2 = 0, 0, i) id, i x, 'v' || i s FROM range(4000000) r(i)";
  private static final String SMALL =
      "SELECT i id, i x, 'v' || i s, i // 200 p FROM range(600000) r(i)";

  @Override
  public Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("quoted-csv", bench -> csv(bench, "data.csv", "FORCE_QUOTE *"));
    cases.put("gzip", bench -> csv(bench, "data.csv.gz", "COMPRESSION gzip"));
    cases.put("partitioned", ShapesBenchmark::partitioned);
    cases.put("text-key", bench -> parquet(bench, "export", EXPORT));
    cases.put("nested", bench -> parquet(bench, "nested", NESTED));
    cases.put("long-text", bench -> parquet(bench, "long", LONG));
    cases.put("wide", bench -> parquet(bench, "wide", WIDE));
    cases.put("skewed", bench -> diff(bench, tables(bench, "skewed", SKEWED)));
    cases.put("small-files", bench -> parquet(bench, "small", SMALL));
    cases.put("remote", ShapesBenchmark::remote);
    return cases;
  }

  private static void csv(Bench bench, String name, String setting) throws Exception {
    Path in =
        bench.input(
            "shapes-" + name,
            folder -> {
              Files.writeString(folder.resolve("schema.json"), EXPORT_TYPES);
              DuckDb.execute(
                  "COPY (%s) TO '%s/%s' (DATEFORMAT '%%d.%%m.%%Y', %s)"
                      .formatted(EXPORT, folder, name, setting));
            });
    String read =
        "read_csv('%s/%s', header = true, auto_detect = false, dateformat = '%%d.%%m.%%Y', columns = %s)"
            .formatted(in, name, EXPORT_TYPES.replace('"', '\''));
    convert(
        bench, read, "PER_THREAD_OUTPUT", in.resolve(name), "--schema", in.resolve("schema.json"));
  }

  private static void partitioned(Bench bench) throws Exception {
    Path left = tables(bench, "export", EXPORT).resolve("left");
    convert(bench, files(left), "PARTITION_BY sparse", left, "--partition-by=sparse");
  }

  private static void parquet(Bench bench, String name, String query) throws Exception {
    Path in = tables(bench, name, query);
    convert(bench, files(in.resolve("left")), "PER_THREAD_OUTPUT", in.resolve("left"));
    diff(bench, in);
  }

  private static void convert(Bench bench, String read, String layout, Object... args)
      throws Exception {
    Path out = bench.scratch("shapes");
    Object[] command = Lake.with(args, "convert", "--to", out.resolve("ours"), "--mode=overwrite");
    String copy =
        "COPY (FROM %s) TO '%s/duck' (FORMAT parquet, OVERWRITE, %s)".formatted(read, out, layout);
    bench.report(
        "convert",
        Bench.seconds(3, () -> bench.tablewright("", command).ok()),
        "DuckDB",
        Bench.seconds(3, () -> bench.peer(Copy.class, copy)));
    String digest = "SELECT count(*), sum(hash(COLUMNS(*))) FROM ";
    assertThat(DuckDb.query(digest + files(out.resolve("ours"))))
        .isEqualTo(DuckDb.query(digest + files(out.resolve("duck"))));
  }

  /** A join is no answer where keys repeat, so there DuckDB only counts the rows that went. */
  private static void diff(Bench bench, Path in) throws Exception {
    String left = files(in.resolve("left"));
    String right = files(in.resolve("right"));
    String query =
        in.endsWith("shapes-skewed")
            ? "SELECT count(*) FROM (FROM %s EXCEPT ALL FROM %s)".formatted(left, right)
            : "SELECT count_if(one IS DISTINCT FROM other) FROM %s one FULL JOIN %s other ON one.id = other.id"
                .formatted(left, right);
    String[] found = new String[1];
    double ours =
        Bench.seconds(
            3,
            () -> {
              Run run =
                  bench
                      .tablewright(
                          "",
                          "diff",
                          in.resolve("left"),
                          in.resolve("right"),
                          "--key=id",
                          "--format=json")
                      .exits(1);
              found[0] = String.valueOf(run.number("changed") + run.number("removed"));
            });
    bench.report(
        "diff",
        ours,
        "DuckDB",
        Bench.seconds(
            3,
            () ->
                assertThat(bench.peer(DiffBenchmark.DuckJoin.class, query).out().strip())
                    .isEqualTo(found[0])));
  }

  /** The small files again, where each list, status and open takes 30 ms. */
  private static void remote(Bench bench) throws Exception {
    String left = "remote://" + tables(bench, "small", SMALL).resolve("left");
    for (List<String> command :
        List.of(
            List.of("count", left),
            List.of("check", left, "--key=id"),
            List.of("convert", left, "--to=" + bench.scratch("shapes") + "/t", "--mode=overwrite"),
            List.of(
                "diff",
                left,
                left.replaceFirst("left$", "right"),
                "--key=id",
                "--expect-changed=x"))) {
      double[] seconds = new double[2];
      for (int slow = 0; slow < 2; slow++) {
        Object[] call =
            Lake.with(
                new Object[] {
                  "--conf",
                  RemoteStorage.SETTING,
                  "--conf=spark.hadoop.fs.remote.millis=" + 30 * slow
                },
                command.toArray());
        seconds[slow] = Bench.seconds(1, () -> bench.peer(Main.class, call));
      }
      bench.report(command.get(0), seconds[1], "itself without the delay", seconds[0]);
    }
  }

  /** Two tables, between which {@code x} differs in one row of a thousand. */
  private static Path tables(Bench bench, String name, String query) throws Exception {
    String copy =
        "COPY (SELECT * REPLACE (x + (hash(x) %% 1000 = %d)::INT AS x) FROM (%s)) TO '%s' (FORMAT parquet, %s)";
    String layout = query.equals(SMALL) ? "PARTITION_BY p" : "PER_THREAD_OUTPUT";
    return bench.input(
        "shapes-" + name,
        folder -> {
          DuckDb.execute(copy.formatted(1000, query, folder.resolve("left"), layout));
          DuckDb.execute(copy.formatted(0, query, folder.resolve("right"), layout));
        });
  }

  private static String files(Path table) {
    return "'" + table + "/**/*.parquet'";
  }

  static final class Copy {
    private Copy() {}

    public static void main(String[] args) {
      DuckDb.execute(args[0]);
    }
  }
}
