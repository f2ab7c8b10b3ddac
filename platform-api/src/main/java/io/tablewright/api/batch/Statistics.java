package io.tablewright.api.batch;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** What a table's metadata tells for certain of one column, without reading its rows. */
@AutoValue
public abstract class Statistics implements Serializable {
  private static final long serialVersionUID = 1;

  public abstract long rows();

  public abstract long nulls();

  /**
   * The least value that a row has, of the class that Spark's {@link Row} documents, with times
   * from {@code java.time}. Null if it is not known, or if there are only NULLs.
   */
  public abstract @Nullable Object least();

  /** As {@link #least}. Both are known, or neither. */
  public abstract @Nullable Object greatest();

  public static Statistics of(
      long rows, long nulls, @Nullable Object least, @Nullable Object greatest) {
    return new AutoValue_Statistics(rows, nulls, least, greatest);
  }

  /** Those of these rows and some others together. */
  public final Statistics plus(Statistics other) {
    Statistics first = nulls() == rows() ? other : this;
    Statistics second = other.nulls() == other.rows() ? first : other;
    return of(
        rows() + other.rows(),
        nulls() + other.nulls(),
        extreme(first.least(), second.least(), -1),
        extreme(first.greatest(), second.greatest(), 1));
  }

  @SuppressWarnings("unchecked") // The values of one column have one class.
  private static @Nullable Object extreme(@Nullable Object one, @Nullable Object other, int sign) {
    if (one == null || other == null) {
      return null;
    }
    return sign * ((Comparable<Object>) one).compareTo(other) >= 0 ? one : other;
  }
}
