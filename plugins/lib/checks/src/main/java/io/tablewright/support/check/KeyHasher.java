package io.tablewright.support.check;

import io.tablewright.support.codec.Codec;
import io.tablewright.support.codec.Hashes;
import io.tablewright.support.codec.ValueSequence;
import io.tablewright.support.shuffle.RowBatch;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/** Hashes the keys of a batch, alike for all keys that are equal. One thread uses it. */
final class KeyHasher {
  /** A fixed one, so that every run shows the same samples. */
  private static final long SEED = 0x5DEECE66DL;

  private final List<Codec> codecs;
  private final BitSet incomplete = new BitSet();

  final Hashes hashes = new Hashes(SEED);

  KeyHasher(List<Codec> codecs) {
    this.codecs = codecs;
  }

  /** The key's columns must come first in the batch. */
  void hash(RowBatch batch) throws IOException {
    hashes.reset(batch.rows());
    incomplete.clear();
    for (int i = 0; i < codecs.size(); i++) {
      ValueSequence column = batch.column(i);
      codecs.get(i).hash(column, hashes);
      for (int row = 0; row < batch.rows(); row++) {
        if (column.isNull(row)) {
          incomplete.set(row);
        }
      }
    }
  }

  /** As in SQL, a key with a NULL equals no other, and refers to nothing. */
  boolean isWhole(int row) {
    return !incomplete.get(row);
  }
}
