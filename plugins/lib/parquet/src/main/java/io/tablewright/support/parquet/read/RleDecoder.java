package io.tablewright.support.parquet.read;

import io.tablewright.support.batch.ByteWords;
import java.util.Arrays;

/** Parquet's small integers: runs of one repeated value, and runs of bit-packed ones. */
final class RleDecoder {
  private final PageBytes source;
  private final int width;
  private final long mask;
  private int[] buffer = new int[0];

  // The run at hand.
  private int left;
  private boolean isPacked;
  private int repeated;
  private long bit;

  RleDecoder(PageBytes source, int width) {
    PageReader.require(width <= Integer.SIZE, "a page has an impossible bit width");
    this.source = source;
    this.width = width;
    this.mask = (1L << width) - 1;
  }

  /** The next values, at the start of an array that is used again. */
  int[] read(int count) {
    buffer = buffer.length < count ? new int[Math.max(count, 2 * buffer.length)] : buffer;
    for (int done = 0; done < count; ) {
      int end = done + available(count - done);
      if (isPacked) {
        unpack(done, end);
      } else {
        Arrays.fill(buffer, done, end, repeated);
      }
      advance(end - done);
      done = end;
    }
    return buffer;
  }

  void skip(int count) {
    for (int wanted = count; wanted > 0; ) {
      int some = available(wanted);
      advance(some);
      wanted -= some;
    }
  }

  /** Moves past values that are 0 or 1, and returns how many were 1. */
  int skipCountingOnes(int count) {
    int ones = 0;
    for (int wanted = count; wanted > 0; ) {
      int some = Math.min(available(wanted), isPacked ? Integer.SIZE : wanted);
      ones += isPacked ? Long.bitCount(bitsAt(bit) & ((1L << some) - 1)) : repeated * some;
      advance(some);
      wanted -= some;
    }
    return ones;
  }

  /** How many of the next values, up to {@code most}, are a run of 1. It moves past those. */
  int skipRunOfOnes(int most) {
    int some = available(most);
    int ones = isPacked ? 0 : repeated * some;
    advance(ones);
    return ones;
  }

  private void unpack(int from, int to) {
    int[] into = buffer;
    long at = bit;
    for (int i = from; i < to; i++, at += width) {
      into[i] = (int) (bitsAt(at) & mask);
    }
  }

  private long bitsAt(long at) {
    return ByteWords.padded(source.array, (int) (at >>> 3)) >>> (at & 7);
  }

  private void advance(int count) {
    left -= count;
    bit += (long) count * width;
  }

  private int available(int wanted) {
    while (left == 0) {
      nextRun();
    }
    return Math.min(left, wanted);
  }

  private void nextRun() {
    int header = 0;
    for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
      next = source.takeByte();
      header |= (next & 0x7f) << shift;
    }
    int size = header >>> 1;
    isPacked = (header & 1) != 0;
    if (isPacked) {
      // Some writers do not pad the last run to its full length.
      int length = (int) Math.min((long) size * width, source.left());
      left = Math.toIntExact(Byte.SIZE * (width == 0 ? size : (long) length) / Math.max(1, width));
      bit = (long) Byte.SIZE * source.take(length);
    } else {
      left = size;
      int start = source.take((width + Byte.SIZE - 1) / Byte.SIZE);
      repeated = (int) (bitsAt((long) Byte.SIZE * start) & mask);
    }
  }
}
