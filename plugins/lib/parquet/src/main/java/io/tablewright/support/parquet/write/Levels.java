package io.tablewright.support.parquet.write;

import java.util.Arrays;

/** The repetition or the definition levels of a page that is being filled. */
final class Levels {
  private final int bits;
  private int[] levels = new int[16];
  private int size;

  Levels(int greatest) {
    bits = Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
  }

  void add(int level) {
    levels = size < levels.length ? levels : Arrays.copyOf(levels, 2 * size);
    levels[size++] = level;
  }

  int size() {
    return size;
  }

  /** Levels that can only be 0 are not stored. */
  void putInto(PageBuffer page) {
    if (bits > 0) {
      page.putLevels(levels, size, bits);
    }
  }

  void clear() {
    size = 0;
  }
}
