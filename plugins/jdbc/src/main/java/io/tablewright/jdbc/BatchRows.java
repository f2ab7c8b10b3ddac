package io.tablewright.jdbc;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** The rows of some batches as a loader sends them: JDBC's values, and then the attempt. */
public final class BatchRows implements Iterator<@Nullable Object[]> {
  private final BatchReader batches;
  private final DataType[] types;
  private final Vector[] columns;
  private final Long attempt;
  private int rows;
  private int row;
  private long taken;

  public BatchRows(BatchReader batches, Landing landing, long attempt) {
    this.batches = batches;
    this.types = landing.columns().stream().map(SqlColumn::sparkType).toArray(DataType[]::new);
    this.columns = new Vector[types.length];
    this.attempt = attempt;
  }

  long taken() {
    return taken;
  }

  @Override
  public boolean hasNext() {
    if (row == rows) {
      row = 0;
      try {
        rows = batches.next();
        for (int i = 0; i < columns.length && rows > 0; i++) {
          columns[i] = batches.column(i);
        }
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
    @Nullable Object[] values = new Object[types.length + 1];
    for (int i = 0; i < types.length; i++) {
      values[i] = ValueType.toJdbc(columns[i], row, types[i]);
    }
    values[types.length] = attempt;
    row++;
    taken++;
    return values;
  }
}
