package io.tablewright.files;

import io.tablewright.support.batch.ByteWords;
import io.tablewright.support.text.ValueParser;

/**
 * The values of short texts that a column has had before. Dates in another form than ISO's are slow
 * to parse, and there are few of them. A text takes the place of any other with its hash.
 */
final class ParsedTexts {
  /** For all columns of a file together. It takes 6 MB. */
  private static final int ALL_ENTRIES = 1 << 18;

  private static final int MOST_ENTRIES = 1 << 15;

  /** Most columns, and all those of a small file, never have this many texts to remember. */
  private static final int FORGOTTEN = 1000;

  /** With a byte for the length, a text is two words. */
  private static final int LONGEST = 2 * Long.BYTES - 1;

  private static final int ENTRY = 3;
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final int capacity;
  private long[] entries = new long[0];
  private int offered;

  /** For one of so many columns. */
  ParsedTexts(int columns) {
    capacity = Math.min(MOST_ENTRIES, Integer.highestOneBit(ALL_ENTRIES / columns + 1));
  }

  /** The value, or {@link ValueParser#UNUSUAL} if it is not known. */
  long get(byte[] text, int from, int to) {
    if (entries.length == 0 || from == to || to - from > LONGEST) {
      return ValueParser.UNUSUAL;
    }
    long first = ByteWords.upTo(text, from, to);
    long second = second(text, from, to);
    int at = place(first, second);
    return entries[at] == first && entries[at + 1] == second
        ? entries[at + 2]
        : ValueParser.UNUSUAL;
  }

  void put(byte[] text, int from, int to, long value) {
    if (to - from > LONGEST || (entries.length == 0 && offered++ < FORGOTTEN)) {
      return;
    }
    entries = entries.length == 0 ? new long[ENTRY * capacity] : entries;
    long first = ByteWords.upTo(text, from, to);
    long second = second(text, from, to);
    int at = place(first, second);
    entries[at] = first;
    entries[at + 1] = second;
    entries[at + 2] = value;
  }

  private static long second(byte[] text, int from, int to) {
    return ByteWords.upTo(text, from + Long.BYTES, to) << Byte.SIZE | (to - from);
  }

  private int place(long first, long second) {
    return ENTRY * ((int) (((first * MIXER + second) * MIXER) >>> 49) & (capacity - 1));
  }
}
