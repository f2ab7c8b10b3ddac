package io.tablewright.support.batch;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.support.column.SparkValues;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Rows with a last column that says whether a {@link Condition} holds for each. */
final class MarkedData extends DerivedData {
  private final StructType given;
  private final Condition condition;

  MarkedData(Engine engine, Data input, String column, Condition condition) throws IOException {
    super(engine, input, input.schema().add(column, DataTypes.BooleanType, false));
    this.given = input.schema();
    this.condition = condition;
  }

  @Override
  protected StructType needs(StructType columns) {
    return Projection.fields(given, used(columns));
  }

  private int[] used(StructType columns) {
    return IntStream.concat(
            IntStream.of(Projection.positions(columns, schema())), condition.columns())
        .filter(at -> at < given.size())
        .sorted()
        .distinct()
        .toArray();
  }

  @Override
  protected Scans.Wrapper operator(StructType columns) {
    int[] used = used(columns);
    int[] positions =
        IntStream.of(Projection.positions(columns, schema()))
            .map(at -> Arrays.binarySearch(used, at))
            .toArray();
    StructType all = given;
    Condition shipped = condition;
    return (split, rows) -> new Reader(rows, positions, used, all, shipped, split);
  }

  /** A projection in which a negative position stands for the mark. */
  private static final class Reader extends Projection {
    private final BatchReader input;
    private final int[] positions;
    private final int[] used;
    private final int[] tested;
    private final SparkValues[] values;
    private final Predicate<InternalRow> test;
    private final InternalRow row;
    private final Vector marks = new Vector(DataTypes.BooleanType);

    Reader(
        BatchReader input,
        int[] positions,
        int[] used,
        StructType all,
        Condition condition,
        int split)
        throws IOException {
      super(input, positions);
      this.input = input;
      this.positions = positions;
      this.used = used;
      this.tested = condition.columns().toArray();
      this.values = SparkValues.of(Projection.fields(all, tested));
      this.test = condition.test(split);
      this.row = new GenericInternalRow(all.size());
    }

    @Override
    public int next() throws IOException {
      int rows = input.next();
      Vector[] columns = new Vector[tested.length];
      for (int i = 0; i < columns.length && rows > 0; i++) {
        columns[i] = input.column(Arrays.binarySearch(used, tested[i]));
      }
      marks.truncate(0);
      for (int at = 0; at < rows; at++) {
        for (int i = 0; i < columns.length; i++) {
          row.update(tested[i], values[i].get(columns[i], at));
        }
        marks.add(test.test(row) ? 1 : 0);
      }
      return rows;
    }

    @Override
    public Vector column(int index) throws IOException {
      return positions[index] < 0 ? marks : super.column(index);
    }

    @Override
    public Vector column(int index, BitSet rows) throws IOException {
      return positions[index] < 0 ? marks : super.column(index, rows);
    }
  }
}
