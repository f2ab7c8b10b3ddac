package io.tablewright.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.core.Tablewright;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** Two tables compared by diff, by a typed full outer join in Spark, and by the same in DuckDB. */
final class DiffBenchmark implements Benchmark {
  private static final long ROWS = 5_000_000;

  /** The values of a row are a function of its number {@code n}. */
  private static final List<String> VALUES =
      List.of(
          "double(pmod(hash(n, %d), 10000000)) / 100",
          "int(pmod(hash(n, %d), 100000))",
          "concat('customer ', pmod(hash(n, %d), 1000000))",
          "cast(pmod(hash(n, %d), 100000000) / 100 AS decimal(12, 2))",
          "date_add(DATE'2015-01-01', pmod(hash(n, %d), 3650))",
          "element_at(array('new', 'paid', 'shipped', 'returned'), 1 + pmod(hash(n, %d), 4))",
          "timestamp_seconds(1500000000 + pmod(hash(n, %d), 200000000))",
          "if(n %% 10 = 0, NULL, hex(xxhash64(n, %d)))",
          "xxhash64(n, %d)");

  private static final List<String> NUMBER_KEY = List.of("n AS k0");

  /** One row in {@code period} differs: most of those changed, and some added or removed. */
  private record Tables(String name, long rows, int columns, List<String> key, int period) {
    List<String> keyNames() {
      return IntStream.range(0, key.size()).mapToObj(i -> "k" + i).toList();
    }

    List<String> valueNames() {
      return IntStream.range(0, columns - key.size()).mapToObj(i -> "v" + i).toList();
    }
  }

  @Override
  public Map<String, Case> cases() {
    Tables few = new Tables("5m", ROWS, 10, NUMBER_KEY, 1000);
    List<String> textKey = List.of("md5(string(n)) AS k0");
    List<String> compositeKey =
        List.of(
            "date_add(DATE'2020-01-01', int(n % 1000)) AS k0",
            "concat('shop ', n div 1000 % 50) AS k1", "n div 50000 AS k2");
    Tables small = new Tables("1k", 1000, 10, NUMBER_KEY, 100);
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("few-changed", bench -> warm(bench, few));
    cases.put("equal", bench -> warm(bench, new Tables("5m", ROWS, 10, NUMBER_KEY, 0)));
    cases.put("all-changed", bench -> warm(bench, new Tables("5m", ROWS, 10, NUMBER_KEY, 1)));
    cases.put("text-key", bench -> warm(bench, new Tables("text", 2_000_000, 10, textKey, 1000)));
    cases.put(
        "composite-key",
        bench -> warm(bench, new Tables("composite", 2_000_000, 10, compositeKey, 1000)));
    cases.put(
        "200-columns", bench -> warm(bench, new Tables("wide", 250_000, 200, NUMBER_KEY, 1000)));
    cases.put("1000-rows", bench -> warm(bench, small));
    cases.put("process", bench -> process(bench, few));
    cases.put(
        "process-all-changed", bench -> process(bench, new Tables("5m", ROWS, 10, NUMBER_KEY, 1)));
    cases.put("process-1000-rows", bench -> process(bench, small));
    cases.put("to-table", bench -> written(bench, few));
    cases.put("50m-rows", bench -> scaling(bench, few));
    return cases;
  }

  private static void warm(Bench bench, Tables tables) throws Exception {
    Path left = left(bench, tables);
    Path right = right(bench, tables);
    String join = join(tables, "parquet.`" + left + "`", "parquet.`" + right + "`");
    String expected = SparkJoin.run(Shell.spark(), join);
    double ours = warmed(() -> assertThat(diff(tables, left, right, Map.of())).isEqualTo(expected));
    bench.report(
        "warm", ours, "Spark join", Bench.seconds(1, () -> SparkJoin.run(Shell.spark(), join)));
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
      String query = join(tables, "'" + left + "/*.parquet'", "'" + right + "/*.parquet'");
      bench.report(
          "warm",
          ours,
          "DuckDB",
          warmed(() -> assertThat(duckDb(duck, query)).isEqualTo(expected)));
    }
  }

  private static void written(Bench bench, Tables tables) throws Exception {
    Path left = left(bench, tables);
    Path right = right(bench, tables);
    String join = join(tables, "parquet.`" + left + "`", "parquet.`" + right + "`");
    String expected = SparkJoin.run(Shell.spark(), join);
    Map<String, String> to =
        Map.of("to", bench.scratch("diff").resolve("out").toString(), "mode", "overwrite");
    double ours = warmed(() -> assertThat(diff(tables, left, right, to)).isEqualTo(expected));
    bench.report(
        "warm, with --to",
        ours,
        "Spark join",
        Bench.seconds(1, () -> SparkJoin.run(Shell.spark(), join)));
  }

  private static void process(Bench bench, Tables tables) throws Exception {
    Path left = left(bench, tables);
    Path right = right(bench, tables);
    String found = command(bench, tables, left, right, "");
    double ours = Bench.seconds(3, () -> command(bench, tables, left, right, ""));
    String join = join(tables, "parquet.`" + left + "`", "parquet.`" + right + "`");
    double theirs =
        Bench.seconds(
            1, () -> assertThat(bench.peer(SparkJoin.class, join).out().strip()).isEqualTo(found));
    bench.report("whole process", ours, "Spark join", theirs);
    String query = join(tables, "'" + left + "/*.parquet'", "'" + right + "/*.parquet'");
    bench.report(
        "whole process",
        ours,
        "DuckDB",
        Bench.seconds(
            3, () -> assertThat(bench.peer(DuckJoin.class, query).out().strip()).isEqualTo(found)));
  }

  private static void scaling(Bench bench, Tables tables) throws Exception {
    Path left = copied(bench, left(bench, tables), 10);
    Path right = copied(bench, right(bench, tables), 10);
    List<String> found = new ArrayList<>();
    double ours = Bench.seconds(3, () -> found.add(command(bench, tables, left, right, "")));
    String query = join(tables, "'" + left + "/*.parquet'", "'" + right + "/*.parquet'");
    bench.report(
        "whole process",
        ours,
        "DuckDB",
        Bench.seconds(
            1,
            () -> assertThat(found).containsOnly(bench.peer(DuckJoin.class, query).out().strip())));
    bench.report(
        "in a 1 GB heap",
        Bench.seconds(
            1,
            () -> assertThat(found).containsOnly(command(bench, tables, left, right, "-Xmx1g"))));
  }

  /** A table's rows several times, under other keys. DuckDB writes them soonest. */
  private static Path copied(Bench bench, Path table, int copies) throws Exception {
    return bench.input(
        table.getFileName() + "-x" + copies,
        folder -> {
          try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
              var statement = duck.createStatement()) {
            for (int i = 0; i < copies; i++) {
              statement.execute(
                  "COPY (SELECT * REPLACE (k0 + %s AS k0) FROM '%s/*.parquet') TO '%s/part-%s.parquet'"
                      .formatted(2 * ROWS * i, table, folder, i));
            }
          }
        });
  }

  private static double warmed(Bench.Action action) throws Exception {
    action.run();
    return Bench.seconds(3, action);
  }

  /** Like the peers, it gives the rows added, removed and changed, and the changes by column. */
  private static String diff(Tables tables, Path left, Path right, Map<String, String> more) {
    Map<String, Object> options = new HashMap<>(more);
    options.putAll(
        Map.of("left", left.toString(), "right", right.toString(), "key", tables.keyNames()));
    Tablewright.Run run = Tablewright.on(Shell.spark()).run("diff", options);
    return Stream.concat(
            Stream.of("added", "removed", "changed").map(run.summary()::get),
            run.rows().collectAsList().stream().map(row -> row.getLong(1)))
        .map(String::valueOf)
        .collect(joining(" "));
  }

  private static String command(
      Bench bench, Tables tables, Path left, Path right, String javaOptions) throws Exception {
    String key = String.join(",", tables.keyNames());
    Run run =
        bench
            .tablewright(javaOptions, "diff", left, right, "--key", key, "--format", "json")
            .exits(1);
    return Stream.concat(
            Stream.of("added", "removed", "changed").map(run::number),
            run.columns("changed").stream())
        .map(String::valueOf)
        .collect(joining(" "));
  }

  /** The peers are spared NULL keys, duplicate keys and samples. */
  private static String join(Tables tables, String left, String right) {
    List<String> differs =
        tables.valueNames().stream()
            .map(name -> "l.%1$s IS DISTINCT FROM r.%1$s".formatted(name))
            .toList();
    String counts =
        Stream.concat(Stream.of(String.join(" OR ", differs)), differs.stream())
            .map(", count_if(l.k0 IS NOT NULL AND r.k0 IS NOT NULL AND (%s))"::formatted)
            .collect(joining());
    String on =
        tables.keyNames().stream().map("l.%1$s = r.%1$s"::formatted).collect(joining(" AND "));
    return "SELECT count_if(l.k0 IS NULL), count_if(r.k0 IS NULL)%s FROM %s l FULL JOIN %s r ON %s"
        .formatted(counts, left, right, on);
  }

  private static String duckDb(Connection duck, String query) throws Exception {
    try (var statement = duck.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      StringJoiner numbers = new StringJoiner(" ");
      row.next();
      for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
        numbers.add(row.getString(i));
      }
      return numbers.toString();
    }
  }

  private static Path left(Bench bench, Tables tables) throws Exception {
    return bench.input("diff-" + tables.name(), folder -> write(tables, "id", "false", folder));
  }

  /** The right table has its rows in another order. */
  private static Path right(Bench bench, Tables tables) throws Exception {
    String n = "(id * 7919 % " + tables.rows() + ")";
    int period = tables.period();
    String moved = period > 1 ? n + " % " + 10 * period + " = 0" : "false";
    String number = "if(%s, %s + %d, %s)".formatted(moved, n, tables.rows(), n);
    String changed = period > 0 ? "n % " + period + " = 0" : "false";
    return bench.input(
        "diff-" + tables.name() + "-" + period, folder -> write(tables, number, changed, folder));
  }

  private static void write(Tables tables, String number, String changed, Path folder) {
    List<String> columns = new ArrayList<>(tables.key());
    for (int i = 0; i < tables.valueNames().size(); i++) {
      String value = VALUES.get(i % VALUES.size()).formatted(i);
      columns.add((i < 2 ? value + " + int(" + changed + ")" : value) + " AS v" + i);
    }
    Shell.spark()
        .range(0, tables.rows(), 1, (int) Math.max(2, tables.rows() / 1_250_000))
        .selectExpr(number + " AS n")
        .selectExpr(columns.toArray(String[]::new))
        .write()
        .mode("overwrite")
        .parquet(folder.toString());
  }

  static final class DuckJoin {
    private DuckJoin() {}

    public static void main(String[] args) throws Exception {
      try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
        System.out.println(duckDb(duck, args[0]));
      }
    }
  }

  /** The Spark script, also as a process of its own. */
  static final class SparkJoin {
    private SparkJoin() {}

    static String run(SparkSession spark, String query) {
      return spark.sql(query).first().mkString(" ");
    }

    public static void main(String[] args) {
      SparkSession spark =
          SparkSession.builder()
              .master("local[*]")
              .config("spark.ui.enabled", false)
              .config("spark.driver.host", "127.0.0.1")
              .config(
                  "spark.sql.shuffle.partitions", 4L * Runtime.getRuntime().availableProcessors())
              .getOrCreate();
      System.out.println(run(spark, args[0]));
      spark.stop();
    }
  }
}
