package io.tablewright.support.batch;

import io.tablewright.api.batch.Scan;
import io.tablewright.api.batch.Split;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** The rows of some splits, each of which gives all columns. */
public class SplitData implements Data {
  private final Engine engine;
  private final StructType schema;
  private final List<Split> splits;

  public SplitData(Engine engine, StructType schema, List<Split> splits) {
    this.engine = engine;
    this.schema = schema;
    this.splits = splits;
  }

  @Override
  public final StructType schema() {
    return schema;
  }

  @Override
  public final Dataset<Row> dataset() throws IOException {
    return BatchSource.dataset(engine, this);
  }

  @Override
  public final Optional<Scan> scan(StructType columns) {
    return Optional.of(Scans.project(() -> splits, schema, columns));
  }
}
