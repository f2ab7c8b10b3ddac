package io.tablewright.support.codec;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.VectorValues;
import io.tablewright.support.column.WideDecimals;
import java.math.BigDecimal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;

/** Values by position: a column, an array's items or a struct's fields. */
public abstract class ValueSequence {
  ValueSequence() {}

  public static ValueSequence of(Vector column, DataType type) {
    return Vector.holds(type) ? new OfVector(column) : SparkCells.of(column);
  }

  public final boolean isTrue(int at) {
    return number(at, Scalar.BOOLEAN) != 0;
  }

  abstract int size();

  public abstract boolean isNull(int at);

  /** A value as {@link Vector#number} gives it. */
  abstract long number(int at, Scalar type);

  /** Shows a value's bytes, as a {@link Vector} holds them, to {@code sink}. */
  abstract void show(int at, Scalar type, ByteSink sink);

  /** A decimal of more than {@link Vector#LONG_DIGITS} digits. */
  abstract BigDecimal wideDecimal(int at, DecimalType type);

  /** Shows such a decimal's digits, as {@link java.math.BigInteger#toByteArray} gives them. */
  void showDigits(int at, DecimalType type, ByteSink sink) {
    byte[] digits = wideDecimal(at, type).setScale(type.scale()).unscaledValue().toByteArray();
    sink.accept(at, digits, 0, digits.length);
  }

  /** Takes the bytes of the value at a position. */
  interface ByteSink {
    void accept(int at, byte[] bytes, int from, int length);
  }

  private static final class OfVector extends ValueSequence {
    private final Vector column;

    OfVector(Vector column) {
      this.column = column;
    }

    @Override
    int size() {
      return column.size();
    }

    @Override
    public boolean isNull(int at) {
      return column.isNull(at);
    }

    @Override
    long number(int at, Scalar type) {
      return column.number(at);
    }

    @Override
    void show(int at, Scalar type, ByteSink sink) {
      int start = column.start(at);
      sink.accept(at, column.bytes(), start, column.end(at) - start);
    }

    @Override
    void showDigits(int at, DecimalType type, ByteSink sink) {
      int start = WideDecimals.start(column, at);
      sink.accept(at, column.bytes(), start, column.end(at) - start);
    }

    @Override
    BigDecimal wideDecimal(int at, DecimalType type) {
      return (BigDecimal) requireNonNull(VectorValues.get(column, at, type));
    }
  }
}
