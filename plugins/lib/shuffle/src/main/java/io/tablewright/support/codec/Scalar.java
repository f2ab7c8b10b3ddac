package io.tablewright.support.codec;

import java.io.Serializable;
import java.util.Locale;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** A type that is not nested, in a form that a switch takes. */
final class Scalar implements Serializable {
  private static final long serialVersionUID = 1;

  static final Scalar BOOLEAN = new Scalar(DataTypes.BooleanType);

  /** Most have the names of Spark's types. */
  enum Kind {
    BOOLEAN,
    BYTE,
    SHORT,
    INTEGER,
    LONG,
    FLOAT,
    DOUBLE,
    DECIMAL,
    DATE,
    TIMESTAMP,
    TIMESTAMP_NTZ,
    MONTHS,
    DURATION,
    STRING,
    BINARY
  }

  final Kind kind;

  // Zero unless it is a decimal.
  final int precision;
  final int scale;

  Scalar(DataType type) {
    boolean isDecimal = type instanceof DecimalType;
    this.kind = isDecimal ? Kind.DECIMAL : kindOf(type);
    this.precision = isDecimal ? ((DecimalType) type).precision() : 0;
    this.scale = isDecimal ? ((DecimalType) type).scale() : 0;
  }

  private static Kind kindOf(DataType type) {
    if (type instanceof YearMonthIntervalType) {
      return Kind.MONTHS;
    }
    return type instanceof DayTimeIntervalType
        ? Kind.DURATION
        : Kind.valueOf(type.typeName().toUpperCase(Locale.ROOT));
  }
}
