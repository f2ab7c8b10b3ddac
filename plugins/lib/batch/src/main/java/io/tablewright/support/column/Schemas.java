package io.tablewright.support.column;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;

import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;

/** Compares schemas, and makes new ones from them. */
public final class Schemas {

  private Schemas() {}

  /**
   * Whether rows that overwrite a table leave its columns and their limits as they are. They do if
   * they have the same columns, and no schema gives them other limits.
   */
  public static boolean keeps(StructType rows, StructType table) {
    return isExact(rows, table)
        && IntStream.range(0, rows.size())
            .filter(at -> DeclaredType.isBinding(rows.apply(at)))
            .allMatch(
                at ->
                    rows.apply(at).nullable() == table.apply(at).nullable()
                        && DeclaredType.of(rows.apply(at))
                            .equals(DeclaredType.of(table.apply(at))));
  }

  /** Whether readers fill up some column's values with spaces. */
  public static boolean pads(StructType schema) {
    return Stream.of(schema.fields()).anyMatch(DeclaredType::isPadded);
  }

  /** Whether two schemas have the same names and types in the same order. */
  public static boolean isExact(StructType one, StructType other) {
    return describe(bare(one)).equals(describe(bare(other)));
  }

  /** The names and declared types, as people read them. */
  public static String describe(StructType schema) {
    return Stream.of(schema.fields())
        .map(field -> field.name() + " " + DeclaredType.of(field))
        .collect(joining(", ", "(", ")"));
  }

  /** The schema without lengths, comments and required columns. */
  public static StructType bare(StructType schema) {
    return map(schema, field -> DataTypes.createStructField(field.name(), field.dataType(), true));
  }

  /** The schema with each column replaced. */
  public static StructType map(StructType schema, UnaryOperator<StructField> change) {
    return new StructType(Stream.of(schema.fields()).map(change).toArray(StructField[]::new));
  }

  public static boolean isNested(DataType type) {
    return type instanceof ArrayType || type instanceof MapType || type instanceof StructType;
  }

  /** A nested type with each of its parts replaced and nullable. Any other stays as it is. */
  public static DataType mapParts(DataType type, UnaryOperator<DataType> part) {
    if (type instanceof ArrayType) {
      return DataTypes.createArrayType(part.apply(((ArrayType) type).elementType()));
    }
    if (type instanceof MapType) {
      MapType map = (MapType) type;
      return DataTypes.createMapType(part.apply(map.keyType()), part.apply(map.valueType()));
    }
    return type instanceof StructType
        ? map(
            (StructType) type,
            field -> DataTypes.createStructField(field.name(), part.apply(field.dataType()), true))
        : type;
  }

  /** The type that holds another's values: without lengths, and with parts that may be NULL. */
  public static DataType plain(DataType type) {
    return type instanceof CharType || type instanceof VarcharType
        ? DataTypes.StringType
        : mapParts(type, Schemas::plain);
  }

  /** Some of the schema's columns. */
  public static StructType filter(StructType schema, Predicate<StructField> test) {
    return new StructType(Stream.of(schema.fields()).filter(test).toArray(StructField[]::new));
  }

  /** The schema's columns, to select them in its order. */
  public static Column[] columns(StructType schema) {
    return Stream.of(schema.fieldNames()).map(Schemas::column).toArray(Column[]::new);
  }

  private static Column column(String name) {
    return col(SqlQuoting.identifier(name));
  }
}
