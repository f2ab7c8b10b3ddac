package io.tablewright.support.check.value;

import io.tablewright.api.batch.Statistics;
import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.VectorValues;
import java.math.BigDecimal;
import java.util.BitSet;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/** A number or a time must lie on one side of a bound. As in Spark, NaN is above all numbers. */
public final class RangeTest implements ValueTest {
  private static final long serialVersionUID = 1;

  private static final BigDecimal LEAST = BigDecimal.valueOf(Long.MIN_VALUE);
  private static final BigDecimal GREATEST = BigDecimal.valueOf(Long.MAX_VALUE);

  private final DataType type;
  private final Operator operator;
  private final BigDecimal bound;

  /** A bound for dates counts days from 1970, and one for times microseconds. */
  public RangeTest(DataType type, Operator operator, BigDecimal bound) {
    this.type = type;
    this.operator = operator;
    this.bound = bound;
  }

  @Override
  public Finder open() {
    if (type.equals(DataTypes.FloatType) || type.equals(DataTypes.DoubleType)) {
      return floating(type.equals(DataTypes.FloatType));
    }
    return Vector.isBytes(type)
        ? ValueTest.of(type, value -> operator.holds(((BigDecimal) value).compareTo(bound))).open()
        : words();
  }

  /** A float is compared with the bound as a float, or 0.1 would be above 0.1. */
  private Finder floating(boolean isFloat) {
    double limit = isFloat ? bound.floatValue() : bound.doubleValue();
    boolean below = operator.holds(-1);
    boolean equal = operator.holds(0);
    boolean above = operator.holds(1);
    return (values, size, failing) -> {
      for (int row = 0; row < size; row++) {
        long bits = values.number(row);
        double value = isFloat ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
        if (!(value < limit ? below : value == limit ? equal : above) && !values.isNull(row)) {
          failing.set(row);
        }
      }
    };
  }

  /** Compares with the nearest long, and decides beforehand what to make of that one itself. */
  private Finder words() {
    BigDecimal exact =
        bound.movePointRight(type instanceof DecimalType ? ((DecimalType) type).scale() : 0);
    long limit = exact.max(LEAST).min(GREATEST).longValue();
    boolean below = operator.holds(-1);
    boolean equal = operator.holds(BigDecimal.valueOf(limit).compareTo(exact));
    boolean above = operator.holds(1);
    return (values, size, failing) -> {
      for (int row = 0; row < size; row++) {
        long value = values.number(row);
        if (!(value < limit ? below : value == limit ? equal : above) && !values.isNull(row)) {
          failing.set(row);
        }
      }
    };
  }

  @Override
  public boolean isProvedBy(Statistics column) {
    if (column.least() == null || operator == Operator.NOT_EQUAL) {
      return column.nulls() == column.rows();
    }
    Vector ends = new Vector(type);
    VectorValues.add(ends, column.least(), type);
    VectorValues.add(ends, column.greatest(), type);
    BitSet failing = new BitSet();
    open().find(ends, ends.size(), failing);
    return failing.isEmpty();
  }
}
