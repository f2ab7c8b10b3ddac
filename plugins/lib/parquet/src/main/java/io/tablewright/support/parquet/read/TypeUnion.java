package io.tablewright.support.parquet.read;

import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Joins the types that several files give one column. */
final class TypeUnion {
  /** Each holds every value of those before it. */
  private static final List<DataType> WHOLE =
      List.of(DataTypes.ByteType, DataTypes.ShortType, DataTypes.IntegerType, DataTypes.LongType);

  private TypeUnion() {}

  static boolean isWhole(DataType type) {
    return WHOLE.contains(type);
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
      return Schemas.mapParts(one, item -> union(column, item, ((ArrayType) other).elementType()));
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
