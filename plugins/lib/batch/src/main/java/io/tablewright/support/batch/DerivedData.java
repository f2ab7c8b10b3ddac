package io.tablewright.support.batch;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Scan;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * Rows that an operator makes from others, batch by batch. They have splits if their input has, so
 * an operator never sends a job to Spark.
 */
public abstract class DerivedData implements Data {
  private final Engine engine;
  private final Data input;
  private final StructType schema;

  /** Planned once, so that the splits stay the same. */
  private final Map<StructType, Batches> inputs = new HashMap<>();

  protected DerivedData(Engine engine, Data input, StructType schema) {
    this.engine = engine;
    this.input = input;
    this.schema = schema;
  }

  /** The input's columns that these columns are made from. */
  protected abstract StructType needs(StructType columns) throws IOException;

  /** Turns a reader of what these columns {@linkplain #needs need} into a reader of them. */
  protected abstract Scans.Wrapper operator(StructType columns) throws IOException;

  @Override
  public final StructType schema() {
    return schema;
  }

  @Override
  public final Optional<Scan> scan(StructType columns) throws IOException {
    Scans.Wrapper operator = operator(columns);
    return input(columns).scan().map(scan -> Scans.wrap(scan, operator));
  }

  @Override
  public final Dataset<Row> dataset() throws IOException {
    return scan(schema).isPresent()
        ? BatchSource.dataset(engine, this)
        : SparkBatches.dataset(engine.spark(), readers(schema), schema);
  }

  /** Where the input has no splits. */
  final JavaRDD<BatchReader> readers(StructType columns) throws IOException {
    Scans.Wrapper operator = operator(columns);
    return input(columns)
        .readers()
        .mapPartitionsWithIndex(
            (number, reader) -> List.of(operator.wrap(number, reader.next())).iterator(), false);
  }

  final synchronized Batches input(StructType columns) throws IOException {
    StructType needed = needs(columns);
    Batches planned = inputs.get(needed);
    if (planned == null) {
      planned = Batches.of(engine, input, needed);
      inputs.put(needed, planned);
    }
    return planned;
  }
}
