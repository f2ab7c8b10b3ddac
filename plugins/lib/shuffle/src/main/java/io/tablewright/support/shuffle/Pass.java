package io.tablewright.support.shuffle;

import java.io.IOException;
import java.io.Serializable;

/**
 * One reading of both tables, wherever it runs: rows are packed into blocks, the blocks of a
 * partition are brought together and reduced, and the results are merged.
 */
public interface Pass<R extends Serializable> extends Serializable {
  /** What packs the batches of one stretch of rows, on one thread. */
  Packing packing(Side side);

  R reduce(int partition, Cursor<Block> blocks) throws IOException;

  /** May change and return either argument. */
  R merge(R one, R other);

  /** Writes the records of a batch. */
  interface Packing {
    void pack(RowBatch batch, Packer out) throws IOException;
  }
}
