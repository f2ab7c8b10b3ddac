package io.tablewright.jdbc;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/**
 * How values pass between JDBC and Spark. Dates and instants cross Spark's rows as numbers, because
 * its own classes for them depend on the session's settings and on the JVM's zone.
 */
public enum ValueType {
  BOOLEAN,
  SHORT,
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  DECIMAL,
  BINARY,
  DATE,
  LOCAL_TIMESTAMP,
  INSTANT,
  /** Also for every type that Spark lacks, as the text that the database reads back. */
  TEXT;

  private static final int NANOS_PER_MICRO = 1_000;
  private static final long MICROS_PER_SECOND = 1_000_000;

  static ValueType of(int jdbcType) {
    switch (jdbcType) {
      case Types.BOOLEAN:
        return BOOLEAN;
      case Types.TINYINT:
      case Types.SMALLINT:
        return SHORT;
      case Types.INTEGER:
        return INT;
      case Types.BIGINT:
        return LONG;
      case Types.REAL:
        return FLOAT;
      case Types.FLOAT:
      case Types.DOUBLE:
        return DOUBLE;
      case Types.NUMERIC:
      case Types.DECIMAL:
        return DECIMAL;
      case Types.BINARY:
      case Types.VARBINARY:
      case Types.LONGVARBINARY:
      case Types.BLOB:
        return BINARY;
      case Types.DATE:
        return DATE;
      case Types.TIMESTAMP:
        return LOCAL_TIMESTAMP;
      case Types.TIMESTAMP_WITH_TIMEZONE:
        return INSTANT;
      default:
        return TEXT;
    }
  }

  boolean isWhole() {
    return this == SHORT || this == INT || this == LONG;
  }

  DataType sparkType() {
    switch (this) {
      case BOOLEAN:
        return DataTypes.BooleanType;
      case SHORT:
        return DataTypes.ShortType;
      case INT:
        return DataTypes.IntegerType;
      case LONG:
        return DataTypes.LongType;
      case FLOAT:
        return DataTypes.FloatType;
      case DOUBLE:
        return DataTypes.DoubleType;
      case BINARY:
        return DataTypes.BinaryType;
      case DATE:
        return DataTypes.DateType;
      case LOCAL_TIMESTAMP:
        return DataTypes.TimestampNTZType;
      case INSTANT:
        return DataTypes.TimestampType;
      default:
        return DataTypes.StringType;
    }
  }

  /** The type in which values of {@code sparkType} cross Spark's rows. */
  DataType rowType(DataType sparkType) {
    if (this == DATE) {
      return DataTypes.IntegerType;
    }
    return this == INSTANT ? DataTypes.LongType : sparkType;
  }

  /** Turns a column of {@link #rowType} into one of its Spark type. */
  Column fromRow(Column column) {
    if (this == DATE) {
      return functions.date_from_unix_date(column);
    }
    return this == INSTANT ? functions.timestamp_micros(column) : column;
  }

  Column toRow(Column column) {
    if (this == DATE) {
      return functions.unix_date(column);
    }
    return this == INSTANT ? functions.unix_micros(column) : column;
  }

  /** A value as JDBC gives it. */
  @Nullable Object fetch(ResultSet result, int index) throws SQLException {
    Object value = get(result, index);
    return result.wasNull() ? null : value;
  }

  /** A value of a Spark row as JDBC takes it. */
  Object toJdbc(Object value) {
    if (this == DATE) {
      return LocalDate.ofEpochDay((Integer) value);
    }
    return this == INSTANT
        ? Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC)
        : value;
  }

  private @Nullable Object get(ResultSet result, int index) throws SQLException {
    switch (this) {
      case BOOLEAN:
        return result.getBoolean(index);
      case SHORT:
      case INT:
      case LONG:
        // Some databases keep larger numbers than a column declares, and getInt would cut them.
        return result.getLong(index);
      case FLOAT:
        return result.getFloat(index);
      case DOUBLE:
        return result.getDouble(index);
      case DECIMAL:
        return result.getBigDecimal(index);
      case BINARY:
        return result.getBytes(index);
      case DATE:
        return result.getObject(index, LocalDate.class);
      case LOCAL_TIMESTAMP:
        return result.getObject(index, LocalDateTime.class);
      case INSTANT:
        return result.getObject(index, OffsetDateTime.class);
      default:
        return result.getString(index);
    }
  }

  /**
   * A value of JDBC's for a Spark row.
   *
   * @throws ArithmeticException if {@code sparkType} cannot hold it exactly
   */
  Object narrow(Object value, DataType sparkType) {
    switch (this) {
      case SHORT:
        return BigDecimal.valueOf((Long) value).shortValueExact();
      case INT:
        return Math.toIntExact((Long) value);
      case DECIMAL:
        return exactly((BigDecimal) value, (DecimalType) sparkType);
      case DATE:
        return Math.toIntExact(((LocalDate) value).toEpochDay());
      case LOCAL_TIMESTAMP:
        micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
        return value;
      case INSTANT:
        return micros(((OffsetDateTime) value).toInstant());
      default:
        return value;
    }
  }

  private static BigDecimal exactly(BigDecimal value, DecimalType type) {
    BigDecimal scaled = value.setScale(type.scale(), RoundingMode.UNNECESSARY);
    if (scaled.precision() > type.precision()) {
      throw new ArithmeticException("too many digits");
    }
    return scaled;
  }

  private static long micros(Instant instant) {
    if (instant.getNano() % NANOS_PER_MICRO != 0) {
      throw new ArithmeticException("finer than a microsecond");
    }
    return Math.addExact(
        Math.multiplyExact(instant.getEpochSecond(), MICROS_PER_SECOND),
        instant.getNano() / NANOS_PER_MICRO);
  }
}
