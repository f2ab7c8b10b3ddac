package io.tablewright.support.parquet.read;

import io.tablewright.api.batch.Vector;
import java.io.IOException;

/** The values of one top-level column within one row group, read forwards with any gaps. */
interface ColumnReader {
  /** About how much memory a row may take. */
  long bytesPerRow();

  /** How many rows, from this one on, {@link #bytesPerRow} can be trusted for. */
  default long rowsFrom(long row) throws IOException {
    return Long.MAX_VALUE;
  }

  /** Adds {@code count} rows, from a row that is not before any that was read. */
  void read(long from, int count, Vector into) throws IOException;
}
