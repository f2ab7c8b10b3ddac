package io.tablewright.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Twenty rules on one table: by check, and as one aggregation in Spark and in DuckDB. */
final class CheckBenchmark implements Benchmark {
  private static final String CONTRACT =
      """
      schema:
        - name: orders
          properties:
            - {name: id, required: true, unique: %s}
            - {name: customer, required: true, logicalTypeOptions: {minLength: 10, maxLength: 20, pattern: '^customer [0-9]+$'}}
            - {name: price, logicalTypeOptions: {minimum: 0, maximum: 99000}}
            - {name: quantity, logicalTypeOptions: {minimum: 1, maximum: 100000}}
            - {name: amount, required: true, logicalTypeOptions: {minimum: 0, maximum: 999000}}
            - {name: day, required: true, logicalTypeOptions: {minimum: 2015-01-01, maximum: 2024-12-01}}
            - name: state
              quality: [{metric: invalidValues, arguments: {validValues: [new, paid, shipped]}, mustBe: 0}]
            - name: token
              logicalTypeOptions: {maxLength: 16}
              quality: [{metric: nullValues, mustBe: 0}]
          quality: [{metric: rowCount, mustBeGreaterThan: 0}]
      """;

  /** The contract's rules for single rows, in its order. */
  private static final List<String> CONDITIONS =
      List.of(
          "customer IS NOT NULL",
          "length(customer) >= 10",
          "length(customer) <= 20",
          "regexp_like(customer, '^customer [0-9]+$')",
          "price >= 0",
          "price <= 99000",
          "quantity >= 1",
          "quantity <= 100000",
          "amount IS NOT NULL",
          "amount >= 0",
          "amount <= 999000",
          "day IS NOT NULL",
          "day >= DATE '2015-01-01'",
          "day <= DATE '2024-12-01'",
          "state IN ('new', 'paid', 'shipped')",
          "coalesce(length(token), 0) <= 16",
          "token IS NOT NULL");

  @Override
  public Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("contract", bench -> contract(bench, 5_000_000, true));
    cases.put("without-unique", bench -> contract(bench, 5_000_000, false));
    cases.put("conditions", CheckBenchmark::conditions);
    cases.put("1000-rows", bench -> contract(bench, 1000, true));
    cases.put("50m-rows", bench -> contract(bench, 50_000_000, true));
    return cases;
  }

  private static void contract(Bench bench, long rows, boolean isUnique) throws Exception {
    Path contract = bench.scratch("check").resolve("contract.yaml");
    Files.writeString(contract, CONTRACT.formatted(isUnique));
    List<String> measures = new ArrayList<>(List.of(failing("id IS NOT NULL")));
    if (isUnique) {
      measures.add("count(id) - count(DISTINCT id)");
    }
    CONDITIONS.forEach(condition -> measures.add(failing(condition)));
    measures.add("count(*)");
    compare(bench, rows, measures, "--contract", contract);
  }

  private static void conditions(Bench bench) throws Exception {
    compare(
        bench,
        5_000_000,
        CONDITIONS.stream().map(CheckBenchmark::failing).toList(),
        CONDITIONS.stream().map(condition -> "--check=" + condition).toArray());
  }

  private static String failing(String condition) {
    return "count_if(NOT (" + condition + "))";
  }

  private static void compare(Bench bench, long rows, List<String> measures, Object... rules)
      throws Exception {
    Path table = bench.input("check-" + rows, folder -> write(rows, folder));
    Object[] command = Lake.with(rules, "check", table, "--format", "json");
    String found =
        bench.tablewright("", command).exits(1).rows().stream()
            .filter(check -> !check.get("value").isNull())
            .map(check -> String.valueOf(check.get("value").asLong()))
            .collect(joining(" "));
    double ours = Bench.seconds(5, () -> bench.tablewright("", command).exits(1));
    String select = "SELECT " + String.join(", ", measures) + " FROM ";
    bench.report(
        "whole process",
        ours,
        "one Spark aggregation",
        Bench.seconds(
            1,
            () ->
                assertThat(
                        bench
                            .peer(DiffBenchmark.SparkJoin.class, select + "parquet.`" + table + "`")
                            .out()
                            .strip())
                    .isEqualTo(found)));
    String duck = select.replace("regexp_like", "regexp_matches") + "'" + table + "/*.parquet'";
    bench.report(
        "whole process",
        ours,
        "DuckDB",
        Bench.seconds(
            5,
            () ->
                assertThat(bench.peer(DiffBenchmark.DuckJoin.class, duck).out().strip())
                    .isEqualTo(found)));
  }

  private static void write(long rows, Path folder) {
    Shell.spark()
        .range(0, rows, 1, (int) Math.max(2, rows / 1_250_000))
        .selectExpr(
            "xxhash64(id) AS id",
            "concat('customer ', pmod(hash(id, 1), 1000000)) AS customer",
            "double(pmod(hash(id, 2), 10000000)) / 100 AS price",
            "int(pmod(hash(id, 3), 100000)) AS quantity",
            "cast(pmod(hash(id, 4), 100000000) / 100 AS decimal(12, 2)) AS amount",
            "date_add(DATE'2015-01-01', pmod(hash(id, 5), 3650)) AS day",
            "element_at(array('new', 'paid', 'shipped', 'returned'), 1 + pmod(hash(id, 6), 4)) AS state",
            "if(id % 10 = 0, NULL, hex(xxhash64(id, 7))) AS token",
            "timestamp_seconds(1500000000 + pmod(hash(id, 8), 200000000)) AS seen",
            "xxhash64(id, 9) AS other")
        .write()
        .mode("overwrite")
        .parquet(folder.toString());
  }
}
