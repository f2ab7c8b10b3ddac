package io.tablewright.diff;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Pairs of types that can be compared, each with values that are easily confused. */
final class Types {
  /** Values at one position are mostly equal, and now and then only nearly. */
  record Pair(DataType leftType, List<?> left, DataType rightType, List<?> right) {
    Pair swapped() {
      return new Pair(rightType, right, leftType, left);
    }
  }

  private static final double NAN = Double.NaN;
  private static final double OTHER_NAN = Double.longBitsToDouble(0xfff8000000000123L);
  private static final long BIG = 1L << 53;
  private static final LocalDate DAY = LocalDate.of(2024, 2, 29);
  private static final List<?> DAYS = values(DAY, DAY.plusDays(1), LocalDate.EPOCH);
  private static final List<?> CLOCK_TIMES =
      values(DAY.atStartOfDay(), DAY.atTime(0, 0, 0, 1000), LocalDate.EPOCH.atStartOfDay());
  private static final List<?> INSTANTS =
      values(
          Instant.parse("2024-02-29T00:00:00Z"),
          Instant.parse("1969-12-31T23:59:59.999999Z"),
          Instant.EPOCH);
  private static final List<?> DOUBLES = values(0.0, 1.5, NAN, 0.1, 1.0 / 0, -1.5);
  private static final List<?> TEXTS =
      values(
          "",
          "a",
          "ab",
          "b",
          "a ",
          "A",
          "\0",
          "NULL",
          "表格",
          "12345678",
          "x".repeat(253),
          "x".repeat(254));

  static final Pair INT = same("int", values(0, 1, 2, -1));

  static final List<Pair> FLAT =
      List.of(
          INT,
          same("boolean", values(true, false)),
          same("string", TEXTS),
          same("string", values("", "a")),
          same("binary", values(new byte[0], new byte[] {0}, new byte[] {0, 0}, new byte[] {-1})),
          same("bigint", values(0L, BIG, BIG + 1, Long.MIN_VALUE, Long.MAX_VALUE, 256L)),
          same("float", values(0f, -0f, Float.NaN, 0.1f)),
          same("date", DAYS),
          same("timestamp", INSTANTS),
          same("timestamp_ntz", CLOCK_TIMES),
          same("decimal(38,18)", decimals("0", "1e-18", "-1e19", "1.5")),
          pair(
              "tinyint",
              values((byte) 0, (byte) -1, (byte) 127),
              "smallint",
              values((short) 0, (short) -1, (short) 383)),
          pair("int", values(0, 1, -1), "bigint", values(0L, 1L, 0xffffffffL)),
          pair("double", DOUBLES, "double", values(-0.0, 1.5, OTHER_NAN, 0.1, 1.0 / 0, -1.5000001)),
          pair("float", values(-0f, 1.5f, Float.NaN, 0.1f), "double", DOUBLES),
          pair("int", values(0, 16777217), "float", values(-0f, 16777216f)),
          pair(
              "bigint",
              values(0L, BIG, BIG + 1, 100L),
              "double",
              values(-0.0, 0x1p53, 0x1p53, 100.0, NAN)),
          pair(
              "decimal(5,2)",
              decimals("0", "1.50", "-0.10"),
              "decimal(9,1)",
              decimals("0", "1.5", "0.1")),
          pair("decimal(5,2)", decimals("0", "1.50", "7", "0.1"), "double", DOUBLES),
          pair("int", values(0, 1, -7), "decimal(12,3)", decimals("0", "1.001", "-7")),
          pair("bigint", values(0L, Long.MAX_VALUE), "decimal(10,2)", decimals("0", "0.01")),
          pair(
              "decimal(38,0)",
              decimals("0", "10", "1e37"),
              "decimal(38,30)",
              decimals("0", "10", "1e-30")),
          pair("date", DAYS, "timestamp_ntz", CLOCK_TIMES),
          pair("timestamp", INSTANTS, "timestamp_ntz", CLOCK_TIMES));

  /** The types that only Spark reads. */
  static final List<Pair> OTHERS =
      List.of(
          same("interval year to month", values(Period.ZERO, Period.of(1, 2, 0))),
          same("interval day to second", values(Duration.ZERO, Duration.ofSeconds(-1))),
          same(
              "array<string>",
              values(
                  items(),
                  items(""),
                  items("ab", "c"),
                  items("a", "bc"),
                  items(null, "a"),
                  items("a", null))),
          same(
              "array<array<int>>",
              values(items(items(1), items()), items(items(), items(1)), items(items(1), null))),
          pair(
              "array<float>",
              values(items(0f), items(Float.NaN)),
              "array<double>",
              values(items(-0.0), items(NAN))),
          pair(
              "map<string,int>",
              values(map(), map("a", 1, "b", 2), map("a", 2, "b", 1), map("a", null)),
              "map<string,bigint>",
              values(map(), map("b", 2L, "a", 1L), map("a", 2L, "b", 1L), map("a", 0L))),
          structs("struct<a:int,b:string>", "struct<B:string,a:bigint>"));

  private Types() {}

  /** What a value is, whatever its type: two values are equal when these are. */
  static Object meaning(Object value) {
    if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return Double.isFinite(number) ? meaning(new BigDecimal(number)) : number;
    } else if (value instanceof Number) {
      return new BigDecimal(value.toString()).stripTrailingZeros();
    } else if (value instanceof LocalDate day) {
      return meaning(day.atStartOfDay());
    } else if (value instanceof LocalDateTime time) {
      return time.toInstant(ZoneOffset.UTC);
    } else if (value instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    } else if (value instanceof Object[] items) {
      return Stream.of(items).map(Types::meaning).toList();
    } else if (value instanceof Row struct) {
      Map<String, Object> fields = new HashMap<>();
      for (String name : struct.schema().fieldNames()) {
        fields.put(name.toLowerCase(Locale.ROOT), meaning(struct.getAs(name)));
      }
      return fields;
    } else if (value instanceof scala.collection.Map<?, ?> map) {
      Map<Object, Object> entries = new HashMap<>();
      map.foreach(entry -> entries.put(meaning(entry._1()), meaning(entry._2())));
      return entries;
    }
    return value;
  }

  private static Pair same(String type, List<?> values) {
    return pair(type, values, type, values);
  }

  private static Pair pair(String leftType, List<?> left, String rightType, List<?> right) {
    return new Pair(DataType.fromDDL(leftType), left, DataType.fromDDL(rightType), right);
  }

  private static Pair structs(String leftType, String rightType) {
    BiFunction<String, Object[], Row> struct =
        (type, fields) -> new GenericRowWithSchema(fields, (StructType) DataType.fromDDL(type));
    return pair(
        leftType,
        values(struct.apply(leftType, items(1, "x")), struct.apply(leftType, items(null, null))),
        rightType,
        values(
            struct.apply(rightType, items("x", 1L)), struct.apply(rightType, items(null, null))));
  }

  /** NULL comes first. */
  private static List<?> values(Object... values) {
    return Stream.concat(Stream.of((Object) null), Stream.of(values)).toList();
  }

  private static List<?> decimals(String... texts) {
    return values(Stream.of(texts).map(BigDecimal::new).toArray());
  }

  private static Object[] items(Object... items) {
    return items;
  }

  private static Object map(Object... keysAndValues) {
    var map = new scala.collection.mutable.LinkedHashMap<Object, Object>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.update(keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }
}
