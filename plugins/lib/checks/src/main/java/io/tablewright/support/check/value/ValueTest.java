package io.tablewright.support.check.value;

import io.tablewright.api.batch.Statistics;
import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.VectorValues;
import java.io.Serializable;
import java.util.BitSet;
import org.apache.spark.sql.types.DataType;

/** What each value of a column must be. NULL passes every test but {@link NullTest}. */
@FunctionalInterface
public interface ValueTest extends Serializable {
  /** For one thread. */
  Finder open();

  /** Whether a column with these statistics cannot have a value that fails. */
  default boolean isProvedBy(Statistics column) {
    return column.nulls() == column.rows();
  }

  /** Sets the bits of the values that fail. */
  @FunctionalInterface
  interface Finder {
    void find(Vector values, int size, BitSet failing);
  }

  /** Says of one value whether it passes. */
  @FunctionalInterface
  interface Accepts<T> extends Serializable {
    boolean test(T value);
  }

  /** A test of values in the form that {@link VectorValues#get} gives. */
  static ValueTest of(DataType type, Accepts<Object> accepts) {
    return () ->
        (values, size, failing) -> {
          for (int row = 0; row < size; row++) {
            Object value = VectorValues.get(values, row, type);
            if (value != null && !accepts.test(value)) {
              failing.set(row);
            }
          }
        };
  }
}
