package io.tablewright.support.batch;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Statistics;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.VectorValues;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Some columns of other rows, in any order and under any names, and columns of one value. */
public final class Select extends DerivedData {
  private static final int ABSENT = -1;

  private final Data input;
  private final StructType given;
  private final int[] sources;
  private final Map<String, Object> constants;

  private Select(
      Engine engine, Data input, StructType schema, int[] sources, Map<String, Object> constants)
      throws IOException {
    super(engine, input, schema);
    this.input = input;
    this.given = input.schema();
    this.sources = sources;
    this.constants = constants;
  }

  /** The same values as other columns, by position. */
  public static Data as(Engine engine, Data input, StructType schema) throws IOException {
    return schema.equals(input.schema())
        ? input
        : new Select(engine, input, schema, IntStream.range(0, schema.size()).toArray(), Map.of());
  }

  /** Columns by name. Those that the input lacks are NULL. */
  public static Data byName(Engine engine, Data input, StructType schema) throws IOException {
    return byName(engine, input, schema, Map.of());
  }

  /** The same, with values in place of NULL for some of those columns. */
  public static Data byName(
      Engine engine, Data input, StructType schema, Map<String, Object> constants)
      throws IOException {
    StructType given = input.schema();
    int[] sources =
        Stream.of(schema.fieldNames()).mapToInt(name -> ColumnNames.indexOf(given, name)).toArray();
    return schema.equals(given)
        ? input
        : new Select(engine, input, schema, sources, new HashMap<>(constants));
  }

  @Override
  public OptionalLong rowCount() throws IOException {
    return input.rowCount();
  }

  @Override
  public Map<String, Statistics> statistics(StructType columns) throws IOException {
    Map<String, Statistics> known = input.statistics(needs(columns));
    Map<String, Statistics> renamed = new HashMap<>();
    int[] from = sources(columns);
    for (int i = 0; i < from.length; i++) {
      Statistics column = from[i] == ABSENT ? null : known.get(given.apply(from[i]).name());
      if (column != null) {
        renamed.put(columns.apply(i).name(), column);
      }
    }
    return renamed;
  }

  @Override
  protected StructType needs(StructType columns) {
    return Projection.fields(given, used(columns));
  }

  private int[] used(StructType columns) {
    return IntStream.of(sources(columns)).filter(at -> at != ABSENT).sorted().distinct().toArray();
  }

  private int[] sources(StructType columns) {
    return IntStream.of(Projection.positions(columns, schema())).map(at -> sources[at]).toArray();
  }

  @Override
  protected Scans.Wrapper operator(StructType columns) {
    int[] used = used(columns);
    int[] positions =
        IntStream.of(sources(columns)).map(at -> Arrays.binarySearch(used, at)).toArray();
    Map<String, Object> values = constants;
    return (split, rows) -> new Padded(rows, positions, columns, values);
  }

  /** A projection in which a negative position stands for a constant. */
  private static final class Padded extends Projection {
    private final int[] positions;
    private final StructType columns;
    private final Map<String, Object> constants;
    private final Batch padding;
    private int rows;

    Padded(BatchReader input, int[] positions, StructType columns, Map<String, Object> constants) {
      super(input, positions);
      this.positions = positions;
      this.columns = columns;
      this.constants = constants;
      this.padding = new Batch(columns);
    }

    @Override
    public int next() throws IOException {
      rows = super.next();
      return rows;
    }

    @Override
    public Vector column(int index) throws IOException {
      return positions[index] < 0 ? padding(index) : super.column(index);
    }

    @Override
    public Vector column(int index, BitSet wanted) throws IOException {
      return positions[index] < 0 ? padding(index) : super.column(index, wanted);
    }

    private Vector padding(int index) {
      StructField column = columns.apply(index);
      return VectorValues.repeat(
          padding.column(index), constants.get(column.name()), column.dataType(), rows);
    }
  }
}
