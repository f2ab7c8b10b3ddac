package io.tablewright.support.parquet.read;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** What is left to decode of a page. Its numbers have their lowest byte first. */
public final class PageBytes {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  final byte[] array;
  private final int end;
  private int position;

  PageBytes(byte[] array, int from, int to) {
    this.array = array;
    this.position = from;
    this.end = to;
  }

  /** {@code used}, unless it is too short. */
  static byte[] roomFor(int length, byte[] used) {
    return length <= used.length ? used : new byte[length + Math.min(length / 8, 1 << 20)];
  }

  static int intAt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  int left() {
    return end - position;
  }

  /** Moves past some bytes, and returns where they start in the array. */
  int take(int length) {
    PageReader.require(length >= 0 && length <= left(), "a page ends before its values do");
    position += length;
    return position - length;
  }

  int takeByte() {
    return Byte.toUnsignedInt(array[take(1)]);
  }

  int takeInt() {
    return intAt(array, take(Integer.BYTES));
  }

  /** The rest, where it holds the first byte of each value, then the second, and so on. */
  PageBytes interleaved(int width) {
    byte[] values = new byte[left()];
    int count = values.length / width;
    for (int at = 0; at < count * width; at++) {
      values[at] = array[position + at % width * count + at / width];
    }
    return new PageBytes(values, 0, values.length);
  }

  PageBytes takePart(int length) {
    int start = take(length);
    return new PageBytes(array, start, start + length);
  }
}
