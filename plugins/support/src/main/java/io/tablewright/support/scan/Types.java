package io.tablewright.support.scan;

import io.tablewright.support.text.ColumnNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Joins the types that several files give one column. */
final class Types {
  /** Each holds every value of those before it. */
  private static final List<DataType> WHOLE =
      List.of(DataTypes.ByteType, DataTypes.ShortType, DataTypes.IntegerType, DataTypes.LongType);

  private Types() {}

  static boolean isWhole(DataType type) {
    return WHOLE.contains(type);
  }

  /** A nested type with each of its parts replaced and nullable. Any other stays as it is. */
  static DataType rebuild(DataType type, UnaryOperator<DataType> part) {
    if (type instanceof ArrayType) {
      return DataTypes.createArrayType(part.apply(((ArrayType) type).elementType()));
    }
    if (type instanceof MapType) {
      MapType map = (MapType) type;
      return DataTypes.createMapType(part.apply(map.keyType()), part.apply(map.valueType()));
    }
    if (type instanceof StructType) {
      return new StructType(
          Stream.of(((StructType) type).fields())
              .map(
                  field ->
                      DataTypes.createStructField(field.name(), part.apply(field.dataType()), true))
              .toArray(StructField[]::new));
    }
    return type;
  }

  /** Where no file says what a column of NULLs would hold, it is an int, as it is for Spark. */
  static DataType settled(DataType type) {
    return type instanceof NullType ? DataTypes.IntegerType : rebuild(type, Types::settled);
  }

  /**
   * A type that holds every value of both.
   *
   * @throws IllegalArgumentException with the words for the column that has none
   */
  static DataType union(String column, DataType one, DataType other) {
    if (one.equals(other) || one instanceof NullType || other instanceof NullType) {
      return one instanceof NullType ? other : one;
    }
    if (isWhole(one) && isWhole(other)) {
      return WHOLE.get(Math.max(WHOLE.indexOf(one), WHOLE.indexOf(other)));
    }
    if (Set.of(one, other).equals(Set.of(DataTypes.FloatType, DataTypes.DoubleType))) {
      return DataTypes.DoubleType;
    }
    if (one instanceof DecimalType && other instanceof DecimalType) {
      DecimalType left = (DecimalType) one;
      DecimalType right = (DecimalType) other;
      int scale = Math.max(left.scale(), right.scale());
      int whole = Math.max(left.precision() - left.scale(), right.precision() - right.scale());
      if (whole + scale <= DecimalType.MAX_PRECISION()) {
        return DataTypes.createDecimalType(whole + scale, scale);
      }
    }
    if (one instanceof ArrayType && other instanceof ArrayType) {
      return rebuild(one, item -> union(column, item, ((ArrayType) other).elementType()));
    }
    if (one instanceof MapType && other instanceof MapType) {
      return DataTypes.createMapType(
          union(column, ((MapType) one).keyType(), ((MapType) other).keyType()),
          union(column, ((MapType) one).valueType(), ((MapType) other).valueType()));
    }
    if (one instanceof StructType && other instanceof StructType) {
      return fields(column.isEmpty() ? "" : column + ".", (StructType) one, (StructType) other);
    }
    throw new IllegalArgumentException(
        "its column " + column + " is " + other.catalogString() + ", but " + one.catalogString());
  }

  private static StructType fields(String prefix, StructType one, StructType other) {
    List<StructField> fields = new ArrayList<>(List.of(one.fields()));
    for (StructField field : other.fields()) {
      int at = ColumnNames.indexOf(one, field.name());
      if (at < 0) {
        fields.add(field);
      } else {
        DataType type = union(prefix + field.name(), fields.get(at).dataType(), field.dataType());
        fields.set(at, DataTypes.createStructField(fields.get(at).name(), type, true));
      }
    }
    return new StructType(fields.toArray(new StructField[0]));
  }
}
