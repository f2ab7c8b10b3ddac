package io.tablewright.support.batch;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Some columns of another reader. */
public class Projection implements BatchReader {
  private final BatchReader input;
  private final int[] positions;

  public Projection(BatchReader input, int[] positions) {
    this.input = input;
    this.positions = positions;
  }

  /** All of so many columns, for a subclass that looks at them. */
  public Projection(BatchReader input, int width) {
    this(input, IntStream.range(0, width).toArray());
  }

  /** Where each of {@code columns} stands among {@code all}. */
  public static int[] positions(StructType columns, StructType all) {
    // Names may repeat in a query's result, so all columns are taken by position.
    return Arrays.equals(columns.fieldNames(), all.fieldNames())
        ? IntStream.range(0, all.size()).toArray()
        : Stream.of(columns.fieldNames()).mapToInt(all::fieldIndex).toArray();
  }

  public static StructType fields(StructType all, int[] positions) {
    return new StructType(IntStream.of(positions).mapToObj(all::apply).toArray(StructField[]::new));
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
