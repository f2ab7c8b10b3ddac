package io.tablewright.jdbc;
import io.tablewright.api.batch.BatchReader;

import io.tablewright.support.batch.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** The rows of some batches as a loader sends them, checked as Spark's rows are. */
final class BatchRows implements Iterator<@Nullable Object[]> {
  private final BatchReader batches;
  private final RowCheck check;
  private final DataType[] types;
  private int rows;
  private int row;

  BatchRows(BatchReader batches, Landing landing) {
    this.batches = batches;
    this.check = new RowCheck(landing);
    this.types =
        landing.columns().stream()
            .map(column -> column.valueType().rowType(column.sparkType()))
            .toArray(DataType[]::new);
  }

  @Override
  public boolean hasNext() {
    if (row == rows) {
      row = 0;
      try {
        rows = batches.next();
      } catch (IOException unread) {
        throw new UncheckedIOException(unread);
      }
    }
    return rows > 0;
  }

  @Override
  public @Nullable Object[] next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    @Nullable Object[] values = new Object[types.length];
    try {
      for (int i = 0; i < values.length; i++) {
        values[i] = Values.get(batches.column(i), row, types[i]);
      }
    } catch (IOException unread) {
      throw new UncheckedIOException(unread);
    }
    row++;
    return check.call(RowFactory.create(values));
  }
}
