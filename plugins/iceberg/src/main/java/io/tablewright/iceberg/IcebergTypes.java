package io.tablewright.iceberg;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.support.column.Schemas;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.avro.AvroSchemaUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Iceberg's types as Spark's, and the reverse. */
final class IcebergTypes {
  private static final Map<Type, DataType> SAME =
      Map.of(
          Types.BooleanType.get(), DataTypes.BooleanType,
          Types.IntegerType.get(), DataTypes.IntegerType,
          Types.LongType.get(), DataTypes.LongType,
          Types.FloatType.get(), DataTypes.FloatType,
          Types.DoubleType.get(), DataTypes.DoubleType,
          Types.DateType.get(), DataTypes.DateType,
          Types.TimestampType.withZone(), DataTypes.TimestampType,
          Types.TimestampType.withoutZone(), DataTypes.TimestampNTZType,
          Types.StringType.get(), DataTypes.StringType,
          Types.BinaryType.get(), DataTypes.BinaryType);

  private int lastId;

  private IcebergTypes() {}

  static StructType toSpark(Types.StructType struct) {
    return DataTypes.createStructType(
        struct.fields().stream()
            .map(
                field ->
                    DataTypes.createStructField(
                        field.name(), toSpark(field.type()), field.isOptional()))
            .collect(toList()));
  }

  /**
   * Times of day and UUIDs are text. So are the types that cannot be read, until one of them is.
   */
  static DataType toSpark(Type type) {
    switch (type.typeId()) {
      case DECIMAL:
        return DataTypes.createDecimalType(
            ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
      case FIXED:
        return DataTypes.BinaryType;
      case TIMESTAMP_NANO:
        return ((Types.TimestampNanoType) type).shouldAdjustToUTC()
            ? DataTypes.TimestampType
            : DataTypes.TimestampNTZType;
      case STRUCT:
        return Schemas.bare(toSpark(type.asStructType()));
      case LIST:
        return DataTypes.createArrayType(toSpark(type.asListType().elementType()));
      case MAP:
        return DataTypes.createMapType(
            toSpark(type.asMapType().keyType()), toSpark(type.asMapType().valueType()));
      default:
        return SAME.getOrDefault(type, DataTypes.StringType);
    }
  }

  static Schema toIceberg(StructType columns) {
    return new Schema(new IcebergTypes().fields(columns));
  }

  private List<Types.NestedField> fields(StructType struct) {
    List<Types.NestedField> fields = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (StructField field : struct.fields()) {
      // Files store a name as Avro allows it.
      String stored = AvroSchemaUtil.makeCompatibleName(field.name());
      if (!names.add(stored.toLowerCase(Locale.ROOT))) {
        throw TablewrightException.invalid(
            "The column " + field.name(),
            "another one would be stored as " + stored + " too",
            "Give each column a name of its own");
      }
      Type type = toIceberg(field.name(), Schemas.plain(field.dataType()));
      fields.add(
          field.nullable()
              ? Types.NestedField.optional(++lastId, field.name(), type)
              : Types.NestedField.required(++lastId, field.name(), type));
    }
    return fields;
  }

  private Type toIceberg(String column, DataType type) {
    if (type instanceof DecimalType) {
      return Types.DecimalType.of(((DecimalType) type).precision(), ((DecimalType) type).scale());
    }
    if (type instanceof StructType) {
      return Types.StructType.of(fields((StructType) type));
    }
    if (type instanceof ArrayType) {
      return Types.ListType.ofOptional(
          ++lastId, toIceberg(column, ((ArrayType) type).elementType()));
    }
    if (type instanceof MapType) {
      MapType map = (MapType) type;
      lastId += 2;
      return Types.MapType.ofOptional(
          lastId - 1, lastId, toIceberg(column, map.keyType()), toIceberg(column, map.valueType()));
    }
    DataType wide =
        List.of(DataTypes.ByteType, DataTypes.ShortType).contains(type)
            ? DataTypes.IntegerType
            : type;
    return SAME.entrySet().stream()
        .filter(pair -> pair.getValue().equals(wide))
        .map(Map.Entry::getKey)
        .findAny()
        .orElseThrow(
            () ->
                TablewrightException.invalid(
                    "The column " + column,
                    "Iceberg cannot store " + type.catalogString(),
                    "Cast it to another type"));
  }
}
