package io.tablewright.support.parquet.write;

import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.batch.ByteWords;
import io.tablewright.support.column.WideDecimals;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * How a column's values are stored. Decimals have a fixed length, the only form that every Hive
 * reads.
 */
final class PhysicalType {
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;
  private static final int INT96_BYTES = 12;

  private final PrimitiveType type;
  private final PrimitiveTypeName kind;

  /** The bytes that a value takes, beside those of a text. */
  private final int width;

  PhysicalType(StructField field, Timestamps timestamps) {
    type = typeOf(field, timestamps);
    kind = type.getPrimitiveTypeName();
    switch (kind) {
      case INT64:
      case DOUBLE:
        width = Long.BYTES;
        break;
      case INT96:
        width = INT96_BYTES;
        break;
      case FIXED_LEN_BYTE_ARRAY:
        width = type.getTypeLength();
        break;
      default:
        width = Integer.BYTES;
    }
  }

  private static PrimitiveType typeOf(StructField field, Timestamps timestamps) {
    if (field.dataType() instanceof DecimalType) {
      DecimalType decimal = (DecimalType) field.dataType();
      return Types.primitive(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, repetition(field))
          .length(BigInteger.TEN.pow(decimal.precision()).bitLength() / Byte.SIZE + 1)
          .as(decimalType(decimal.scale(), decimal.precision()))
          .named(field.name());
    }
    switch (field.dataType().typeName()) {
      case "boolean":
        return of(field, PrimitiveTypeName.BOOLEAN, null);
      case "byte":
        return of(field, PrimitiveTypeName.INT32, intType(Byte.SIZE, true));
      case "short":
        return of(field, PrimitiveTypeName.INT32, intType(Short.SIZE, true));
      case "integer":
        return of(field, PrimitiveTypeName.INT32, null);
      case "long":
        return of(field, PrimitiveTypeName.INT64, null);
      case "float":
        return of(field, PrimitiveTypeName.FLOAT, null);
      case "double":
        return of(field, PrimitiveTypeName.DOUBLE, null);
      case "date":
        return of(field, PrimitiveTypeName.INT32, dateType());
      case "timestamp":
        return timestamps == Timestamps.INT96
            ? of(field, PrimitiveTypeName.INT96, null)
            : of(field, PrimitiveTypeName.INT64, timestampType(true, TimeUnit.MICROS));
      case "timestamp_ntz":
        return of(field, PrimitiveTypeName.INT64, timestampType(false, TimeUnit.MICROS));
      case "string":
        return of(field, PrimitiveTypeName.BINARY, stringType());
      case "binary":
        return of(field, PrimitiveTypeName.BINARY, null);
      default:
        throw new IllegalArgumentException("A batch cannot hold " + field);
    }
  }

  private static PrimitiveType of(
      StructField field, PrimitiveTypeName kind, @Nullable LogicalTypeAnnotation meaning) {
    return Types.primitive(kind, repetition(field)).as(meaning).named(field.name());
  }

  static Repetition repetition(StructField field) {
    return field.nullable() ? Repetition.OPTIONAL : Repetition.REQUIRED;
  }

  PrimitiveType type() {
    return type;
  }

  /** parquet-java's first version has no dictionaries of these, so old readers expect none. */
  boolean suitsDictionary() {
    return kind != PrimitiveTypeName.BOOLEAN && kind != PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
  }

  /** Adds the values in the first {@code count} of {@code rows} to a page, one after another. */
  void putPlain(Vector values, int[] rows, int count, PageBuffer page) {
    if (kind == PrimitiveTypeName.BOOLEAN) {
      int[] bits = page.ids(count);
      for (int i = 0; i < count; i++) {
        bits[i] = (int) values.number(rows[i]);
      }
      page.putPacked(bits, count, 1);
      return;
    }
    int text = kind == PrimitiveTypeName.BINARY ? values.start(values.size()) : 0;
    int at = page.size();
    byte[] out = page.extend(Math.addExact(count * width, text));
    if (kind == PrimitiveTypeName.BINARY) {
      putTexts(values, rows, count, out, at);
    } else {
      for (int i = 0; i < count; i++) {
        putFixed(values, rows[i], out, at + i * width);
      }
    }
  }

  private static void putTexts(Vector values, int[] rows, int count, byte[] out, int from) {
    int at = from;
    for (int i = 0; i < count; i++) {
      int start = values.start(rows[i]);
      int length = values.end(rows[i]) - start;
      ByteWords.put(out, at, length);
      System.arraycopy(values.bytes(), start, out, at + Integer.BYTES, length);
      at += Integer.BYTES + length;
    }
  }

  /** Writes whole words: what runs past the value is overwritten by the next, or is not used. */
  private void putFixed(Vector values, int row, byte[] out, int at) {
    long number = values.number(row);
    if (kind == PrimitiveTypeName.INT96) {
      ByteWords.put(out, at, Math.floorMod(number, MICROS_PER_DAY) * 1000);
      ByteWords.put(
          out, at + Long.BYTES, Math.floorDiv(number, MICROS_PER_DAY) + JULIAN_DAY_OF_1970);
    } else if (kind != PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
      ByteWords.put(out, at, number);
    } else if (values.isOfBytes()) {
      // Another writer may have padded it with more bytes of its sign.
      int length = Math.min(width, values.end(row) - values.start(row));
      int start = values.end(row) - length;
      Arrays.fill(out, at, at + width - length, (byte) (values.bytes()[start] < 0 ? -1 : 0));
      System.arraycopy(values.bytes(), start, out, at + width - length, length);
    } else {
      ByteWords.put(out, at, Long.reverseBytes(number << (Long.SIZE - Byte.SIZE * width)));
    }
  }

  /** The least and the greatest of the values in the first {@code count} of {@code rows}. */
  Statistics<?> bounds(Vector values, int[] rows, int count) {
    Statistics<?> bounds = Statistics.createStats(type);
    if (count == 0) {
      return bounds;
    }
    if (values.isOfBytes()) {
      boundBytes(values, rows, count, bounds);
    } else {
      boundNumbers(values, rows, count, bounds);
    }
    return bounds;
  }

  private void boundBytes(Vector values, int[] rows, int count, Statistics<?> bounds) {
    int least = rows[0];
    int greatest = rows[0];
    for (int i = 1; i < count; i++) {
      if (compare(values, rows[i], least) < 0) {
        least = rows[i];
      } else if (compare(values, rows[i], greatest) > 0) {
        greatest = rows[i];
      }
    }
    include(values, least, bounds);
    include(values, greatest, bounds);
  }

  private void boundNumbers(Vector values, int[] rows, int count, Statistics<?> bounds) {
    boolean isFloat = kind == PrimitiveTypeName.FLOAT || kind == PrimitiveTypeName.DOUBLE;
    // The bits of negative floats run the other way.
    long turn = isFloat ? Long.MAX_VALUE : 0;
    // Below this lie only negative NaNs. As bounds, they would let readers skip real values.
    long floor =
        kind == PrimitiveTypeName.FLOAT
            ? Float.floatToIntBits(Float.NEGATIVE_INFINITY) ^ turn
            : isFloat ? Double.doubleToLongBits(Double.NEGATIVE_INFINITY) ^ turn : Long.MIN_VALUE;
    int least = rows[0];
    int greatest = rows[0];
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      long bits = values.number(rows[i]);
      long rank = bits ^ ((bits >> (Long.SIZE - 1)) & turn);
      if (rank <= low && rank >= floor) {
        low = rank;
        least = rows[i];
      }
      if (rank > high) {
        high = rank;
        greatest = rows[i];
      }
    }
    include(values, least, bounds);
    include(values, greatest, bounds);
  }

  private int compare(Vector values, int row, int other) {
    return kind == PrimitiveTypeName.BINARY
        ? compareBytes(values, row, values, other)
        : WideDecimals.compare(values, row, other);
  }

  static int compareBytes(Vector left, int row, Vector right, int other) {
    return ByteWords.compare(
        left.bytes(),
        left.start(row),
        left.end(row),
        right.bytes(),
        right.start(other),
        right.end(other));
  }

  private void include(Vector values, int row, Statistics<?> bounds) {
    long number = values.number(row);
    switch (kind) {
      case BOOLEAN:
        bounds.updateStats(number != 0);
        break;
      case INT32:
        bounds.updateStats((int) number);
        break;
      case INT64:
        bounds.updateStats(number);
        break;
      case FLOAT:
        bounds.updateStats(Float.intBitsToFloat((int) number));
        break;
      case DOUBLE:
        bounds.updateStats(Double.longBitsToDouble(number));
        break;
      case BINARY:
        int start = values.start(row);
        bounds.updateStats(
            Binary.fromReusedByteArray(values.bytes(), start, values.end(row) - start));
        break;
      default:
        byte[] stored = new byte[width + Long.BYTES];
        putFixed(values, row, stored, 0);
        bounds.updateStats(Binary.fromReusedByteArray(stored, 0, width));
    }
  }
}
