package io.tablewright.support.batch;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Looks at eight bytes at a time. In a word, the first byte is the lowest. */
public final class ByteWords {
  /** The highest bit of every byte, which ASCII lacks. */
  public static final long HIGH_BITS = 0x8080808080808080L;

  private static final long LOW_BITS = 0x0101010101010101L;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private ByteWords() {}

  public static long get(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  /** Eight bytes, with zeros for those beyond the array's end. */
  public static long padded(byte[] bytes, int at) {
    return at <= bytes.length - Long.BYTES
        ? get(bytes, at)
        : get(Arrays.copyOfRange(bytes, at, at + Long.BYTES), 0);
  }

  public static void put(byte[] bytes, int at, long word) {
    LONGS.set(bytes, at, word);
  }

  /** A word with this ASCII character in every byte. */
  public static long repeat(int character) {
    return LOW_BITS * character;
  }

  /** Marks the bytes that equal those of {@code repeated}. Only the first mark is certain. */
  public static long matches(long word, long repeated) {
    return below(word ^ repeated, LOW_BITS);
  }

  /** Marks the bytes that are less than those of {@code repeated}. Only the first is certain. */
  public static long below(long word, long repeated) {
    return (word - repeated) & ~word & HIGH_BITS;
  }

  /** The position of the first marked byte, or 8. */
  public static int first(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }
}
