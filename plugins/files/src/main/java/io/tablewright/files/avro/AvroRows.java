package io.tablewright.files.avro;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Batch;
import io.tablewright.support.batch.BatchFiller;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.column.SparkValues;
import io.tablewright.support.schema.AvroTypes;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The rows of some blocks of an Avro file. */
final class AvroRows extends BatchFiller {
  private final AvroBlocks blocks;
  private final long end;
  private final boolean rounds;
  private final int[] positions;
  private final List<Converter> converters = new ArrayList<>();
  private final List<SparkValues> forms = new ArrayList<>();

  /** Turns one of the library's values into Spark's internal form. */
  private interface Converter {
    @Nullable Object convert(@Nullable Object value);
  }

  AvroRows(AvroBlocks blocks, long from, long to, StructType columns, boolean rounds)
      throws IOException {
    super(columns);
    this.blocks = blocks;
    this.end = to;
    this.rounds = rounds;
    this.positions = new int[columns.size()];
    for (StructField column : columns.fields()) {
      Schema.Field field = blocks.getSchema().getField(column.name());
      positions[forms.size()] = field.pos();
      converters.add(converter(field.schema(), column.dataType()));
      forms.add(new SparkValues(Schemas.plain(column.dataType())));
    }
    blocks.sync(from);
  }

  @Override
  protected void fill(Batch batch) throws IOException {
    while (!batch.isFull() && blocks.hasNextBefore(end)) {
      GenericRecord record = blocks.next();
      for (int column = 0; column < positions.length; column++) {
        forms
            .get(column)
            .add(
                converters.get(column).convert(record.get(positions[column])),
                batch.column(column));
      }
    }
  }

  private Converter converter(Schema schema, DataType type) {
    List<Schema> branches = AvroTypes.branches(schema);
    UnaryOperator<Object> present =
        branches.size() == 1 ? present(branches.get(0), type) : union(schema, branches, type);
    return value -> value == null ? null : present.apply(value);
  }

  private UnaryOperator<Object> union(Schema schema, List<Schema> branches, DataType type) {
    List<Converter> members = new ArrayList<>();
    branches.forEach(
        branch ->
            members.add(converter(branch, ((StructType) type).apply(members.size()).dataType())));
    return value -> {
      int member =
          branches.indexOf(schema.getTypes().get(GenericData.get().resolveUnion(schema, value)));
      @Nullable Object[] fields = new Object[members.size()];
      fields[member] = members.get(member).convert(value);
      return new GenericInternalRow(fields);
    };
  }

  private UnaryOperator<Object> present(Schema schema, DataType type) {
    switch (schema.getType()) {
      case RECORD:
        List<Converter> fields = new ArrayList<>();
        schema
            .getFields()
            .forEach(
                field ->
                    fields.add(
                        converter(
                            field.schema(), ((StructType) type).apply(field.pos()).dataType())));
        return value ->
            new GenericInternalRow(
                IntStream.range(0, fields.size())
                    .mapToObj(at -> fields.get(at).convert(((GenericRecord) value).get(at)))
                    .toArray());
      case ARRAY:
        Converter item = converter(schema.getElementType(), ((ArrayType) type).elementType());
        return value -> items((Collection<?>) value, item);
      case MAP:
        Converter entry = converter(schema.getValueType(), ((MapType) type).valueType());
        return value ->
            new ArrayBasedMapData(
                items(((Map<?, ?>) value).keySet(), key -> text(requireNonNull(key))),
                items(((Map<?, ?>) value).values(), entry));
      case STRING:
      case ENUM:
        return AvroRows::text;
      case BYTES:
      case FIXED:
        return type instanceof DecimalType
            ? value -> decimal(bytes(value), (DecimalType) type)
            : AvroRows::bytes;
      default:
        return type.equals(DataTypes.StringType) || type.typeName().startsWith("timestamp")
            ? time(schema.getProp(LogicalType.LOGICAL_TYPE_PROP))
            : value -> value;
    }
  }

  private UnaryOperator<Object> time(String kind) {
    long factor = kind.endsWith("millis") ? 1000 : 1;
    if (kind.startsWith("time-")) {
      return value ->
          text(
              DateTimeFormatter.ISO_LOCAL_TIME.format(
                  LocalTime.ofNanoOfDay(((Number) value).longValue() * factor * 1000)));
    }
    return kind.endsWith("nanos")
        ? value -> micros((Long) value)
        : value -> Math.multiplyExact((Long) value, factor);
  }

  private long micros(long nanos) {
    if (nanos % 1000 != 0 && !rounds) {
      throw TablewrightException.refused(
          blocks.name,
          "it has a time that is finer than a microsecond",
          "Pass --round to round it");
    }
    return Math.floorDiv(nanos + 500, 1000);
  }

  private static GenericArrayData items(Collection<?> values, Converter item) {
    return new GenericArrayData(values.stream().map(item::convert).toArray());
  }

  private static UTF8String text(Object value) {
    return value instanceof Utf8
        ? UTF8String.fromBytes(((Utf8) value).getBytes(), 0, ((Utf8) value).getByteLength())
        : UTF8String.fromString(value.toString());
  }

  private static byte[] bytes(Object value) {
    if (value instanceof GenericFixed) {
      return ((GenericFixed) value).bytes();
    }
    byte[] bytes = new byte[((ByteBuffer) value).remaining()];
    ((ByteBuffer) value).get(bytes);
    return bytes;
  }

  private static Decimal decimal(byte[] unscaled, DecimalType type) {
    return Decimal.apply(
        new BigDecimal(new BigInteger(unscaled), type.scale()), type.precision(), type.scale());
  }

  @Override
  public void close() throws IOException {
    blocks.close();
  }
}
