package io.tablewright.load;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.api.task.Rows;
import io.tablewright.support.batch.DerivedData;
import io.tablewright.support.batch.Projection;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.batch.RowFilter;
import io.tablewright.support.batch.Scans;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Some of the new rows, each known by its split and its number there. */
final class Positions implements Serializable {
  static final String COLUMN = "__tablewright_position";

  private static final long serialVersionUID = 1;

  private final Map<Integer, BitSet> bySplit = new HashMap<>();

  /** The rows with a last column for their positions. */
  static Data number(Engine engine, Data rows) throws IOException {
    StructType all = rows.schema();
    return new DerivedData(engine, rows, all.add(COLUMN, DataTypes.LongType)) {
      @Override
      protected StructType needs(StructType columns) {
        return all;
      }

      @Override
      protected Scans.Wrapper operator(StructType columns) {
        return numbering(all.size(), Projection.positions(columns, schema()));
      }
    };
  }

  private static Scans.Wrapper numbering(int width, int[] columns) {
    return (split, input) -> new Projection(new Numbered(input, width, split), columns);
  }

  void add(long position) {
    bySplit
        .computeIfAbsent((int) (position >>> Integer.SIZE), split -> new BitSet())
        .set((int) position);
  }

  Positions addAll(Positions other) {
    other.bySplit.forEach(
        (split, rows) -> bySplit.computeIfAbsent(split, any -> new BitSet()).or(rows));
    return this;
  }

  long size() {
    return bySplit.values().stream().mapToLong(BitSet::cardinality).sum();
  }

  /** These rows, out of all that were {@linkplain #number numbered}. */
  Data of(Engine engine, Data numbered, StructType shown) throws IOException {
    if (bySplit.isEmpty()) {
      return new RowData(Rows.of(shown, List.of()), engine);
    }
    return new DerivedData(engine, numbered, shown) {
      @Override
      protected StructType needs(StructType columns) {
        return columns.add(COLUMN, DataTypes.LongType);
      }

      @Override
      protected Scans.Wrapper operator(StructType columns) {
        return keeping(columns);
      }
    };
  }

  private Scans.Wrapper keeping(StructType columns) {
    return (split, input) ->
        new RowFilter(input, columns) {
          @Override
          protected void choose(int rows, BitSet kept) throws IOException {
            Vector positions = input.column(columns.size());
            for (int row = 0; row < rows; row++) {
              BitSet chosen = bySplit.get((int) (positions.number(row) >>> Integer.SIZE));
              kept.set(row, chosen != null && chosen.get((int) positions.number(row)));
            }
          }
        };
  }

  private static final class Numbered extends Projection {
    private final int width;
    private final Vector positions = new Vector(DataTypes.LongType);
    private long next;

    Numbered(BatchReader input, int width, int split) {
      super(input, width);
      this.width = width;
      this.next = (long) split << Integer.SIZE;
    }

    @Override
    public int next() throws IOException {
      int rows = super.next();
      positions.truncate(0);
      for (int row = 0; row < rows; row++) {
        positions.add(next++);
      }
      return rows;
    }

    @Override
    public Vector column(int index) throws IOException {
      return index == width ? positions : super.column(index);
    }

    @Override
    public Vector column(int index, BitSet rows) throws IOException {
      return column(index);
    }
  }
}
