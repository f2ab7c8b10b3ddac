package io.tablewright.files.csv;

import io.tablewright.support.batch.ByteWords;

/**
 * The places in a buffer where a field may end, as one bit for each byte. Finding them all first
 * spares each field a loop whose length the processor would have to guess.
 */
final class FieldEnds {
  /** What a buffer needs behind its content. */
  static final int SPARE_BYTES = 2 * Long.SIZE;

  /** Line ends are among the bytes below this one, and little else is. */
  static final long PAST_LINE_ENDS = ByteWords.repeat('\r' + 1);

  /** Moves the highest bit of each byte into the highest byte. */
  private static final long GATHER = 0x0002040810204081L;

  private final long delimiters;
  private long[] bits = new long[0];
  private int index;
  private long rest;

  FieldEnds(byte delimiter) {
    delimiters = ByteWords.repeat(Byte.toUnsignedInt(delimiter));
  }

  /** Starts on a buffer's content, whose last byte must be a line feed. */
  void find(byte[] bytes, int length) {
    int count = length / Long.SIZE + 1;
    bits = bits.length < count ? new long[count] : bits;
    for (int i = 0; i < count; i++) {
      bits[i] = bitsAt(bytes, i * Long.SIZE);
    }
    index = 0;
    rest = bits[0];
  }

  private long bitsAt(byte[] bytes, int start) {
    long found = 0;
    for (int at = 0; at < Long.SIZE; at += Long.BYTES) {
      long word = ByteWords.get(bytes, start + at);
      long marks = ByteWords.matches(word, delimiters) | ByteWords.below(word, PAST_LINE_ENDS);
      found |= (marks * GATHER) >>> (Long.SIZE - Byte.SIZE) << at;
    }
    return found;
  }

  /** The first place from a position on that has not been given yet. A few are no field's end. */
  int next(int from) {
    int at;
    do {
      while (rest == 0) {
        rest = bits[++index];
      }
      at = index * Long.SIZE + Long.numberOfTrailingZeros(rest);
      rest &= rest - 1;
    } while (at < from);
    return at;
  }
}
