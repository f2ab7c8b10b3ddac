package io.tablewright.support.check.value;

import io.tablewright.api.batch.Statistics;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.replace.Claim;
import org.apache.spark.sql.types.StructField;

/** A value must be there. */
public final class NullTest implements ValueTest {
  private static final long serialVersionUID = 1;

  private final boolean emptyIsNull;

  /** In a column that cannot hold NULL, the empty text may stand for it. */
  public NullTest(StructField column) {
    this.emptyIsNull =
        column.metadata().contains(Claim.EMPTY_FOR_NULL) && Vector.isBytes(column.dataType());
  }

  @Override
  public Finder open() {
    return (values, size, failing) -> {
      for (int row = 0; row < size; row++) {
        if (values.isNull(row) || (emptyIsNull && values.start(row) == values.end(row))) {
          failing.set(row);
        }
      }
    };
  }

  @Override
  public boolean isProvedBy(Statistics column) {
    return column.nulls() == 0 && !emptyIsNull;
  }
}
