package io.tablewright.api.batch;

import java.io.Closeable;
import java.io.IOException;
import java.util.BitSet;

/** Rows, a batch at a time. A column is decoded only if it is asked for. One thread uses it. */
public interface BatchReader extends Closeable {
  /** Moves to the next batch, and returns how many rows it has: 0 at the end and ever after. */
  int next() throws IOException;

  /** A column of the batch. It is valid until {@link #next}, and must not be changed. */
  Vector column(int index) throws IOException;

  /** A column in which, for the rest of the batch, only the given rows are sure to be right. */
  default Vector column(int index, BitSet rows) throws IOException {
    return column(index);
  }

  @Override
  default void close() throws IOException {}
}
