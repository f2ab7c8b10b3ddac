package io.tablewright.support.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.batch.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** The values in a vector as Java objects. */
public final class VectorValues {
  private VectorValues() {}

  /** A value of the class that Spark's {@link Row} documents, with times from {@code java.time}. */
  public static @Nullable Object get(Vector vector, int row, DataType type) {
    if (vector.isNull(row)) {
      return null;
    }
    if (type instanceof DecimalType) {
      return decimal(vector, row, ((DecimalType) type).scale());
    }
    if (type.equals(DataTypes.StringType)) {
      return new String(
          vector.bytes(), vector.start(row), vector.end(row) - vector.start(row), UTF_8);
    }
    return vector.isOfBytes() ? bytes(vector, row) : number(vector.number(row), type);
  }

  /** The reverse of {@link #get}. Times are cut to microseconds. */
  public static void add(Vector vector, @Nullable Object value, DataType type) {
    if (value == null) {
      vector.addNull();
    } else if (vector.isOfBytes()) {
      byte[] bytes = toBytes(value, type);
      vector.add(bytes, 0, bytes.length);
    } else {
      vector.add(toNumber(value, type));
    }
  }

  /** Brings a vector that holds only this value to so many rows. */
  public static Vector repeat(Vector vector, @Nullable Object value, DataType type, int rows) {
    vector.truncate(rows);
    if (vector.size() == 0) {
      add(vector, value, type);
    }
    while (vector.size() < rows) {
      vector.add(vector, 0);
    }
    return vector;
  }

  private static byte[] toBytes(Object value, DataType type) {
    if (value instanceof BigDecimal) {
      return unscaled(value, type).toByteArray();
    }
    return value instanceof String ? ((String) value).getBytes(UTF_8) : (byte[]) value;
  }

  private static long toNumber(Object value, DataType type) {
    switch (type.typeName()) {
      case "boolean":
        return (Boolean) value ? 1 : 0;
      case "float":
        return Float.floatToRawIntBits((Float) value);
      case "double":
        return Double.doubleToRawLongBits((Double) value);
      case "date":
        return ((LocalDate) value).toEpochDay();
      case "timestamp":
        return micros((Instant) value);
      case "timestamp_ntz":
        return micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
      default:
        return (value instanceof BigDecimal ? unscaled(value, type) : (Number) value).longValue();
    }
  }

  private static BigInteger unscaled(Object value, DataType type) {
    return ((BigDecimal) value).setScale(((DecimalType) type).scale()).unscaledValue();
  }

  public static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.get(ChronoField.MICRO_OF_SECOND);
  }

  public static byte[] bytes(Vector vector, int row) {
    return Arrays.copyOfRange(vector.bytes(), vector.start(row), vector.end(row));
  }

  public static BigDecimal decimal(Vector vector, int row, int scale) {
    return vector.isOfBytes()
        ? new BigDecimal(new BigInteger(bytes(vector, row)), scale)
        : BigDecimal.valueOf(vector.number(row), scale);
  }

  /** The value that a vector of this type holds as {@code number}. Not for decimals. */
  public static Object number(long number, DataType type) {
    switch (type.typeName()) {
      case "boolean":
        return number != 0;
      case "byte":
        return (byte) number;
      case "short":
        return (short) number;
      case "integer":
        return (int) number;
      case "float":
        return Float.intBitsToFloat((int) number);
      case "double":
        return Double.longBitsToDouble(number);
      case "date":
        return LocalDate.ofEpochDay(number);
      case "timestamp":
        return Instant.EPOCH.plus(number, ChronoUnit.MICROS);
      case "timestamp_ntz":
        return LocalDateTime.ofInstant(
            Instant.EPOCH.plus(number, ChronoUnit.MICROS), ZoneOffset.UTC);
      default:
        return number;
    }
  }
}
