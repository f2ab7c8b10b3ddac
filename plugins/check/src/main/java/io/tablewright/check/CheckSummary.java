package io.tablewright.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.tablewright.api.Status;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.support.check.CheckOutputs;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckResult.Verdict;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The results of all tables' checks as the task's result. */
final class CheckSummary {
  private static final StructType SCHEMA =
      new StructType()
          .add("table", DataTypes.StringType)
          .add("check", DataTypes.StringType)
          .add("passed", DataTypes.BooleanType)
          .add("value", DataTypes.DoubleType)
          .add("detail", DataTypes.StringType)
          .add("verdict", DataTypes.StringType);
  private static final int FAILURES_NAMED = 20;

  private final Map<String, List<CheckResult>> results;

  CheckSummary(Map<String, List<CheckResult>> results) {
    this.results = results;
  }

  /** Takes the worst status of the tables that could not be checked. */
  Result.Builder result(Status trouble, int tables) {
    Result.Builder result = Result.builder();
    CheckOutputs outputs = new CheckOutputs(result);
    Map<String, String> names = shortNames(results.keySet());
    List<Row> rows = new ArrayList<>();
    List<Row> lines = new ArrayList<>();
    List<String> failures = new ArrayList<>();
    results.forEach(
        (table, checks) -> {
          for (CheckResult check : checks) {
            String detail = outputs.add(table, check);
            String verdict = check.verdict().word();
            Double value = check.value().map(BigDecimal::doubleValue).orElse(null);
            rows.add(
                RowFactory.create(table, check.check(), check.passed(), value, detail, verdict));
            lines.add(RowFactory.create(names.get(table), check.check(), verdict, detail));
            if (check.verdict() == Verdict.FAILED) {
              failures.add(names.get(table) + ": " + check.check() + ": " + check.detail());
            }
          }
        });
    StructType overview = new StructType();
    for (String column : List.of("table", "check", "verdict", "detail")) {
      overview = overview.add(column, DataTypes.StringType);
    }
    Rows shown = Rows.of(overview, lines);
    result
        .rows(Rows.of(SCHEMA, rows))
        .overview(() -> shown)
        .number("tables", tables)
        .number("checks", rows.size())
        .number("passed", count(results, Verdict.PASSED))
        .number("failed", failures.size())
        .number("warnings", count(results, Verdict.WARNING))
        .number("not_run", count(results, Verdict.NOT_RUN));
    if (!failures.isEmpty()) {
      result
          .status(trouble == Status.OK ? Status.REFUSED : trouble)
          .message(
              failures.size()
                  + " of "
                  + rows.size()
                  + " checks failed:\n  "
                  + failures.stream().limit(FAILURES_NAMED).collect(joining("\n  ")));
    }
    return result;
  }

  static long count(Map<String, List<CheckResult>> results, Verdict verdict) {
    return results.values().stream()
        .flatMap(List::stream)
        .filter(check -> check.verdict() == verdict)
        .count();
  }

  /** Each table without its folders, unless another would then have the same name. */
  private static Map<String, String> shortNames(Set<String> references) {
    Map<String, String> names = new HashMap<>();
    references.stream()
        .collect(groupingBy(reference -> reference.substring(reference.lastIndexOf('/') + 1)))
        .forEach(
            (name, alike) ->
                alike.forEach(
                    reference -> names.put(reference, alike.size() == 1 ? name : reference)));
    return names;
  }
}
