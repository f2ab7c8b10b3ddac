package io.tablewright.api.batch;

import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/** Some rows, held by column. A batch is filled, used and cleared over and over, by one thread. */
public final class Batch {
  public static final int FULL_ROWS = 8192;
  public static final int FULL_BYTES = 16 << 20;

  private final Vector[] columns;

  /** An empty batch. */
  public Batch(StructType schema) {
    columns =
        Stream.of(schema.fields())
            .map(field -> new Vector(field.dataType()))
            .toArray(Vector[]::new);
  }

  /** A view of some vectors of one size. */
  public Batch(Vector[] columns) {
    this.columns = columns.clone();
  }

  public Vector column(int index) {
    return columns[index];
  }

  public int width() {
    return columns.length;
  }

  public int rows() {
    return columns[0].size();
  }

  /** About how much memory the rows take. */
  public long bytes() {
    long bytes = 0;
    for (Vector column : columns) {
      bytes += column.footprint();
    }
    return bytes;
  }

  /** Whether it is time to pass the batch on. */
  public boolean isFull() {
    return rows() >= FULL_ROWS || bytes() >= FULL_BYTES;
  }

  /** Keeps only the first rows. It also takes back a row that was added to some columns only. */
  public void truncate(int rows) {
    for (Vector column : columns) {
      column.truncate(rows);
    }
  }
}
