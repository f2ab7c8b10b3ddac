package io.tablewright.support.batch;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The rows of several readers, one after another. Each is opened when its turn comes. */
final class ChainedReader implements BatchReader {
  private final Opener readers;
  private @Nullable BatchReader current;

  /** Gives the next reader, or null if there is none. */
  @FunctionalInterface
  interface Opener {
    @Nullable BatchReader next() throws IOException;
  }

  ChainedReader(Opener readers) {
    this.readers = readers;
  }

  @Override
  public int next() throws IOException {
    int rows = current == null ? 0 : current.next();
    while (rows == 0) {
      close();
      current = readers.next();
      if (current == null) {
        return 0;
      }
      rows = current.next();
    }
    return rows;
  }

  @Override
  public Vector column(int index) throws IOException {
    return requireNonNull(current).column(index);
  }

  @Override
  public Vector column(int index, BitSet rows) throws IOException {
    return requireNonNull(current).column(index, rows);
  }

  @Override
  public void close() throws IOException {
    BatchReader finished = current;
    current = null;
    if (finished != null) {
      finished.close();
    }
  }
}
