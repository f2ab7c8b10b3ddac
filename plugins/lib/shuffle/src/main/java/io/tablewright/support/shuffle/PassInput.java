package io.tablewright.support.shuffle;

import com.google.auto.value.AutoValue;
import io.tablewright.api.table.Data;
import org.apache.spark.sql.types.StructType;

/** Rows to read, and which of their columns, in the order of a {@link RowBatch}. */
@AutoValue
public abstract class PassInput {
  public abstract Side side();

  public abstract Data data();

  public abstract StructType columns();

  public static PassInput of(Side side, Data data, StructType columns) {
    return new AutoValue_PassInput(side, data, columns);
  }
}
