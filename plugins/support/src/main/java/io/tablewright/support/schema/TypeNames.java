package io.tablewright.support.schema;

import io.tablewright.api.table.Typing;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.VarcharType;

/** The names of types in Spark, Hive and T-SQL. A constant says whose count where they differ. */
public enum TypeNames {
  SPARK,
  TSQL;

  private static final Pattern FORM =
      Pattern.compile("([a-z][a-z_0-9 ]*?) ?(?:\\( ?(\\d{1,9}|max) ?(?:, ?(\\d{1,9}) ?)?\\))?");
  private static final int MAX_PRECISION = 38;
  private static final int FLOAT_BITS = 24;

  /**
   * The type of this name.
   *
   * @param metadata takes what Spark's type cannot say
   * @throws IllegalArgumentException with the remedy
   */
  public DataType parse(String text, MetadataBuilder metadata) {
    Matcher parts = FORM.matcher(text.strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw unknown();
    }
    String name = parts.group(1);
    Optional<Integer> size =
        Optional.ofNullable(parts.group(2))
            .filter(given -> !given.equals("max"))
            .map(Integer::valueOf);
    if (Set.of("decimal", "dec", "numeric").contains(name)) {
      int scale = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
      return decimal(size.orElse(this == TSQL ? 18 : 10), scale);
    }
    if (parts.group(3) != null) {
      throw unknown();
    }
    switch (name) {
      case "string":
      case "varchar":
      case "nvarchar":
      case "char":
      case "nchar":
      case "character":
      case "character varying":
      case "text":
      case "ntext":
        return size.<DataType>map(VarcharType::new).orElse(DataTypes.StringType);
      case "float":
        // Only T-SQL writes float(n).
        boolean isDouble = size.map(bits -> bits > FLOAT_BITS).orElse(this == TSQL);
        return isDouble ? DataTypes.DoubleType : DataTypes.FloatType;
      case "tinyint":
        if (this == TSQL) {
          metadata.putLongArray(Typing.RANGE, new long[] {0, 255});
        }
        return this == TSQL ? DataTypes.ShortType : DataTypes.ByteType;
      case "timestamp":
        // In T-SQL it is a row's version number, and no time at all.
        return this == TSQL ? DataTypes.BinaryType : DataTypes.TimestampType;
      default:
        return undisputed(name);
    }
  }

  private static DataType undisputed(String name) {
    switch (name) {
      case "byte":
        return DataTypes.ByteType;
      case "short":
      case "smallint":
        return DataTypes.ShortType;
      case "int":
      case "integer":
        return DataTypes.IntegerType;
      case "long":
      case "bigint":
        return DataTypes.LongType;
      case "real":
        return DataTypes.FloatType;
      case "double":
      case "double precision":
        return DataTypes.DoubleType;
      case "money":
        return decimal(19, 4);
      case "smallmoney":
        return decimal(10, 4);
      case "boolean":
      case "bool":
      case "bit":
        return DataTypes.BooleanType;
      case "date":
        return DataTypes.DateType;
      case "timestamp_ltz":
      case "datetime":
      case "datetime2":
      case "smalldatetime":
      case "datetimeoffset":
        return DataTypes.TimestampType;
      case "timestamp_ntz":
        return DataTypes.TimestampNTZType;
      case "binary":
      case "varbinary":
      case "image":
      case "rowversion":
        return DataTypes.BinaryType;
      case "uniqueidentifier":
        return DataTypes.StringType;
      default:
        throw unknown();
    }
  }

  private static DataType decimal(int precision, int scale) {
    if (precision < 1 || precision > MAX_PRECISION || scale > precision) {
      throw new IllegalArgumentException("Give it 1 to 38 digits, and a scale of at most as many");
    }
    return DataTypes.createDecimalType(precision, scale);
  }

  private static IllegalArgumentException unknown() {
    return new IllegalArgumentException(
        "That is not known; use string(n), tinyint, smallint, int, bigint, float, double,"
            + " decimal(p,s), boolean, date, timestamp, timestamp_ntz or binary");
  }
}
