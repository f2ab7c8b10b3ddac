package io.tablewright.diff.model;

import com.google.auto.value.AutoValue;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** A column that is on one side only, or whose two types cannot be compared. */
@AutoValue
public abstract class Mismatch {
  public abstract String column();

  /** Null if the left table has no such column. */
  public abstract @Nullable String leftType();

  /** Null if the right table has no such column. */
  public abstract @Nullable String rightType();

  static Mismatch of(String column, @Nullable StructField left, @Nullable StructField right) {
    return new AutoValue_Mismatch(
        column,
        left == null ? null : left.dataType().catalogString(),
        right == null ? null : right.dataType().catalogString());
  }

  /** Completes a sentence that starts with the column's name. */
  public final String problem() {
    if (leftType() == null || rightType() == null) {
      return "is only on the " + (leftType() == null ? "right" : "left");
    }
    return "is "
        + leftType()
        + " on the left and "
        + rightType()
        + " on the right, which cannot be compared";
  }
}
