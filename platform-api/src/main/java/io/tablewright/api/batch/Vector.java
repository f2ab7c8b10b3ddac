package io.tablewright.api.batch;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;

/**
 * The values of one column of a batch, each a number or a run of bytes.
 *
 * <p>Text (UTF-8), binary and decimals of more than 18 digits (unscaled, big-endian two's
 * complement) are bytes. The rest are numbers: a boolean is 0 or 1, a float or a double its raw
 * bits, a decimal is unscaled, a date counts days and a timestamp microseconds from 1970.
 *
 * <p>A value of any other type, such as an array, is carried as bytes that only Spark can read.
 */
public final class Vector {
  /** The most digits that a long always holds. */
  public static final int LONG_DIGITS = 18;

  private static final Set<DataType> NUMBERS =
      Set.of(
          DataTypes.BooleanType,
          DataTypes.ByteType,
          DataTypes.ShortType,
          DataTypes.IntegerType,
          DataTypes.LongType,
          DataTypes.FloatType,
          DataTypes.DoubleType,
          DataTypes.DateType,
          DataTypes.TimestampType,
          DataTypes.TimestampNTZType);

  private final boolean ofBytes;

  /** The numbers, or where each run of bytes ends. */
  private long[] numbers = new long[4];

  private boolean[] nulls = new boolean[4];
  private byte[] bytes = new byte[0];
  private int size;
  private int used;

  public Vector(DataType type) {
    ofBytes = isBytes(type) || !holds(type);
  }

  /** Whether values of this type are held in a form that can be read without Spark. */
  public static boolean holds(DataType type) {
    return NUMBERS.contains(type) || type instanceof DecimalType || isBytes(type);
  }

  /** Whether that is so for all columns. */
  public static boolean holdsAll(StructType columns) {
    return Stream.of(columns.fields()).allMatch(column -> holds(column.dataType()));
  }

  /** Whether values of this type are held as bytes. */
  public static boolean isBytes(DataType type) {
    return type.equals(DataTypes.StringType)
        || type.equals(DataTypes.BinaryType)
        || (type instanceof DecimalType && ((DecimalType) type).precision() > LONG_DIGITS);
  }

  public boolean isOfBytes() {
    return ofBytes;
  }

  public int size() {
    return size;
  }

  public boolean isNull(int row) {
    return nulls[row];
  }

  public long number(int row) {
    return numbers[row];
  }

  /** The array that holds every row's bytes, from its {@link #start} to its {@link #end}. */
  public byte[] bytes() {
    return bytes;
  }

  public int start(int row) {
    return row == 0 ? 0 : end(row - 1);
  }

  public int end(int row) {
    return (int) numbers[row];
  }

  public void addNull() {
    append(used, true);
  }

  public void add(long number) {
    append(number, false);
  }

  public void add(byte[] source, int from, int to) {
    addBytes(source, from, to - from);
    append(used, false);
  }

  /** Adds a row of another vector of the same type. */
  public void add(Vector source, int row) {
    if (source.isNull(row)) {
      addNull();
    } else if (ofBytes) {
      add(source.bytes, source.start(row), source.end(row));
    } else {
      add(source.number(row));
    }
  }

  /** Adds some consecutive rows of another vector of the same type. */
  public void addAll(Vector source, int from, int to) {
    int first = size;
    long[] ends = extend(to - from);
    System.arraycopy(source.nulls, from, nulls, first, to - from);
    System.arraycopy(source.numbers, from, ends, first, to - from);
    if (ofBytes) {
      int start = source.start(from);
      for (int row = first; row < size; row++) {
        ends[row] += used - start;
      }
      addBytes(source.bytes, start, source.start(to) - start);
    }
  }

  /**
   * Adds some stretches of an array: those from {@code starts[from]} to {@code ends[from]}, and so
   * on.
   */
  public void addAll(byte[] source, int[] starts, int[] ends, int from, int to) {
    int shift = size - from;
    long[] own = extend(to - from);
    int end = used;
    for (int i = from; i < to; i++) {
      end = Math.addExact(end, ends[i] - starts[i]);
      own[shift + i] = end;
    }
    byte[] target = reserve(end - used);
    for (int i = from, at = used; i < to; at += ends[i] - starts[i], i++) {
      System.arraycopy(source, starts[i], target, at, ends[i] - starts[i]);
    }
    used = end;
  }

  private void addBytes(byte[] source, int from, int length) {
    System.arraycopy(source, from, reserve(length), used, length);
    used += length;
  }

  private byte[] reserve(int length) {
    if (length > bytes.length - used) {
      bytes = Arrays.copyOf(bytes, Math.max(used + length, 2 * bytes.length));
    }
    return bytes;
  }

  /** Adds the rows of another vector of the same type that are named from {@code rows[from]} on. */
  public void addAll(Vector source, int[] rows, int from, int to) {
    int shift = size - from;
    long[] own = extend(to - from);
    for (int i = from; i < to; i++) {
      int row = rows[i];
      if (ofBytes) {
        addBytes(source.bytes, source.start(row), source.end(row) - source.start(row));
      }
      own[shift + i] = ofBytes ? used : source.numbers[row];
      nulls[shift + i] = source.nulls[row];
    }
  }

  /**
   * Puts NULLs among the rows from {@code first} on, so that they become {@code rows} many.
   *
   * @param present for each of those, one if it takes the next value, and zero if it is NULL
   */
  public void spread(int first, int[] present, int rows) {
    int value = size - 1;
    long[] own = extend(first + rows - size);
    // A NULL among bytes ends where the value before it does. One among numbers is zero.
    long kept = ofBytes ? -1 : 0;
    for (int row = first + rows - 1; row > value; row--) {
      own[row] = value < 0 ? 0 : own[value] & (kept | -present[row - first]);
      nulls[row] = present[row - first] == 0;
      value -= present[row - first];
    }
  }

  /** Makes a row of numbers NULL. */
  public void setNull(int row) {
    numbers[row] = 0;
    nulls[row] = true;
  }

  /**
   * Adds rows that are not NULL, and returns the array in which the caller is to set their numbers,
   * from the old {@link #size} on. Rows of bytes are empty.
   */
  public long[] extend(int rows) {
    if (rows > numbers.length - size) {
      numbers = Arrays.copyOf(numbers, Math.max(size + rows, 2 * size));
      nulls = Arrays.copyOf(nulls, numbers.length);
    }
    Arrays.fill(nulls, size, size + rows, false);
    if (ofBytes) {
      Arrays.fill(numbers, size, size + rows, used);
    }
    size += rows;
    return numbers;
  }

  /** Keeps only the first rows. */
  public void truncate(int rows) {
    size = Math.min(size, rows);
    used = ofBytes ? start(size) : 0;
  }

  /** About how much memory the rows take. */
  public long footprint() {
    return (Long.BYTES + 1L) * size + used;
  }

  private void append(long number, boolean isNull) {
    if (size == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * size);
      nulls = Arrays.copyOf(nulls, 2 * size);
    }
    numbers[size] = number;
    nulls[size++] = isNull;
  }
}
