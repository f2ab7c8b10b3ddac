package io.tablewright.support.batch;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import java.io.IOException;
import java.util.BitSet;
import org.apache.spark.sql.types.StructType;

/** Some rows of another reader. Columns are still decoded only if they are asked for. */
public abstract class RowFilter implements BatchReader {
  private final BatchReader input;
  private final Batch compacted;
  private final BitSet kept = new BitSet();
  private boolean keepsAll;

  /** The result has the first columns of the input, as many as the schema has. */
  protected RowFilter(BatchReader input, StructType columns) {
    this.input = input;
    this.compacted = new Batch(columns);
  }

  /** Clears the rows to leave out of the input's batch, of which all are set. */
  protected abstract void choose(int rows, BitSet kept) throws IOException;

  @Override
  public int next() throws IOException {
    compacted.truncate(0);
    for (int rows = input.next(); rows > 0; rows = input.next()) {
      kept.clear();
      kept.set(0, rows);
      choose(rows, kept);
      int count = kept.cardinality();
      keepsAll = count == rows;
      if (count > 0) {
        return count;
      }
    }
    return 0;
  }

  @Override
  public final Vector column(int index) throws IOException {
    return keepsAll ? input.column(index) : compact(index, kept);
  }

  @Override
  public final Vector column(int index, BitSet rows) throws IOException {
    if (keepsAll) {
      return input.column(index, rows);
    }
    BitSet wanted = new BitSet();
    for (int row = kept.nextSetBit(0), at = 0; row >= 0; row = kept.nextSetBit(row + 1), at++) {
      if (rows.get(at)) {
        wanted.set(row);
      }
    }
    return compact(index, wanted);
  }

  private Vector compact(int index, BitSet wanted) throws IOException {
    Vector column = compacted.column(index);
    if (column.size() == 0) {
      Vector all = input.column(index, wanted);
      for (int from = kept.nextSetBit(0); from >= 0; ) {
        int to = kept.nextClearBit(from);
        column.addAll(all, from, to);
        from = kept.nextSetBit(to);
      }
    }
    return column;
  }

  @Override
  public final void close() throws IOException {
    input.close();
  }
}
