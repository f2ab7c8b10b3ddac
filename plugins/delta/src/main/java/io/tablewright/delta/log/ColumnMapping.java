package io.tablewright.delta.log;

import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.parquet.FooterNotes;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Columns that a table's files know by names and ids of their own, at any depth. */
final class ColumnMapping {
  static final String MODE = "delta.columnMapping.mode";
  private static final String MAX_ID = "delta.columnMapping.maxColumnId";
  private static final String PHYSICAL_NAME = "delta.columnMapping.physicalName";
  private static final String ID = "delta.columnMapping.id";

  private ColumnMapping() {}

  static String mode(Map<String, String> properties) {
    return properties.getOrDefault(MODE, "none").toLowerCase(Locale.ROOT);
  }

  /** Without Delta's notes, and with limits on the top-level columns only. */
  static StructType plain(StructType schema) {
    return Schemas.map(
        schema,
        field ->
            new StructField(
                field.name(),
                rebuild(
                    field.dataType(),
                    part -> DataTypes.createStructField(part.name(), part.dataType(), true)),
                field.nullable(),
                field.metadata().contains(DeclaredType.KEY)
                    ? new MetadataBuilder()
                        .putString(DeclaredType.KEY, DeclaredType.of(field))
                        .build()
                    : Metadata.empty()));
  }

  static StructType physical(StructType schema, boolean withIds) {
    return (StructType)
        rebuild(
            schema,
            field -> {
              Metadata notes = field.metadata();
              return new StructField(
                  notes.contains(PHYSICAL_NAME) ? notes.getString(PHYSICAL_NAME) : field.name(),
                  field.dataType(),
                  true,
                  withIds && notes.contains(ID)
                      ? new MetadataBuilder()
                          .putLong(FooterNotes.FIELD_ID, notes.getLong(ID))
                          .build()
                      : Metadata.empty());
            });
  }

  /** Gives each column a name and an id that the table has never had, and notes that it has. */
  static StructType assign(StructType schema, Map<String, String> properties) {
    AtomicLong last = new AtomicLong(Long.parseLong(properties.getOrDefault(MAX_ID, "0")));
    DataType mapped =
        rebuild(
            schema,
            field ->
                new StructField(
                    field.name(),
                    field.dataType(),
                    field.nullable(),
                    new MetadataBuilder()
                        .withMetadata(field.metadata())
                        .putLong(ID, last.incrementAndGet())
                        .putString(PHYSICAL_NAME, "col-" + UUID.randomUUID())
                        .build()));
    properties.put(MAX_ID, last.toString());
    properties.put(MODE, mode(properties).replace("none", "name"));
    return (StructType) mapped;
  }

  private static DataType rebuild(DataType type, UnaryOperator<StructField> change) {
    if (type instanceof ArrayType) {
      return DataTypes.createArrayType(rebuild(((ArrayType) type).elementType(), change));
    }
    if (type instanceof MapType) {
      MapType map = (MapType) type;
      return DataTypes.createMapType(
          rebuild(map.keyType(), change), rebuild(map.valueType(), change));
    }
    return type instanceof StructType
        ? Schemas.map(
            (StructType) type,
            field ->
                change.apply(
                    new StructField(
                        field.name(),
                        rebuild(field.dataType(), change),
                        field.nullable(),
                        field.metadata())))
        : type;
  }

  /** A type and all types within it. */
  static Stream<DataType> types(DataType type) {
    Stream<DataType> parts = Stream.empty();
    if (type instanceof ArrayType) {
      parts = Stream.of(((ArrayType) type).elementType());
    } else if (type instanceof MapType) {
      parts = Stream.of(((MapType) type).keyType(), ((MapType) type).valueType());
    } else if (type instanceof StructType) {
      parts = Stream.of(((StructType) type).fields()).map(StructField::dataType);
    }
    return Stream.concat(Stream.of(type), parts.flatMap(ColumnMapping::types));
  }

  static Stream<StructField> fields(StructType schema) {
    return types(schema)
        .filter(StructType.class::isInstance)
        .flatMap(struct -> Stream.of(((StructType) struct).fields()));
  }
}
