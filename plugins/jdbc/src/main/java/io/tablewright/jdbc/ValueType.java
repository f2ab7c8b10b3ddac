package io.tablewright.jdbc;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.VectorValues;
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
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** How values pass between JDBC and batches. */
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

  public boolean isWhole() {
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

  /** A value as JDBC gives it. */
  @Nullable Object fetch(ResultSet result, int index) throws SQLException {
    Object value = get(result, index);
    return result.wasNull() ? null : value;
  }

  /** A value of a vector as JDBC takes it. */
  static @Nullable Object toJdbc(Vector column, int row, DataType sparkType) {
    Object value = VectorValues.get(column, row, sparkType);
    return value instanceof Instant ? ((Instant) value).atOffset(ZoneOffset.UTC) : value;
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
   * Adds a value of JDBC's to a vector.
   *
   * @throws ArithmeticException if {@code sparkType} cannot hold it exactly
   */
  public void add(Object value, DataType sparkType, Vector column) {
    switch (this) {
      case SHORT:
        column.add(BigDecimal.valueOf((Long) value).shortValueExact());
        break;
      case INT:
        VectorValues.add(column, Math.toIntExact((Long) value), sparkType);
        break;
      case LONG:
        column.add((Long) value);
        break;
      case DECIMAL:
        BigDecimal exact = exactly((BigDecimal) value, (DecimalType) sparkType);
        if (column.isOfBytes()) {
          VectorValues.add(column, exact, sparkType);
        } else {
          column.add(exact.scaleByPowerOfTen(exact.scale()).longValue());
        }
        break;
      case DATE:
        VectorValues.add(
            column, Math.toIntExact(((LocalDate) value).toEpochDay()), DataTypes.IntegerType);
        break;
      case LOCAL_TIMESTAMP:
        column.add(micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC)));
        break;
      case INSTANT:
        column.add(micros(((OffsetDateTime) value).toInstant()));
        break;
      default:
        VectorValues.add(column, value, sparkType);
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
