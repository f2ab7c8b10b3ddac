package io.tablewright.support.check;

import io.tablewright.api.task.Gauge;
import io.tablewright.api.task.Result;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts the failing rows and the metrics of checks into a task's result. */
public final class CheckOutputs {
  private final Result.Builder result;
  private final Map<List<String>, Integer> names = new HashMap<>();
  private int sampled;

  public CheckOutputs(Result.Builder result) {
    this.result = result;
  }

  /** Returns the check's detail, which says where its failing rows are. */
  public String add(String table, CheckResult check) {
    // Two rules may have one name, but two series of a metric may not.
    int use = names.merge(List.of(table, check.check()), 1, Integer::sum);
    Map<String, String> labels =
        Map.of(Gauge.TABLE, table, "check", check.check() + (use > 1 ? " (" + use + ")" : ""));
    if (check.verdict() != CheckResult.Verdict.NOT_RUN) {
      int passed = check.verdict() == CheckResult.Verdict.PASSED ? 1 : 0;
      result.gauge(Gauge.of("check_passed", "Whether a check passed: 1 or 0.", labels, passed));
    }
    check
        .value()
        .ifPresent(
            value ->
                result.gauge(
                    Gauge.of(
                        "check_value", "What a check measured.", labels, value.doubleValue())));
    if (check.failingRows().isEmpty()) {
      return check.detail();
    }
    String name = sampled++ == 0 ? "failed_rows" : "failed_rows_" + sampled;
    result.extra(name, check.failingRows().get());
    return check.detail() + " (see " + name + ")";
  }
}
