package io.tablewright.testkit;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.table.Data;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The rows that the contracts use. */
public final class Samples {
  public static final StructType SCHEMA =
      new StructType().add("key", DataTypes.StringType).add("value", DataTypes.StringType);

  static final Map<String, String> OLD = Map.of("a", "old", "b", "old");
  static final Map<String, String> NEW = Map.of("b", "new", "c", "new", "d", "new");

  private Samples() {}

  public static Dataset<Row> dataset(SparkSession spark, Map<String, String> rows) {
    List<Row> values = new ArrayList<>();
    rows.forEach((key, value) -> values.add(RowFactory.create(key, value)));
    return spark.createDataFrame(values, SCHEMA).coalesce(1);
  }

  static Data data(SparkSession spark, Map<String, String> rows) {
    return Data.of(dataset(spark, rows));
  }

  /** The least and the greatest value of each type that every store should hold, and NULL. */
  static Dataset<Row> allTypes(SparkSession spark) {
    List<String> pairs =
        List.of(
            "false, true",
            "tinyint(-128), 127Y",
            "smallint(-32768), 32767S",
            "int(-2147483648), 2147483647",
            "bigint('-9223372036854775808'), 9223372036854775807L",
            "float('1.4E-45'), float('3.4028235E38')",
            "double('-Infinity'), double('NaN')",
            "-9999999.99BD, 0.01BD",
            "-9999999999999999999999999999.9999999999BD, 0.0000000001BD",
            "'', ' 表格 🙂 '",
            "X'', X'00FF'",
            "DATE'1900-01-01', DATE'9999-12-31'",
            "TIMESTAMP'1969-12-31 23:59:59.999999Z', TIMESTAMP'9999-12-30 23:59:59.999999Z'",
            "TIMESTAMP_NTZ'1900-01-01', TIMESTAMP_NTZ'2024-03-31 02:30:00.000001'",
            "array(), array(1, NULL)",
            "map(), map('k', array(0.5D))",
            "named_struct('a', NULL), named_struct('a', 'x')");
    return spark
        .range(1, 4, 1, 1)
        .selectExpr(
            IntStream.range(0, pairs.size())
                .mapToObj(i -> "element_at(array(" + pairs.get(i) + ", NULL), int(id)) c" + i)
                .toArray(String[]::new));
  }

  /** Values that careless code alters. */
  static Map<String, String> awkward(boolean withNull) {
    Map<String, String> rows = new HashMap<>();
    for (String value :
        List.of(
            "",
            " padded ",
            "007",
            "NULL",
            "a,b;c\t\"d\" 'e'",
            "C:\\tmp\\new",
            "two\nlines",
            "表格 🙂")) {
      rows.put("k" + rows.size(), value);
    }
    if (withNull) {
      rows.put("nothing", null);
    }
    return rows;
  }

  static Map<String, String> numbered(int count) {
    return IntStream.range(0, count).boxed().collect(toMap(i -> "k" + i, i -> "same"));
  }

  static Map<String, String> content(Data data) throws IOException {
    List<Row> rows = data.dataset().select("key", "value").collectAsList();
    Map<String, String> content = new HashMap<>();
    rows.forEach(row -> content.put(row.getString(0), row.getString(1)));
    assertThat(rows).as("each row once").hasSize(content.size());
    return content;
  }
}
