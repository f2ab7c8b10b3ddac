package io.tablewright.diff.model;

import com.google.auto.value.AutoValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A row that came, went or changed. Its values are in the order of {@code Differences.columns}. */
@AutoValue
public abstract class Difference {
  /** What became of a row. */
  public enum Kind {
    CHANGED,
    /** Only on the right. */
    ADDED,
    /** Only on the left. */
    REMOVED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public abstract Kind kind();

  /** Empty for an added row. */
  public abstract List<@Nullable Object> left();

  /** Empty for a removed row. */
  public abstract List<@Nullable Object> right();

  public abstract List<String> changedColumns();

  /** How many times the row came or went. */
  public abstract long copies();

  public static Difference of(
      Kind kind,
      List<@Nullable Object> left,
      List<@Nullable Object> right,
      List<String> changedColumns,
      long copies) {
    return new AutoValue_Difference(kind, left, right, changedColumns, copies);
  }

  /** The left values, or for an added row the right. */
  public final List<@Nullable Object> row() {
    return kind() == Kind.ADDED ? right() : left();
  }
}
