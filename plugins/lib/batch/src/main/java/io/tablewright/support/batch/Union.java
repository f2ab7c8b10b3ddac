package io.tablewright.support.batch;

import io.tablewright.api.batch.Scan;
import io.tablewright.api.batch.Split;
import io.tablewright.api.table.Data;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** The rows of several tables that have the same columns, one table after another. */
public final class Union implements Data {
  private final List<Data> parts;

  private Union(List<Data> parts) {
    this.parts = List.copyOf(parts);
  }

  public static Data of(List<Data> parts) {
    return parts.size() == 1 ? parts.get(0) : new Union(parts);
  }

  @Override
  public StructType schema() throws IOException {
    return parts.get(0).schema();
  }

  @Override
  public Dataset<Row> dataset() throws IOException {
    Dataset<Row> all = parts.get(0).dataset();
    for (Data part : parts.subList(1, parts.size())) {
      all = all.union(part.dataset());
    }
    return all;
  }

  @Override
  public Optional<Scan> scan(StructType columns) throws IOException {
    List<Split> splits = new ArrayList<>();
    for (Data part : parts) {
      Optional<Scan> scan = part.scan(columns);
      if (scan.isEmpty()) {
        return scan;
      }
      splits.addAll(scan.get().splits());
    }
    return Optional.of(() -> splits);
  }
}
