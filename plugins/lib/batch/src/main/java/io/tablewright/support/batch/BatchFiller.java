package io.tablewright.support.batch;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import java.io.IOException;
import org.apache.spark.sql.types.StructType;

/** A reader that makes each batch whole, row by row. */
public abstract class BatchFiller implements BatchReader {
  private final Batch batch;

  protected BatchFiller(StructType schema) {
    this.batch = new Batch(schema);
  }

  /** Adds rows to an empty batch until it is full. Adding none means the end. */
  protected abstract void fill(Batch empty) throws IOException;

  @Override
  public final int next() throws IOException {
    batch.truncate(0);
    fill(batch);
    return batch.rows();
  }

  @Override
  public final Vector column(int index) {
    return batch.column(index);
  }
}
