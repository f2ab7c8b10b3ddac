package io.tablewright.support.batch;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Scan;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.api.task.Rows;
import io.tablewright.support.column.SparkValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** The first rows of any data, for which no more is read than it takes. */
public final class FirstRows {
  private FirstRows() {}

  public static Rows of(Engine engine, Data data, int most) throws IOException {
    StructType schema = data.schema();
    Optional<Scan> scan = data.scan(schema);
    List<Row> first = new ArrayList<>();
    if (scan.isEmpty()) {
      Batches.of(engine, Data.of(data.dataset().limit(most)))
          .map("Reading", (split, rows, storage) -> take(rows, schema, most))
          .forEach(first::addAll);
      return Rows.of(schema, first);
    }
    try (BatchReader rows = Scans.join(scan.get().inOrder()).open(engine.storage())) {
      return Rows.of(schema, take(rows, schema, most));
    }
  }

  public static boolean isEmpty(Engine engine, Data data) throws IOException {
    OptionalLong known = data.rowCount();
    return known.isPresent()
        ? known.getAsLong() == 0
        : !of(engine, data, 1).values().iterator().hasNext();
  }

  private static List<Row> take(BatchReader reader, StructType schema, int most)
      throws IOException {
    List<Row> taken = new ArrayList<>();
    for (int rows = 1; rows > 0 && taken.size() < most; ) {
      rows = reader.next();
      for (int row = 0; row < rows && taken.size() < most; row++) {
        taken.add(SparkValues.row(reader, schema, row));
      }
    }
    return taken;
  }
}
