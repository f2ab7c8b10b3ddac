package io.tablewright.describe;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.WideDecimals;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/**
 * Orders the values in a vector as Spark does: texts by their bytes, and NaN above every number.
 */
enum ValueOrder {
  WHOLE,
  FLOAT,
  DOUBLE,
  BYTES,
  WIDE_DECIMAL;

  static ValueOrder of(DataType type) {
    if (Vector.isBytes(type)) {
      return type instanceof DecimalType ? WIDE_DECIMAL : BYTES;
    }
    return type.equals(DataTypes.DoubleType)
        ? DOUBLE
        : type.equals(DataTypes.FloatType) ? FLOAT : WHOLE;
  }

  int compare(Vector values, int one, int other) {
    if (this == WHOLE) {
      return Long.compare(values.number(one), values.number(other));
    }
    if (this == BYTES) {
      byte[] bytes = values.bytes();
      return Arrays.compareUnsigned(
          bytes, values.start(one), values.end(one), bytes, values.start(other), values.end(other));
    }
    return this == WIDE_DECIMAL
        ? WideDecimals.compare(values, one, other)
        : Double.compare(floating(values.number(one)), floating(values.number(other)));
  }

  private double floating(long bits) {
    return this == FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }
}
