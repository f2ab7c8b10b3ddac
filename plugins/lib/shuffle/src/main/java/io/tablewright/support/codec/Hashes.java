package io.tablewright.support.codec;

import io.tablewright.support.batch.ByteWords;
import java.util.Arrays;

/**
 * The 128-bit hashes of a batch of rows, built a column at a time.
 *
 * <p>Each half is a chain through a mixing function of its own, so a value's effect depends on all
 * values before it. Both functions are one-to-one: rows that differ in a single word never collide.
 * NULL and the length of a text are steps of the chain too.
 */
public final class Hashes implements ValueSequence.ByteSink {
  private final long seed;
  private long[] high = new long[0];
  private long[] low = new long[0];

  /** With a random seed, a table cannot be made to collide with another. */
  public Hashes(long seed) {
    this.seed = seed;
  }

  /** Starts on a new batch. */
  public void reset(int rows) {
    if (rows > high.length) {
      high = new long[rows];
      low = new long[rows];
    }
    Arrays.fill(high, 0, rows, seed);
    Arrays.fill(low, 0, rows, murmur(seed));
  }

  /** One half of a row's hash so far. */
  public long high(int row) {
    return high[row];
  }

  public long low(int row) {
    return low[row];
  }

  public void add(int row, long word) {
    high[row] = murmur(high[row] ^ word);
    low[row] = splitMix(low[row] + word);
  }

  /** Takes a step that no word takes. */
  void addNull(int row) {
    high[row] = splitMix(high[row]);
    low[row] = murmur(low[row]);
  }

  @Override
  public void accept(int row, byte[] bytes, int from, int length) {
    long one = murmur(high[row] ^ length);
    long other = splitMix(low[row] + length);
    int end = from + length;
    for (int at = from; at < end; at += Long.BYTES) {
      long word = ByteWords.upTo(bytes, at, end);
      one = murmur(one ^ word);
      other = splitMix(other + word);
    }
    high[row] = one;
    low[row] = other;
  }

  /** The finalizer of MurmurHash3. */
  private static long murmur(long value) {
    long mixed = (value ^ (value >>> 33)) * 0xff51afd7ed558ccdL;
    mixed = (mixed ^ (mixed >>> 33)) * 0xc4ceb9fe1a85ec53L;
    return mixed ^ (mixed >>> 33);
  }

  /** The finalizer of SplitMix64. */
  private static long splitMix(long value) {
    long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }
}
