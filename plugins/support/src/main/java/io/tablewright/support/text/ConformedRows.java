package io.tablewright.support.text;
import java.util.ArrayList;
import io.tablewright.api.batch.Batch;
import io.tablewright.support.batch.BatchFiller;
import io.tablewright.api.batch.BatchReader;
import java.util.function.Consumer;
import io.tablewright.support.DeclaredType;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import io.tablewright.api.table.Reject;
import java.util.SortedMap;
import io.tablewright.support.batch.SparkValues;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import io.tablewright.api.TablewrightException;
import java.util.TreeMap;
import io.tablewright.api.batch.Vector;


/** The rows of one split that fit, for a {@link Conformer}. */
final class ConformedRows implements BatchReader {
  private final BatchReader input;
  private final String name;
  private final List<ColumnConformer> columns;
  private final boolean isStrict;
  private final Consumer<Ledger> done;
  private final Ledger ledger = new Ledger();

  // By column: null where the source's vector serves.
  private final ColumnConformer.@Nullable Converter[] converters;

  /** With a NULL in place of each value that was rejected. */
  private final Vector[] converted;

  /** Without the rows that were rejected. Filled only for a batch that has any. */
  private final Vector[] kept;

  /** The rejects of the batch at hand, by their rows in the source's batch. */
  private final SortedMap<Integer, List<Reject>> rejects = new TreeMap<>();

  private int sourceRows;

  /** If strict, a reject is thrown as the refusal of the table {@code name}. */
  ConformedRows(
      BatchReader input,
      String name,
      List<ColumnConformer> columns,
      boolean isStrict,
      Consumer<Ledger> done) {
    this.input = input;
    this.name = name;
    this.columns = columns;
    this.isStrict = isStrict;
    this.done = done;
    this.converters =
        columns.stream()
            .map(column -> column.isChecked() ? column.converter() : null)
            .toArray(ColumnConformer.Converter[]::new);
    this.converted = vectors(columns);
    this.kept = vectors(columns);
  }

  private static Vector[] vectors(List<ColumnConformer> columns) {
    return columns.stream()
        .map(column -> new Vector(column.result().dataType()))
        .toArray(Vector[]::new);
  }

  /** The rejects instead, as {@link Ledger#REJECTS}, each with its source row as JSON. */
  static BatchReader rejects(
      BatchReader input, StructType source, String name, List<ColumnConformer> columns) {
    ConformedRows rows = new ConformedRows(input, name, columns, false, ledger -> {});
    return new BatchFiller(Ledger.REJECTS) {
      @Override
      protected void fill(Batch batch) throws IOException {
        while (batch.rows() == 0 && rows.convert()) {
          for (Map.Entry<Integer, List<Reject>> row : rows.rejects.entrySet()) {
            String record = SparkValues.json(input, source, row.getKey());
            row.getValue().forEach(reject -> Ledger.addTo(batch, reject, record));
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
  public int next() throws IOException {
    while (convert()) {
      ledger.accept(sourceRows - rejects.size());
      rejects.values().forEach(ledger::add);
      if (rejects.size() < sourceRows) {
        return sourceRows - rejects.size();
      }
    }
    done.accept(ledger);
    return 0;
  }

  /** Converts the source's next batch, if there is one. */
  private boolean convert() throws IOException {
    sourceRows = input.next();
    rejects.clear();
    for (int i = 0; i < converters.length && sourceRows > 0; i++) {
      kept[i].truncate(0);
      ColumnConformer.Converter converter = converters[i];
      if (converter != null) {
        convert(columns.get(i), converter, converted[i]);
      }
    }
    return sourceRows > 0;
  }

  private void convert(ColumnConformer column, ColumnConformer.Converter converter, Vector out)
      throws IOException {
    Vector in = input.column(column.position);
    out.truncate(0);
    for (int row = 0; row < sourceRows; row++) {
      String reason = converter.convert(in, row, out);
      if (reason != null) {
        String value = column.text(in, row);
        if (isStrict) {
          throw refusal(column.to, value, reason);
        }
        out.addNull();
        rejects
            .computeIfAbsent(row, any -> new ArrayList<>())
            .add(Reject.of(name, null, column.to.name(), value, reason, null));
      }
    }
  }

  private TablewrightException refusal(StructField column, @Nullable String value, String reason) {
    return TablewrightException.refused(
        name,
        value == null
            ? column.name() + " is required, and a new row has NULL there"
            : String.format(
                Locale.ROOT,
                "%s is %s, which would not keep the value '%s': %s",
                column.name(),
                DeclaredType.of(column),
                Ledger.shortened(value),
                reason),
        "Mend the value, or change the column");
  }

  @Override
  public Vector column(int index) throws IOException {
    Vector all =
        converters[index] == null ? input.column(columns.get(index).position) : converted[index];
    if (rejects.isEmpty()) {
      return all;
    }
    if (kept[index].size() == 0) {
      IntStream.range(0, sourceRows)
          .filter(row -> !rejects.containsKey(row))
          .forEach(row -> kept[index].add(all, row));
    }
    return kept[index];
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
