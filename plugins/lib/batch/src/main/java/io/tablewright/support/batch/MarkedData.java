package io.tablewright.support.batch;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.support.column.SparkValues;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Rows with a last column that has a {@link Condition}'s value for each. */
final class MarkedData extends DerivedData {
  private final StructType given;
  private final Condition condition;

  /** In a column that takes no NULL, a condition that gives NULL is false. */
  MarkedData(Engine engine, Data input, StructField column, Condition condition)
      throws IOException {
    super(engine, input, input.schema().add(column));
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
    StructField mark = schema().apply(given.size());
    return (split, rows) -> new Reader(rows, positions, used, all, mark, shipped, split);
  }

  /** A projection in which a negative position stands for the mark. */
  private static final class Reader extends Projection {
    private final BatchReader input;
    private final int[] positions;
    private final int[] used;
    private final int[] tested;
    private final SparkValues[] values;
    private final Function<InternalRow, @Nullable Object> value;
    private final StructField mark;
    private final SparkValues form;
    private final InternalRow row;
    private final Vector marks;

    Reader(
        BatchReader input,
        int[] positions,
        int[] used,
        StructType all,
        StructField mark,
        Condition condition,
        int split)
        throws IOException {
      super(input, positions);
      this.input = input;
      this.positions = positions;
      this.used = used;
      this.tested = condition.columns().toArray();
      this.values = SparkValues.of(Projection.fields(all, tested));
      this.value = condition.value(split);
      this.mark = mark;
      this.form = new SparkValues(mark.dataType());
      this.marks = new Vector(mark.dataType());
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
        if (mark.nullable()) {
          form.add(computed(), marks);
        } else {
          marks.add(Boolean.TRUE.equals(computed()) ? 1 : 0);
        }
      }
      return rows;
    }

    private @Nullable Object computed() {
      try {
        return value.apply(row);
      } catch (RuntimeException unfit) {
        String cause =
            TablewrightException.describe(unfit).replaceFirst(" Correct the value.*", "");
        throw TablewrightException.invalid(
                mark.nullable() ? mark.name() : "The condition",
                cause,
                "Mend it or the value, or give the column its type by --schema")
            .causedBy(unfit);
      }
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
