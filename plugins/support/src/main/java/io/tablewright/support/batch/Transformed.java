package io.tablewright.support.batch;
import io.tablewright.api.batch.BatchReader;
import java.util.function.Consumer;
import io.tablewright.api.table.Data;
import org.apache.spark.sql.Dataset;
import io.tablewright.api.engine.Engine;
import java.io.IOException;
import org.apache.spark.api.java.JavaRDD;
import java.util.List;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import org.apache.spark.sql.Row;
import java.io.Serializable;
import org.apache.spark.sql.types.StructType;
import io.tablewright.api.batch.Vector;

import io.tablewright.api.batch.Split;
import io.tablewright.api.batch.Scan;

/**
 * Rows that an operator makes from others. They have splits if their input has, so an operator
 * never sends a job to Spark.
 *
 * @param <T> what the operator has to say about a split that it has read to its end
 */
public class Transformed<T extends Serializable> implements Data {
  private final Engine engine;
  private final Data input;
  private final StructType schema;
  private final Mailbox<T> findings = new Mailbox<>();
  private final Scans.Wrapper wrapper;

  /** Known once the splits, or Spark's partitions, have been planned. */
  private int splits = -1;

  private Optional<Scan> inputScan = Optional.empty();
  private @Nullable JavaRDD<BatchReader> onSpark;

  /** Turns batches into batches, in any JVM. */
  @FunctionalInterface
  public interface Operator<T> extends Serializable {
    /** The reader calls {@code done} when it gets to its end, and closes its input with itself. */
    BatchReader apply(BatchReader input, Consumer<T> done) throws IOException;
  }

  public Transformed(Engine engine, Data input, StructType schema, Operator<T> operator) {
    this.engine = engine;
    this.input = input;
    this.schema = schema;
    Mailbox<T> mailbox = findings;
    this.wrapper = (split, rows) -> operator.apply(rows, found -> mailbox.post(split, found));
  }

  @Override
  public final StructType schema() {
    return schema;
  }

  @Override
  public final synchronized Optional<Scan> scan(StructType columns) throws IOException {
    if (inputScan.isEmpty()) {
      inputScan = input.scan(input.schema());
    }
    return inputScan.map(all -> Scans.project(wrapped(all), schema, columns));
  }

  private Scan wrapped(Scan all) {
    return () -> {
      List<Split> planned = Scans.wrap(all, wrapper).splits();
      splits = planned.size();
      return planned;
    };
  }

  @Override
  public final Dataset<Row> dataset() throws IOException {
    return Vector.holdsAll(schema) && scan(schema).isPresent()
        ? BatchSource.dataset(engine, this)
        : SparkBatches.dataset(engine.spark(), Batches.of(engine, this).readers(), schema);
  }

  /** Where the input has no splits. It is planned once, so that its partitions stay the same. */
  final synchronized JavaRDD<BatchReader> readers(StructType columns) throws IOException {
    if (onSpark == null) {
      onSpark = Batches.of(engine, input).readers();
      splits = onSpark.getNumPartitions();
    }
    Scans.Wrapper operator = wrapper;
    int[] positions = Projection.positions(columns, schema);
    return onSpark.mapPartitionsWithIndex(
        (number, reader) ->
            List.<BatchReader>of(new Projection(operator.wrap(number, reader.next()), positions))
                .iterator(),
        false);
  }

  /** What the operator found in each split. Unless all have been read to their end, it reads them. */
  public final List<T> findings() throws IOException {
    if (findings.collect().size() != splits) {
      Batches.of(engine, this).map("Checking", (split, rows, storage) -> Batches.count(rows));
    }
    return List.copyOf(findings.collect().values());
  }

}
