package io.tablewright.support.parquet.read;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.VectorValues;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NullType;
import org.jspecify.annotations.Nullable;

/** A step that makes each value of a vector into another. */
final class Conversion {
  /** The type of the vector that it takes. */
  final DataType from;

  final Step step;

  /** Adds the value that a row stands for. The row is not NULL. */
  @FunctionalInterface
  interface Step {
    void add(Vector in, int row, Vector out);
  }

  Conversion(DataType from, Step step) {
    this.from = from;
    this.step = step;
  }

  static Conversion ofNumbers(LongUnaryOperator function) {
    return new Conversion(
        DataTypes.LongType, (in, row, out) -> out.add(function.applyAsLong(in.number(row))));
  }

  /** For a function that gives a value as {@link VectorValues#get} would. */
  static Conversion ofValues(DataType from, DataType to, UnaryOperator<Object> function) {
    return new Conversion(
        from,
        (in, row, out) ->
            VectorValues.add(
                out, function.apply(requireNonNull(VectorValues.get(in, row, from))), to));
  }

  /**
   * The steps by which a table reads a file's type as its own, or nothing if it cannot. They throw
   * an {@link ArithmeticException} for a value that would change.
   */
  static Optional<List<Conversion>> between(DataType from, DataType to) {
    Set<DataType> pair = new HashSet<>(List.of(from, to));
    if (from.equals(to)
        || from instanceof NullType
        || pair.equals(Set.of(DataTypes.StringType, DataTypes.BinaryType))
        || pair.equals(Set.of(DataTypes.TimestampType, DataTypes.TimestampNTZType))) {
      return Optional.of(List.of());
    }
    if (TypeUnion.isWhole(from) && TypeUnion.isWhole(to)) {
      int unused = Long.SIZE - Byte.SIZE * to.defaultSize();
      return Optional.of(
          from.defaultSize() < to.defaultSize()
              ? List.of()
              : List.of(ofNumbers(value -> exact(value, value << unused >> unused == value))));
    }
    return Optional.ofNullable(widening(from, to)).map(List::of);
  }

  private static @Nullable Conversion widening(DataType from, DataType to) {
    if (to instanceof DecimalType && (TypeUnion.isWhole(from) || from instanceof DecimalType)) {
      DecimalType digits = (DecimalType) to;
      return ofValues(
          from,
          to,
          value -> {
            BigDecimal scaled = new BigDecimal(value.toString()).setScale(digits.scale());
            return exact(scaled, scaled.precision() <= digits.precision());
          });
    }
    if (to.equals(DataTypes.DoubleType)
        && (from.equals(DataTypes.FloatType)
            || (TypeUnion.isWhole(from) && !from.equals(DataTypes.LongType)))) {
      return ofValues(from, to, value -> ((Number) value).doubleValue());
    }
    return from.equals(DataTypes.DateType) && to.equals(DataTypes.TimestampNTZType)
        ? ofNumbers(days -> Math.multiplyExact(days, TimeUnit.DAYS.toMicros(1)))
        : null;
  }

  private static <T> T exact(T value, boolean fits) {
    if (!fits) {
      throw new ArithmeticException(value + " does not fit the table's type");
    }
    return value;
  }
}
