package io.tablewright.support.batch;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Split;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.task.Rows;
import io.tablewright.support.column.VectorValues;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Rows in this JVM's memory, as one split. */
public final class RowData extends SplitData {
  /** Columns that vectors do not {@linkplain Vector#holds hold} must be NULL. */
  public RowData(Rows rows, Engine engine) {
    super(engine, rows.schema(), splits(rows));
  }

  private static List<Split> splits(Rows rows) {
    StructType schema = rows.schema();
    List<Row> values = new ArrayList<>();
    rows.values().forEach(values::add);
    return values.isEmpty()
        ? List.of()
        : List.of(storage -> reader(schema, values.iterator(), () -> {}));
  }

  /**
   * Reads rows with values as {@link VectorValues#get} gives them, and closes their source with
   * itself.
   */
  public static BatchReader reader(StructType schema, Iterator<Row> rows, Closeable source) {
    StructField[] fields = schema.fields();
    return new BatchFiller(schema) {
      @Override
      protected void fill(Batch batch) {
        while (!batch.isFull() && rows.hasNext()) {
          Row row = rows.next();
          for (int index = 0; index < fields.length; index++) {
            VectorValues.add(batch.column(index), row.get(index), fields[index].dataType());
          }
        }
      }

      @Override
      public void close() throws IOException {
        source.close();
      }
    };
  }
}
