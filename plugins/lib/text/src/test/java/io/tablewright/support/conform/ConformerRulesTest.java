package io.tablewright.support.conform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Typing;
import io.tablewright.api.task.Rows;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.column.SparkValues;
import io.tablewright.support.text.TextRules;
import io.tablewright.testing.LocalPlatform;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a typed value becomes in a column of another type. */
class ConformerRulesTest {
  @TempDir Path folder;

  static Stream<Arguments> values() {
    return Stream.of(
        arguments("string", "1.5", "decimal(5,2)", "1.50"),
        arguments(
            "double", 0.125, "decimal(5,2)", "more than 2 decimal places (--round rounds it)"),
        arguments("double", 0x1p62, "bigint", "4611686018427387904"),
        arguments("double", 1e12, "bigint", "1000000000000"),
        arguments("double", Double.NaN, "int", "not a number"),
        arguments("float", 0.1f, "double", "0.10000000149011612"),
        arguments("bigint", 3_000_000_000L, "int", "overflows int"),
        arguments(
            "bigint",
            Long.MAX_VALUE,
            "double",
            "more digits than a double keeps (--round rounds it)"),
        arguments("int", 7, "string", "7"),
        arguments("string", "abc", "varchar(2)", "longer than 2 characters (--truncate cuts it)"),
        arguments("string", "13/04/2021", "date", "2021-04-13"),
        arguments("timestamp", Instant.ofEpochSecond(1), "date", "a time of day in a date"),
        arguments("int", null, "bigint not null", "null in a required column"));
  }

  @ParameterizedTest
  @MethodSource("values")
  void aValueIsKeptOrRejected(String from, Object value, String to, String expected)
      throws IOException {
    Engine engine = LocalPlatform.in(folder).engine();
    Rows source =
        Rows.of(StructType.fromDDL("v " + from), List.of(RowFactory.create(new Object[] {value})));
    CheckedData rows =
        Conformer.typed(
            engine,
            "t",
            new RowData(source, engine),
            Typing.of(StructType.fromDDL("v " + to), Typing.Match.EXACT),
            TextRules.of(Options.NONE, ZoneOffset.UTC));
    List<String> found = new ArrayList<>();
    try (BatchReader batches =
        rows.scan(rows.schema()).orElseThrow().splits().get(0).open(engine.storage())) {
      while (batches.next() > 0) {
        found.add(String.valueOf(SparkValues.row(batches, rows.schema(), 0).get(0)));
      }
    }
    rows.tally().firstRejects().forEach(reject -> found.add(reject.reason()));
    assertThat(found).containsExactly(expected);
  }
}
