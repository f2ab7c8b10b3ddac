package io.tablewright.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A profile of every column, beside DuckDB's SUMMARIZE. */
final class DescribeBenchmark implements Benchmark {
  @Override
  public Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("5m-rows", bench -> describe(bench, 5_000_000));
    cases.put("100-rows", bench -> describe(bench, 100));
    return cases;
  }

  private static void describe(Bench bench, int rows) throws Exception {
    ConvertInput input = ConvertInput.mixed(rows);
    Path csv = bench.input(input.name(), input::writeCsv).resolve("data.csv");
    Path parquet = bench.scratch("describe").resolve("t");
    bench
        .tablewright(
            "", "convert", csv, "--schema", csv.resolveSibling("schema.json"), "--to", parquet)
        .ok();
    for (Path table : List.of(csv, parquet)) {
      String kind = table.equals(csv) ? "CSV" : "Parquet";
      String files = table.equals(csv) ? csv.toString() : parquet + "/*.parquet";
      String expected =
          bench
              .tablewright("", "describe", table, "--profile", "--format=json")
              .ok()
              .columns("max")
              .get(3);
      bench.report(
          kind + " profile",
          Bench.seconds(3, () -> bench.tablewright("", "describe", table, "--profile").ok()),
          "DuckDB",
          Bench.seconds(
              3,
              () ->
                  assertThat(Double.valueOf(bench.peer(Summarize.class, files).out()))
                      .isEqualTo(Double.valueOf(expected))));
      bench.report(
          kind + " describe",
          Bench.seconds(3, () -> bench.tablewright("", "describe", table).ok()));
      bench.report(
          kind + " head", Bench.seconds(3, () -> bench.tablewright("", "head", table).ok()));
    }
  }

  /** It prints the greatest salary. */
  static final class Summarize {
    private Summarize() {}

    public static void main(String[] args) throws Exception {
      try (ResultSet columns =
          DriverManager.getConnection("jdbc:duckdb:")
              .createStatement()
              .executeQuery("SUMMARIZE FROM '" + args[0] + "'")) {
        while (columns.next()) {
          System.out.print(
              columns.getString("column_name").equals("salary") ? columns.getString("max") : "");
        }
      }
    }
  }
}
