package io.tablewright.support.schema;

import io.tablewright.api.table.Typing;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.VarcharType;

/**
 * The names of types in Spark, Hive and SQL databases. A constant says whose count where they
 * differ.
 */
public enum TypeNames {
  SPARK,
  TSQL,
  POSTGRES,
  BIGQUERY;

  private static final Pattern FORM =
      Pattern.compile(
          "([a-z][a-z_0-9 ]*?) ?(?:\\( ?(\\d{1,9}|max)(?: char| byte)? ?(?:, ?(\\d{1,9}) ?)?\\))?( ?with(?:out)? time zone| ?unsigned)?");

  private static final Map<String, Integer> BYTES =
      Map.of("tinyint", 1, "smallint", 2, "mediumint", 3, "int", 4, "integer", 4, "bigint", 8);

  private static final Set<String> TEXTS =
      Set.of(
          "string",
          "varchar",
          "nvarchar",
          "char",
          "nchar",
          "character",
          "character varying",
          "text",
          "ntext",
          "bpchar",
          "varchar2",
          "nvarchar2");

  /** Those that Spark has no type for, and that are kept as they are written. */
  private static final Pattern AS_TEXT =
      Pattern.compile(
          "uniqueidentifier|uuid|jsonb?|xml|time(tz)?|interval|inet|cidr|citext|clob|geography|(tiny|medium|long)text");

  private static final int MAX_PRECISION = 38;
  private static final int FLOAT_BITS = 24;

  /**
   * The type of this name.
   *
   * @param metadata takes what Spark's type cannot say
   * @throws IllegalArgumentException with the remedy
   */
  public DataType parse(String text, MetadataBuilder metadata) {
    String written = text.strip();
    if (written.endsWith("[]")) {
      return DataTypes.createArrayType(
          parse(written.substring(0, written.length() - 2), new MetadataBuilder()));
    }
    if (written.contains("<")) {
      return nested(written);
    }
    Matcher parts = FORM.matcher(written.replaceAll("\\s+", " ").toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw unknown();
    }
    String name = parts.group(1);
    String suffix = Objects.toString(parts.group(4), "").strip();
    Optional<Integer> size =
        Optional.ofNullable(parts.group(2))
            .filter(given -> !given.equals("max"))
            .map(Integer::valueOf);
    if (suffix.equals("unsigned")) {
      Integer bytes = BYTES.get(name);
      metadata.putStringArray(
          Typing.BOUNDS,
          bytes == null
              ? new String[] {">= 0"}
              : new String[] {">= 0", "< " + BigInteger.ONE.shiftLeft(Byte.SIZE * bytes)});
    }
    if (name.matches("(big)?(decimal|numeric)|dec|number")) {
      int scale = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
      return size.map(digits -> decimal(digits, scale)).orElseGet(() -> unsized(name));
    }
    if (parts.group(3) != null) {
      throw unknown();
    }
    if (TEXTS.contains(name)) {
      return size.<DataType>map(VarcharType::new).orElse(DataTypes.StringType);
    }
    if (AS_TEXT.matcher(name).matches()) {
      return DataTypes.StringType;
    }
    DataType type = suffix.isEmpty() ? disputed(name, size, metadata) : suffixed(name, suffix);
    if (type.equals(DataTypes.BinaryType)) {
      size.ifPresent(bytes -> metadata.putLong(Typing.MAX_BYTES, bytes));
    }
    return type;
  }

  private static DataType nested(String text) {
    try {
      return new CatalystSqlParser().parseDataType(text);
    } catch (Exception malformed) {
      // Spark throws a checked one without declaring it.
      throw new IllegalArgumentException(
          "Write it as Spark does, such as array<struct<a: int, b: string>>", malformed);
    }
  }

  /** A decimal that does not say how many digits it has. */
  private DataType unsized(String name) {
    if (this == POSTGRES || name.equals("number") || name.startsWith("big")) {
      return decimal(MAX_PRECISION, 18);
    }
    return this == BIGQUERY ? decimal(MAX_PRECISION, 9) : decimal(this == TSQL ? 18 : 10, 0);
  }

  private static DataType suffixed(String name, String suffix) {
    if (name.equals("timestamp") && suffix.startsWith("with")) {
      return suffix.startsWith("without") ? DataTypes.TimestampNTZType : DataTypes.TimestampType;
    }
    if (!suffix.equals("unsigned") || !BYTES.containsKey(name)) {
      throw unknown();
    }
    return name.equals("bigint") ? decimal(20, 0) : DataTypes.LongType;
  }

  private DataType disputed(String name, Optional<Integer> size, MetadataBuilder metadata) {
    if (this == BIGQUERY && name.matches("(tiny|small|byte)?int|integer")) {
      return DataTypes.LongType;
    }
    switch (name) {
      case "float":
        boolean isDouble = size.map(bits -> bits > FLOAT_BITS).orElse(this != SPARK);
        return isDouble ? DataTypes.DoubleType : DataTypes.FloatType;
      case "tinyint":
        if (this == TSQL) {
          metadata.putLongArray(Typing.RANGE, new long[] {0, 255});
        }
        return this == TSQL ? DataTypes.ShortType : DataTypes.ByteType;
      case "timestamp":
        // In T-SQL it is a row's version number, and no time at all.
        return this == TSQL
            ? DataTypes.BinaryType
            : this == POSTGRES ? DataTypes.TimestampNTZType : DataTypes.TimestampType;
      case "datetime":
        return this == BIGQUERY ? DataTypes.TimestampNTZType : DataTypes.TimestampType;
      case "bytes":
        if (this == BIGQUERY) {
          metadata.putString(Typing.FORMAT, "base64");
        }
        return DataTypes.BinaryType;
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
      case "int2":
      case "int16":
      case "smallserial":
        return DataTypes.ShortType;
      case "int":
      case "integer":
      case "int4":
      case "int32":
      case "mediumint":
      case "serial":
        return DataTypes.IntegerType;
      case "long":
      case "bigint":
      case "int8":
      case "int64":
      case "bigserial":
        return DataTypes.LongType;
      case "real":
      case "float4":
      case "float32":
        return DataTypes.FloatType;
      case "double":
      case "double precision":
      case "float8":
      case "float64":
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
      case "timestamptz":
      case "datetime2":
      case "smalldatetime":
      case "datetimeoffset":
        return DataTypes.TimestampType;
      case "timestamp_ntz":
        return DataTypes.TimestampNTZType;
      case "binary":
      case "varbinary":
      case "image":
      case "bytea":
      case "blob":
      case "longblob":
      case "rowversion":
        return DataTypes.BinaryType;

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
