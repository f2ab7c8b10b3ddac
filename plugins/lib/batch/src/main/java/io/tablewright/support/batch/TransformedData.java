package io.tablewright.support.batch;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.types.StructType;

/**
 * Rows that an operator makes from whole rows of others, and what it finds on the way.
 *
 * @param <T> what the operator has to say about a split that it has read to its end
 */
public class TransformedData<T extends Serializable> extends DerivedData {
  private final Engine engine;
  private final Data input;
  private final Operator<T> operator;
  private final SplitResults<T> findings = new SplitResults<>();

  /** Turns batches into batches, in any JVM. */
  @FunctionalInterface
  public interface Operator<T> extends Serializable {
    /** The reader calls {@code done} when it gets to its end, and closes its input with itself. */
    BatchReader apply(BatchReader input, Consumer<T> done) throws IOException;
  }

  public TransformedData(Engine engine, Data input, StructType schema, Operator<T> operator) {
    super(engine, input, schema);
    this.engine = engine;
    this.input = input;
    this.operator = operator;
  }

  @Override
  protected final StructType needs(StructType columns) throws IOException {
    return input.schema();
  }

  @Override
  protected final Scans.Wrapper operator(StructType columns) {
    Operator<T> whole = operator;
    SplitResults<T> mailbox = findings;
    int[] positions = Projection.positions(columns, schema());
    return (split, rows) ->
        new Projection(whole.apply(rows, found -> mailbox.post(split, found)), positions);
  }

  /**
   * What the operator found in each split. Unless all have been read to their end, it reads them.
   */
  public final List<T> findings() throws IOException {
    if (findings.collect().size() != input(schema()).size()) {
      Batches.of(engine, this).map("Checking", (split, rows, storage) -> Batches.count(rows));
    }
    return List.copyOf(findings.collect().values());
  }
}
