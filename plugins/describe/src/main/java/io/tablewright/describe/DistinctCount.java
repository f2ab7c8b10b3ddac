package io.tablewright.describe;

import java.io.Serializable;
import java.util.stream.LongStream;

/**
 * Counts distinct hashes, exactly while they are few. Beyond that it keeps only those below a limit
 * that it halves as needed, and so has a known share of them all.
 */
final class DistinctCount implements Serializable {
  private static final long serialVersionUID = 1;

  /** At least half of these are kept, so an estimate's standard error is below 1%. */
  private static final int MOST = 1 << 15;

  /** A hash table of odd numbers, in which 0 marks a free slot. */
  private long[] slots = new long[16];

  private int size;

  /** How many of a kept hash's first bits are 0. */
  private int halvings;

  void add(long hash) {
    if (Long.numberOfLeadingZeros(hash) < halvings) {
      return;
    }
    int at = (int) (hash >> 1) & (slots.length - 1);
    while (slots[at] != 0 && slots[at] != (hash | 1)) {
      at = (at + 1) & (slots.length - 1);
    }
    if (slots[at] == 0) {
      slots[at] = hash | 1;
      if (++size > MOST) {
        rebuild(slots.length, halvings + 1);
      } else if (2 * size > slots.length) {
        rebuild(2 * slots.length, halvings);
      }
    }
  }

  void addAll(DistinctCount other) {
    rebuild(slots.length, Math.max(halvings, other.halvings));
    addAll(other.slots);
  }

  private void addAll(long[] hashes) {
    LongStream.of(hashes).filter(hash -> hash != 0).forEach(this::add);
  }

  private void rebuild(int capacity, int share) {
    long[] old = slots;
    slots = new long[capacity];
    size = 0;
    halvings = share;
    addAll(old);
  }

  boolean isExact() {
    return halvings == 0;
  }

  long count() {
    return (long) size << halvings;
  }
}
