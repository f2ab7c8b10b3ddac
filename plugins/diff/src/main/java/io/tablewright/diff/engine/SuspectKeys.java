package io.tablewright.diff.engine;

import io.tablewright.support.shuffle.Packer;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys that may differ, as bitmaps of their hashes. Its size has a limit: where more keys
 * differ, it holds more innocent ones too, until it holds all and the join is a plain join.
 */
public final class SuspectKeys implements Serializable {
  private static final long serialVersionUID = 1;

  /** 8 MB, between all partitions. */
  private static final int MAX_WORDS = 1 << 20;

  /** Lets one innocent key in about 250 through. */
  private static final int WORDS_PER_KEY = 4;

  /** The selected rows that were screened. */
  public final RowCounts rows = new RowCounts();

  /** By partition: null if it has no suspects, else a power of two in length. */
  private final long[] @Nullable [] bitmaps;

  SuspectKeys(int partitions) {
    this.bitmaps = new long[partitions][];
  }

  public static SuspectKeys everyKey() {
    SuspectKeys all = new SuspectKeys(1);
    all.setAll(0);
    return all;
  }

  void setAll(int partition) {
    bitmaps[partition] = new long[] {-1};
  }

  void set(int partition, long[] keyHashes) {
    if (keyHashes.length > 0) {
      int wanted = Math.min(MAX_WORDS / bitmaps.length, 2 * WORDS_PER_KEY * keyHashes.length);
      long[] bitmap = new long[Integer.highestOneBit(wanted)];
      for (long hash : keyHashes) {
        bitmap[word(hash, bitmap)] |= bit(hash);
      }
      bitmaps[partition] = bitmap;
    }
  }

  public boolean isEmpty() {
    return Stream.of(bitmaps).allMatch(Objects::isNull);
  }

  boolean contains(long keyHash) {
    long[] bitmap = bitmaps[Packer.partitionOf(keyHash, bitmaps.length)];
    return bitmap != null && (bitmap[word(keyHash, bitmap)] & bit(keyHash)) != 0;
  }

  SuspectKeys merge(SuspectKeys other) {
    rows.add(other.rows);
    Arrays.setAll(bitmaps, i -> bitmaps[i] == null ? other.bitmaps[i] : bitmaps[i]);
    return this;
  }

  private static int word(long hash, long[] bitmap) {
    return (int) ((hash >>> KeyBalances.FLAG_BITS) / Long.SIZE) & (bitmap.length - 1);
  }

  private static long bit(long hash) {
    return 1L << (hash >>> KeyBalances.FLAG_BITS);
  }
}
