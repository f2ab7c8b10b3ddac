package io.tablewright.support;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.option.Option;
import io.tablewright.api.table.Reject;
import io.tablewright.api.table.Tally;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckResults;
import java.math.BigDecimal;

/** How many rows may be at fault: a number, or a share such as {@code 0.5%}. */
public final class Budget {
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

  private final BigDecimal amount;
  private final boolean isShare;

  private Budget(BigDecimal amount, boolean isShare) {
    this.amount = amount;
    this.isShare = isShare;
  }

  public static Option<Budget> option(String name, String description) {
    return Option.of(name, "N|N%", description, Budget::parse);
  }

  private static Budget parse(String text) {
    if (text.matches("\\d{1,18}")) {
      return new Budget(new BigDecimal(text), false);
    }
    if (text.matches("(100(\\.0+)?|\\d{1,2}(\\.\\d{1,18})?)%")) {
      return new Budget(new BigDecimal(text.replace("%", "")), true);
    }
    throw new IllegalArgumentException("expected a number of rows, or a share up to 100%");
  }

  /** Adds the check that the rejects are within the budget, and the first of them to a result. */
  public void judge(Tally tally, CheckResults checks, Result.Builder result) {
    String detail =
        tally.rowsRejected()
            + " of "
            + CheckResult.rows(tally.rowsRead())
            + " rejected; the limit is "
            + this;
    if (tally.rowsRejected() > 0) {
      detail += ". The first: " + tally.firstRejects().get(0);
      result.extra(
          "rejects",
          Rows.of(
              Reject.SCHEMA, tally.firstRejects().stream().map(Reject::toRow).collect(toList())));
    }
    checks.add("max-rejects", allows(tally.rowsRejected(), tally.rowsRead()), detail);
  }

  /** Whether {@code rows} out of {@code total} are within the budget. */
  public boolean allows(long rows, long total) {
    BigDecimal most = isShare ? amount.multiply(BigDecimal.valueOf(total)).divide(HUNDRED) : amount;
    return BigDecimal.valueOf(rows).compareTo(most) <= 0;
  }

  @Override
  public String toString() {
    return amount.toPlainString() + (isShare ? "%" : "");
  }
}
