package io.tablewright.files.orc;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Batch;
import io.tablewright.support.batch.BatchFiller;
import io.tablewright.support.column.SparkValues;
import io.tablewright.support.column.VectorValues;
import java.io.IOException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The rows of some stripes of an ORC file. */
final class OrcRows extends BatchFiller {
  private final OrcFooter footer;
  private final boolean rounds;
  private final RecordReader rows;
  private final VectorizedRowBatch stored;
  private final List<Getter> getters = new ArrayList<>();
  private final List<SparkValues> forms = new ArrayList<>();

  /** Gives a value of the batch at hand in Spark's internal form. */
  private interface Getter {
    @Nullable Object get(int row);
  }

  OrcRows(OrcFooter footer, long from, long to, StructType columns, boolean rounds)
      throws IOException {
    super(columns);
    this.footer = footer;
    this.rounds = rounds;
    TypeDescription schema = footer.reader.getSchema();
    int[] positions =
        Stream.of(columns.fieldNames()).mapToInt(schema.getFieldNames()::indexOf).toArray();
    boolean[] included = new boolean[schema.getMaximumId() + 1];
    included[0] = true;
    for (int position : positions) {
      TypeDescription column = schema.getChildren().get(position);
      Arrays.fill(included, column.getId(), column.getMaximumId() + 1, true);
    }
    this.rows =
        footer.reader.rows(footer.reader.options().range(from, to - from).include(included));
    this.stored = schema.createRowBatch();
    for (int position : positions) {
      TypeDescription column = schema.getChildren().get(position);
      getters.add(getter(column, stored.cols[position]));
      forms.add(new SparkValues(footer.type(column)));
    }
  }

  @Override
  protected void fill(Batch batch) throws IOException {
    int size = rows.nextBatch(stored) ? stored.size : 0;
    for (int column = 0; column < getters.size(); column++) {
      for (int row = 0; row < size; row++) {
        forms.get(column).add(getters.get(column).get(row), batch.column(column));
      }
    }
  }

  private Getter getter(TypeDescription type, ColumnVector vector) throws IOException {
    Getter present = type.getCategory().isPrimitive() ? flat(type, vector) : nested(type, vector);
    return row -> {
      int at = vector.isRepeating ? 0 : row;
      return !vector.noNulls && vector.isNull[at] ? null : present.get(at);
    };
  }

  private Getter flat(TypeDescription type, ColumnVector vector) throws IOException {
    DataType result = footer.type(type);
    if (vector instanceof LongColumnVector) {
      DataType number =
          result.equals(DataTypes.DateType)
              ? DataTypes.IntegerType
              : result.equals(DataTypes.TimestampNTZType) ? DataTypes.LongType : result;
      return row -> VectorValues.number(((LongColumnVector) vector).vector[row], number);
    }
    if (vector instanceof DoubleColumnVector) {
      DoubleColumnVector numbers = (DoubleColumnVector) vector;
      return result.equals(DataTypes.FloatType)
          ? row -> (float) numbers.vector[row]
          : row -> numbers.vector[row];
    }
    if (vector instanceof DecimalColumnVector) {
      return row ->
          Decimal.apply(
              ((DecimalColumnVector) vector)
                  .vector[row]
                  .getHiveDecimal()
                  .bigDecimalValue()
                  .setScale(type.getScale()),
              type.getPrecision(),
              type.getScale());
    }
    if (vector instanceof TimestampColumnVector) {
      ZoneId zone = footer.zone(type, rows);
      return row -> micros((TimestampColumnVector) vector, row, zone, type);
    }
    BytesColumnVector texts = (BytesColumnVector) vector;
    Function<Integer, byte[]> bytes =
        row ->
            texts.length[row] == 0
                ? new byte[0]
                : Arrays.copyOfRange(
                    texts.vector[row], texts.start[row], texts.start[row] + texts.length[row]);
    return result.equals(DataTypes.BinaryType)
        ? bytes::apply
        : row -> UTF8String.fromBytes(bytes.apply(row));
  }

  private long micros(TimestampColumnVector times, int row, ZoneId zone, TypeDescription column) {
    int nanos = times.nanos[row];
    if (nanos % 1000 != 0 && !rounds) {
      throw TablewrightException.refused(
          footer.name,
          "its column "
              + column.getFullFieldName()
              + " has a time that is finer than a microsecond",
          "Pass --round to round it");
    }
    // Arrow counts a fraction before 1970 backwards from the next second, so nanos may be negative.
    long seconds = Math.floorDiv(times.time[row] - nanos / 1_000_000, 1000);
    LocalDateTime clock = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
    return clock.atZone(zone).toEpochSecond() * 1_000_000 + Math.floorDiv(nanos + 500, 1000);
  }

  private Getter nested(TypeDescription type, ColumnVector vector) throws IOException {
    List<TypeDescription> parts = type.getChildren();
    if (vector instanceof ListColumnVector) {
      ListColumnVector lists = (ListColumnVector) vector;
      Getter item = getter(parts.get(0), lists.child);
      return row -> items(lists, row, item);
    }
    if (vector instanceof MapColumnVector) {
      MapColumnVector maps = (MapColumnVector) vector;
      Getter key = getter(parts.get(0), maps.keys);
      Getter value = getter(parts.get(1), maps.values);
      return row -> new ArrayBasedMapData(items(maps, row, key), items(maps, row, value));
    }
    List<Getter> fields = new ArrayList<>();
    for (ColumnVector field : ((StructColumnVector) vector).fields) {
      fields.add(getter(parts.get(fields.size()), field));
    }
    return row -> new GenericInternalRow(fields.stream().map(field -> field.get(row)).toArray());
  }

  private static GenericArrayData items(MultiValuedColumnVector lists, int row, Getter item) {
    int start = (int) lists.offsets[row];
    return new GenericArrayData(
        IntStream.range(start, start + (int) lists.lengths[row]).mapToObj(item::get).toArray());
  }

  @Override
  public void close() throws IOException {
    try (footer) {
      rows.close();
    }
  }
}
