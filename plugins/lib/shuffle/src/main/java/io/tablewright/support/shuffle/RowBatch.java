package io.tablewright.support.shuffle;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.support.codec.ValueSequence;
import java.io.IOException;
import java.util.BitSet;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Some rows of one side, with the columns of its {@link PassInput}. */
public final class RowBatch {

  private final int rows;
  private final BatchReader reader;
  private final StructField[] fields;
  private final @Nullable ValueSequence[] loaded;
  private @Nullable BitSet wanted;

  RowBatch(BatchReader reader, StructField[] fields, int rows) {
    this.rows = rows;
    this.reader = reader;
    this.fields = fields;
    this.loaded = new ValueSequence[fields.length];
  }

  public static Cursor<RowBatch> all(BatchReader reader, StructType columns) {
    return () -> {
      int rows = reader.next();
      return rows == 0 ? null : new RowBatch(reader, columns.fields(), rows);
    };
  }

  public int rows() {
    return rows;
  }

  /** Says that of the columns not yet used, only some rows will be. */
  public void narrowTo(BitSet some) {
    wanted = some;
  }

  public ValueSequence column(int index) throws IOException {
    ValueSequence column = loaded[index];
    if (column == null) {
      Vector values = wanted == null ? reader.column(index) : reader.column(index, wanted);
      column = ValueSequence.of(values, fields[index].dataType());
      loaded[index] = column;
    }
    return column;
  }

  /** A column as its reader has it. */
  public Vector vector(int index) throws IOException {
    return reader.column(index);
  }

  public ValueSequence lastColumn() throws IOException {
    return column(loaded.length - 1);
  }
}
