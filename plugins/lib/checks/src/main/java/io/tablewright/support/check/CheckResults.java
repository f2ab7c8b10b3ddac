package io.tablewright.support.check;

import io.tablewright.api.Status;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.support.check.CheckResult.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The checks that gate a write, as the rows of its task's result. */
public final class CheckResults {
  private static final StructType SCHEMA =
      new StructType()
          .add("check", DataTypes.StringType)
          .add("passed", DataTypes.BooleanType)
          .add("detail", DataTypes.StringType);

  private final Result.Builder result;
  private final List<Row> rows = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private final CheckOutputs outputs;
  private final String table;

  /** Makes the checks the rows of {@code result}. */
  public CheckResults(Result.Builder result, String table) {
    this.result = result.rows(Rows.of(SCHEMA, rows));
    this.outputs = new CheckOutputs(result);
    this.table = table;
  }

  public void add(String check, boolean passed, String detail) {
    add(CheckResult.of(check, passed, detail));
  }

  public void add(CheckResult check) {
    boolean isPlain = check.verdict() == Verdict.PASSED || check.verdict() == Verdict.FAILED;
    String detail = (isPlain ? "" : check.verdict().word() + ": ") + outputs.add(table, check);
    rows.add(RowFactory.create(check.check(), check.passed(), detail));
    if (check.verdict() == Verdict.FAILED) {
      failures.add("  " + check.check() + ": " + detail);
    }
  }

  public Rows rows() {
    return Rows.of(SCHEMA, rows);
  }

  public boolean allPassed() {
    return failures.isEmpty();
  }

  /** Takes the words for what became of the table, such as "t is untouched". */
  public Result refusal(String unchanged) {
    String checks = failures.size() == 1 ? "a check" : failures.size() + " checks";
    return result
        .status(Status.REFUSED)
        .message(unchanged + ", as " + checks + " failed:\n" + String.join("\n", failures))
        .build();
  }
}
