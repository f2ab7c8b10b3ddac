package io.tablewright.refresh;

import io.tablewright.api.Status;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** How each check ended, and the rows that show why. */
final class CheckResults {

  private static final StructType SCHEMA =
      new StructType()
          .add("check", DataTypes.StringType)
          .add("passed", DataTypes.BooleanType)
          .add("detail", DataTypes.StringType);

  private final Result.Builder result;
  private final List<Row> rows = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private int sampled;

  CheckResults(Result.Builder result) {
    this.result = result.rows(Rows.of(SCHEMA, rows));
  }

  void add(String check, boolean passed, String detail) {
    rows.add(RowFactory.create(check, passed, detail));
    if (!passed) {
      failures.add("  " + check + ": " + detail);
    }
  }

  /** A failed check, with some of the rows at fault. */
  void fail(String check, String detail, Rows offenders) {
    String name = sampled++ == 0 ? "failed_rows" : "failed_rows_" + sampled;
    result.extra(name, offenders);
    add(check, false, detail + " (see " + name + ")");
  }

  boolean allPassed() {
    return failures.isEmpty();
  }

  /** Takes the words for what became of the table, such as "t is untouched". */
  Result refusal(String unchanged) {
    String checks = failures.size() == 1 ? "a check" : failures.size() + " checks";
    return result
        .status(Status.REFUSED)
        .message(unchanged + ", as " + checks + " failed:\n" + String.join("\n", failures))
        .build();
  }

  static String rows(long count) {
    return count + (count == 1 ? " row" : " rows");
  }
}
