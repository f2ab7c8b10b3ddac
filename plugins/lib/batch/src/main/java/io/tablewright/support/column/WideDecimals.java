package io.tablewright.support.column;

import io.tablewright.api.batch.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Works on decimals of more than 18 digits as a {@link Vector} holds them, without a BigInteger for
 * each. Writers may put more bytes of a value's sign before it, so one value has several forms.
 */
public final class WideDecimals {
  private static final int MOST_BYTES = 2 * Long.BYTES;

  private WideDecimals() {}

  /** Where a row's shortest form starts, which is the one that BigInteger gives. */
  public static int start(Vector values, int row) {
    return start(values.bytes(), values.start(row), values.end(row));
  }

  private static int start(byte[] bytes, int from, int to) {
    int start = from;
    while (start + 1 < to && bytes[start] == bytes[start + 1] >> Byte.SIZE) {
      start++;
    }
    return start;
  }

  /** Orders two rows of one vector. */
  public static int compare(Vector values, int row, int other) {
    byte[] bytes = values.bytes();
    int one = start(values, row);
    int two = start(values, other);
    int sign = bytes[one] < 0 ? -1 : 1;
    if ((bytes[one] ^ bytes[two]) < 0) {
      return sign;
    }
    int longer = (values.end(row) - one) - (values.end(other) - two);
    return longer != 0
        ? sign * longer
        : Arrays.compareUnsigned(bytes, one, values.end(row), bytes, two, values.end(other));
  }

  /** Adds the product of two numbers. */
  public static void addProduct(long value, long factor, Vector to) {
    byte[] bytes =
        ByteBuffer.allocate(MOST_BYTES)
            .putLong(Math.multiplyHigh(value, factor))
            .putLong(value * factor)
            .array();
    to.add(bytes, start(bytes, 0, MOST_BYTES), MOST_BYTES);
  }
}
