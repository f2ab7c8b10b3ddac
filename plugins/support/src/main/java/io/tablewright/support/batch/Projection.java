package io.tablewright.support.batch;
import java.util.Arrays;
import io.tablewright.api.batch.BatchReader;
import java.util.BitSet;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;
import io.tablewright.api.batch.Vector;


/** Some columns of another reader. */
public class Projection implements BatchReader {
  private final BatchReader input;
  private final int[] positions;

  public Projection(BatchReader input, int[] positions) {
    this.input = input;
    this.positions = positions;
  }

  /** Where each of {@code columns} stands among {@code all}. */
  static int[] positions(StructType columns, StructType all) {
    // Names may repeat in a query's result, so all columns are taken by position.
    return Arrays.equals(columns.fieldNames(), all.fieldNames())
        ? IntStream.range(0, all.size()).toArray()
        : Stream.of(columns.fieldNames()).mapToInt(all::fieldIndex).toArray();
  }

  @Override
  public int next() throws IOException {
    return input.next();
  }

  @Override
  public Vector column(int index) throws IOException {
    return input.column(positions[index]);
  }

  @Override
  public Vector column(int index, BitSet rows) throws IOException {
    return input.column(positions[index], rows);
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
