package io.tablewright.refresh;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Projection;
import io.tablewright.support.batch.TransformedData;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Marks each row by whether its whole key has a value. */
final class KeyPresence extends Projection {
  private final StructType schema;
  private final int[] key;
  private final Vector marks = new Vector(DataTypes.BooleanType);

  private KeyPresence(BatchReader input, StructType schema, int[] key) {
    super(input, schema.size());
    this.schema = schema;
    this.key = key;
  }

  /** As {@link Conditions#mark} would, which takes a second to set up Spark's parser. */
  static Data mark(Engine engine, Data rows, StructType table, StructType key) throws IOException {
    int[] positions = Projection.positions(key, table);
    return new TransformedData<Long>(
        engine,
        rows,
        rows.schema().add("tablewright_has_key", DataTypes.BooleanType),
        (input, done) -> new KeyPresence(input, table, positions));
  }

  @Override
  public int next() throws IOException {
    int rows = super.next();
    marks.truncate(0);
    long[] present = marks.extend(rows);
    Arrays.fill(present, 1);
    for (int i = 0; i < key.length && rows > 0; i++) {
      Vector column = column(key[i]);
      boolean emptyIsNull = EmptyTexts.standForNull(schema.apply(key[i])) && column.isOfBytes();
      for (int row = 0; row < rows; row++) {
        if (column.isNull(row) || (emptyIsNull && column.start(row) == column.end(row))) {
          present[row] = 0;
        }
      }
    }
    return rows;
  }

  @Override
  public Vector column(int index) throws IOException {
    return index == schema.size() ? marks : super.column(index);
  }

  @Override
  public Vector column(int index, BitSet rows) throws IOException {
    return index == schema.size() ? marks : super.column(index, rows);
  }
}
