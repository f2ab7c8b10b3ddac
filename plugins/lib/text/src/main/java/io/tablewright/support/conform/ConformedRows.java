package io.tablewright.support.conform;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.table.Reject;
import io.tablewright.support.batch.BatchFiller;
import io.tablewright.support.batch.Projection;
import io.tablewright.support.batch.RowFilter;
import io.tablewright.support.batch.RowJson;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.SparkValues;
import io.tablewright.support.text.RejectCounter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of one split that fit, for a {@link Conformer}. */
final class ConformedRows extends RowFilter {
  private final Converted all;
  private final Consumer<RejectCounter> done;
  private final RejectCounter ledger = new RejectCounter();

  private ConformedRows(Converted all, StructType schema, Consumer<RejectCounter> done) {
    super(all, schema);
    this.all = all;
    this.done = done;
  }

  /** If strict, a reject is thrown as the refusal of the table {@code name}. */
  static BatchReader of(
      BatchReader input,
      String name,
      List<ColumnConformer> columns,
      boolean isStrict,
      Consumer<RejectCounter> done) {
    return new ConformedRows(new Converted(input, name, columns, isStrict), schema(columns), done);
  }

  static StructType schema(List<ColumnConformer> columns) {
    return new StructType(
        columns.stream().map(ColumnConformer::result).toArray(StructField[]::new));
  }

  /** The rejects instead, as {@link RejectCounter#REJECTS}, each with its source row as JSON. */
  static BatchReader rejects(
      BatchReader input, StructType source, String name, List<ColumnConformer> columns) {
    Converted rows = new Converted(input, name, columns, false);
    return new BatchFiller(RejectCounter.REJECTS) {
      @Override
      protected void fill(Batch batch) throws IOException {
        while (batch.rows() == 0 && rows.next() > 0) {
          for (Map.Entry<Integer, List<Reject>> row : rows.rejects.entrySet()) {
            String record = RowJson.of(SparkValues.row(input, source, row.getKey()));
            row.getValue().forEach(reject -> RejectCounter.addTo(batch, reject, record));
          }
        }
      }

      @Override
      public void close() throws IOException {
        input.close();
      }
    };
  }

  @Override
  protected void choose(int rows, BitSet kept) {
    ledger.accept(rows - all.rejects.size());
    all.rejects.values().forEach(ledger::add);
    all.rejects.keySet().forEach(kept::clear);
  }

  @Override
  public int next() throws IOException {
    int rows = super.next();
    if (rows == 0) {
      done.accept(ledger);
    }
    return rows;
  }

  /** All rows, with a NULL in place of each value that was rejected. */
  private static final class Converted extends Projection {
    private final String name;
    private final List<ColumnConformer> columns;
    private final boolean isStrict;

    /** By column: null where the source's vector serves. */
    private final ColumnConformer.@Nullable Converter[] converters;

    private final Batch converted;

    /** The rejects of the batch at hand, by row. */
    private final SortedMap<Integer, List<Reject>> rejects = new TreeMap<>();

    Converted(BatchReader input, String name, List<ColumnConformer> columns, boolean isStrict) {
      super(input, columns.stream().mapToInt(column -> column.position).toArray());
      this.name = name;
      this.columns = columns;
      this.isStrict = isStrict;
      this.converters =
          columns.stream()
              .map(column -> column.isChecked() ? column.converter() : null)
              .toArray(ColumnConformer.Converter[]::new);
      this.converted = new Batch(schema(columns));
    }

    @Override
    public int next() throws IOException {
      int rows = super.next();
      rejects.clear();
      converted.truncate(0);
      for (int i = 0; i < converters.length && rows > 0; i++) {
        ColumnConformer.Converter converter = converters[i];
        if (converter != null) {
          convert(columns.get(i), converter, super.column(i), converted.column(i));
        }
      }
      return rows;
    }

    private void convert(
        ColumnConformer column, ColumnConformer.Converter converter, Vector in, Vector out) {
      for (int row = 0; row < in.size(); row++) {
        String reason = converter.convert(in, row, out);
        if (reason != null) {
          String value = column.text(in, row);
          if (isStrict) {
            throw refusal(column.to, value, reason);
          }
          out.truncate(row);
          out.addNull();
          rejects
              .computeIfAbsent(row, any -> new ArrayList<>())
              .add(Reject.of(name, null, column.to.name(), value, reason, null));
        }
      }
    }

    private TablewrightException refusal(
        StructField column, @Nullable String value, String reason) {
      return TablewrightException.refused(
          name,
          value == null
              ? column.name() + " is required, and a new row has NULL there"
              : String.format(
                  Locale.ROOT,
                  "%s is %s, which would not keep the value '%s': %s",
                  column.name(),
                  DeclaredType.of(column),
                  Excerpts.of(value),
                  reason),
          "Mend the value, or change the column");
    }

    @Override
    public Vector column(int index) throws IOException {
      return converters[index] == null ? super.column(index) : converted.column(index);
    }

    @Override
    public Vector column(int index, BitSet rows) throws IOException {
      return converters[index] == null ? super.column(index, rows) : converted.column(index);
    }
  }
}
