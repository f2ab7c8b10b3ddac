package io.tablewright.support.text;

import io.tablewright.support.batch.ByteWords;

/** Reads up to eight digits at a time, from an array that has a word of room behind them. */
final class Digits {
  /** What stands for a text with anything else in it. */
  static final long NONE = -1;

  /** So many digits can only overflow into the sign. */
  static final int MOST = 19;

  private static final long ZEROS = ByteWords.repeat('0');
  private static final long PAST_NINE = ByteWords.repeat(0x80 - 10);
  private static final long EVEN_BYTES = 0x00FF_00FF_00FF_00FFL;

  private Digits() {}

  /** The number that the digits make, or a negative one if it does not fit a long. */
  static long of(byte[] text, int from, int to) {
    if (to > from && to - from <= Long.BYTES) {
      return ofWord(text, from, to);
    }
    if (to <= from || to - from > MOST) {
      return NONE;
    }
    long high = of(text, from, to - Long.BYTES);
    long low = ofWord(text, to - Long.BYTES, to);
    return (high | low) < 0 ? NONE : high * 100_000_000 + low;
  }

  private static long ofWord(byte[] text, int from, int to) {
    long digits = (ByteWords.get(text, from) ^ ZEROS) << (Long.SIZE - Byte.SIZE * (to - from));
    if (!areDigits(digits)) {
      return NONE;
    }
    long fours = (((pairs(digits) & EVEN_BYTES) * (1 + (100 << 16))) >>> 16) & 0xFFFF_0000_FFFFL;
    return (fours * (1 + (10_000L << 32))) >>> 32;
  }

  /**
   * Reads eight bytes by a pattern such as {@code 00:00:00}. In the result, each byte is the number
   * that the digit in its place makes with the next.
   */
  static long pairs(byte[] text, int at, long pattern) {
    long digits = ByteWords.get(text, at) ^ pattern;
    long others = ByteWords.allMatches(pattern, ZEROS) ^ ByteWords.HIGH_BITS;
    return areDigits(digits) && (digits & ((others >>> 7) * 0xFF)) == 0 ? pairs(digits) : NONE;
  }

  /** One byte of {@link #pairs}. */
  static int pair(long pairs, int at) {
    return (int) (pairs >>> (Byte.SIZE * at)) & 0xFF;
  }

  private static long pairs(long digits) {
    return digits * 10 + (digits >>> Byte.SIZE);
  }

  private static boolean areDigits(long digits) {
    return (((digits + PAST_NINE) | digits) & ByteWords.HIGH_BITS) == 0;
  }
}
