package io.tablewright.iceberg;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.SparkValues;
import io.tablewright.support.column.VectorValues;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.util.UUIDUtil;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Iceberg's records as batches. */
final class RecordBatches implements BatchReader {

  private final CloseableIterable<Record> source;
  private final Iterator<Record> records;
  private final Types.NestedField[] fields;
  private final SparkValues[] forms;
  private final Batch batch;

  RecordBatches(CloseableIterable<Record> source, Schema columns) {
    StructType schema = IcebergTypes.toSpark(columns.asStruct());
    this.source = source;
    this.records = source.iterator();
    this.fields = columns.columns().toArray(Types.NestedField[]::new);
    this.forms = SparkValues.of(schema);
    this.batch = new Batch(schema);
  }

  @Override
  public int next() {
    batch.truncate(0);
    int rows = 0;
    for (;
        rows < Batch.FULL_ROWS && batch.bytes() < Batch.FULL_BYTES && records.hasNext();
        rows++) {
      Record record = records.next();
      for (int i = 0; i < fields.length; i++) {
        forms[i].add(toSpark(fields[i].name(), fields[i].type(), record.get(i)), batch.column(i));
      }
    }
    return rows;
  }

  @Override
  public Vector column(int index) {
    return batch.column(index);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  /** A value in Spark's internal form. */
  private static @Nullable Object toSpark(String column, Type type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    switch (type.typeId()) {
      case BOOLEAN:
      case INTEGER:
      case FLOAT:
        return value;
      // A default or a partition's value may be from before the column was widened.
      case LONG:
        return ((Number) value).longValue();
      case DOUBLE:
        return ((Number) value).doubleValue();
      case DECIMAL:
        return Decimal.apply((BigDecimal) value);
      case DATE:
        return value instanceof LocalDate
            ? (Object) DateTimeUtil.daysFromDate((LocalDate) value)
            : value;
      case TIMESTAMP:
      case TIMESTAMP_NANO:
        return micros(column, type, value);
      case TIME:
        LocalTime time =
            value instanceof Long ? DateTimeUtil.timeFromMicros((Long) value) : (LocalTime) value;
        return UTF8String.fromString(DateTimeFormatter.ISO_LOCAL_TIME.format(time));
      case UUID:
        return UTF8String.fromString(
            (value instanceof byte[] ? UUIDUtil.convert((byte[]) value) : value).toString());
      case STRING:
        return UTF8String.fromString(value.toString());
      case FIXED:
      case BINARY:
        return value instanceof ByteBuffer ? ByteBuffers.toByteArray((ByteBuffer) value) : value;
      case STRUCT:
        List<Types.NestedField> parts = type.asStructType().fields();
        @Nullable Object[] values = new Object[parts.size()];
        Arrays.setAll(
            values,
            i -> toSpark(column, parts.get(i).type(), ((StructLike) value).get(i, Object.class)));
        return new GenericInternalRow(values);
      case LIST:
        return array(column, type.asListType().elementType(), (Collection<?>) value);
      case MAP:
        return new ArrayBasedMapData(
            array(column, type.asMapType().keyType(), ((Map<?, ?>) value).keySet()),
            array(column, type.asMapType().valueType(), ((Map<?, ?>) value).values()));
      default:
        throw TablewrightException.invalid(
            "The column " + column, "its type " + type + " cannot be read", "Leave it out");
    }
  }

  private static GenericArrayData array(String column, Type type, Collection<?> items) {
    return new GenericArrayData(items.stream().map(item -> toSpark(column, type, item)).toArray());
  }

  private static Object micros(String column, Type type, Object value) {
    if (value instanceof Long && type.typeId() == Type.TypeID.TIMESTAMP) {
      return value;
    }
    Instant time =
        value instanceof Long
            ? Instant.EPOCH.plusNanos((Long) value)
            : value instanceof OffsetDateTime
                ? ((OffsetDateTime) value).toInstant()
                : ((LocalDateTime) value).toInstant(ZoneOffset.UTC);
    if (!time.truncatedTo(ChronoUnit.MICROS).equals(time)) {
      throw TablewrightException.invalid(
          "The column " + column,
          "its value " + time + " is finer than a microsecond",
          "Leave it out");
    }
    return VectorValues.micros(time);
  }
}
