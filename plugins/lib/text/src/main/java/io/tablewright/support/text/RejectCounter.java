package io.tablewright.support.text;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.table.Reject;
import io.tablewright.api.table.Tally;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.VectorValues;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Keeps the account of a reading, for its {@link Tally}. One thread uses it. */
public final class RejectCounter implements Serializable {
  private static final long serialVersionUID = 1;

  /** The columns of {@code CheckedData.rejects}. */
  public static final StructType REJECTS = Reject.SCHEMA.add("record", DataTypes.StringType);

  private final List<Reject> first = new ArrayList<>();
  private final Map<String, Long> causes = new LinkedHashMap<>();
  private long read;
  private long rejected;

  /** Counts a row, which is rejected if it has any rejects. */
  public void add(List<Reject> rejects) {
    read++;
    if (rejects.isEmpty()) {
      return;
    }
    rejected++;
    for (Reject reject : rejects) {
      causes.merge(reject.cause(), 1L, Long::sum);
      if (first.size() < Tally.FIRST) {
        first.add(shortened(reject));
      }
    }
  }

  /** Counts rows that have no rejects. */
  public void accept(int rows) {
    read += rows;
  }

  public Tally tally() {
    return Tally.of(read, rejected, first, causes);
  }

  /** Adds a reject of this raw record to a batch of {@link #REJECTS}. */
  public static void addTo(Batch batch, Reject reject, String record) {
    Row row = reject.toRow();
    for (int column = 0; column < batch.width(); column++) {
      Object value = column < row.size() ? row.get(column) : record;
      VectorValues.add(batch.column(column), value, REJECTS.apply(column).dataType());
    }
  }

  private static Reject shortened(Reject reject) {
    String value = reject.value();
    String shown = value == null ? null : Excerpts.of(value);
    return Reject.of(
        reject.file(), reject.line(), reject.column(), shown, reject.reason(), reject.cell());
  }
}
