package io.tablewright.iceberg;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.SparkValues;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Makes the rows of batches Iceberg's records. A value that the table would change is refused. */
final class VectorRecords {
  private final Schema schema;
  private final SparkValues[] forms;

  VectorRecords(Schema schema) {
    this.schema = schema;
    this.forms = SparkValues.of(IcebergTypes.toSpark(schema.asStruct()));
  }

  /** Sets a record to a row, with values in Iceberg's internal form. */
  void fill(StructLike record, Vector[] columns, int row) {
    for (int i = 0; i < forms.length; i++) {
      record.set(i, toIceberg(schema.columns().get(i), forms[i].get(columns[i], row)));
    }
  }

  private @Nullable Object toIceberg(Types.NestedField field, @Nullable Object value) {
    if (value == null) {
      if (field.isRequired()) {
        throw refusal(field, "NULL");
      }
      return null;
    }
    Type type = field.type();
    switch (type.typeId()) {
      case BOOLEAN:
      case INTEGER:
      case LONG:
      case FLOAT:
      case DOUBLE:
      case DATE:
      case TIMESTAMP:
        return value;
      case DECIMAL:
        return ((Decimal) value).toJavaBigDecimal().setScale(((Types.DecimalType) type).scale());
      case BINARY:
      case FIXED:
        if (type instanceof Types.FixedType
            && ((Types.FixedType) type).length() != ((byte[]) value).length) {
          throw refusal(field, ((byte[]) value).length + " bytes");
        }
        return ByteBuffer.wrap((byte[]) value);
      case STRUCT:
        GenericRecord struct = GenericRecord.create(type.asStructType());
        for (int i = 0; i < struct.size(); i++) {
          struct.set(i, part(type.asStructType().fields().get(i), (InternalRow) value, i));
        }
        return struct;
      case LIST:
        return items(type.asListType().fields().get(0), (ArrayData) value);
      case MAP:
        Iterator<@Nullable Object> values =
            items(type.asMapType().fields().get(1), ((MapData) value).valueArray()).iterator();
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        items(type.asMapType().fields().get(0), ((MapData) value).keyArray())
            .forEach(key -> map.put(key, values.next()));
        if (map.size() < ((MapData) value).numElements()) {
          throw refusal(field, "a key twice");
        }
        return map;
      default:
        try {
          return converted(field, value);
        } catch (ArithmeticException | DateTimeException | IllegalArgumentException unfit) {
          throw refusal(field, "'" + Excerpts.of(value.toString()) + "'").causedBy(unfit);
        }
    }
  }

  /** A time of day or a UUID must be spelled as it will be read. */
  private Object converted(Types.NestedField field, Object value) {
    if (field.type().typeId() == Type.TypeID.TIMESTAMP_NANO) {
      return DateTimeUtil.microsToNanos((Long) value);
    }
    String text = value.toString();
    switch (field.type().typeId()) {
      case STRING:
        if (text.indexOf('\uFFFD') >= 0 && !UTF8String.fromString(text).equals(value)) {
          throw refusal(field, "text that is not UTF-8");
        }
        return text;
      case UUID:
        requireSpelling(field, text, UUID.fromString(text).toString());
        return UUID.fromString(text);
      case TIME:
        LocalTime time = LocalTime.parse(text).truncatedTo(ChronoUnit.MICROS);
        requireSpelling(field, text, DateTimeFormatter.ISO_LOCAL_TIME.format(time));
        return DateTimeUtil.microsFromTime(time);
      default:
        throw refusal(field, "values from other tables");
    }
  }

  private void requireSpelling(Types.NestedField field, String text, String stored) {
    if (!text.equals(stored)) {
      throw refusal(field, "'" + text + "', which would be read back as '" + stored + "'");
    }
  }

  private List<@Nullable Object> items(Types.NestedField item, ArrayData array) {
    List<@Nullable Object> items = new ArrayList<>();
    for (int i = 0; i < array.numElements(); i++) {
      items.add(part(item, array, i));
    }
    return items;
  }

  private @Nullable Object part(Types.NestedField field, SpecializedGetters from, int at) {
    return toIceberg(
        field, from.isNullAt(at) ? null : from.get(at, IcebergTypes.toSpark(field.type())));
  }

  private TablewrightException refusal(Types.NestedField field, String what) {
    return TablewrightException.refused(
        "The column " + schema.findColumnName(field.fieldId()),
        "it is "
            + (field.isRequired() ? "a required " : "")
            + field.type()
            + ", and cannot hold "
            + what,
        "Mend the value, or change the column");
  }
}
