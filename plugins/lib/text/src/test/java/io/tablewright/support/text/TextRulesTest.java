package io.tablewright.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Typing;
import io.tablewright.support.column.VectorValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextRulesTest {
  /** Each line: a type, a text alone in its column, and its value or the start of the objection. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int           | 42                    | 42
          int           | ` +007 `              | 7
          int           | 12.0                  | 12
          int           | 1.5E3                 | 1500
          int           | 1,234,567             | 1234567
          int           | 12,34,567             | 1234567
          int           | 1 500                 | 1500
          int           | 1'500                 | 1500
          int           | (12)                  | -12
          int           | 12-                   | -12
          int           | −１２                 | -12
          int           | -2147483648           | -2147483648
          int           | 2147483648            | ! overflows int
          int           | 1.5                   | ! not a whole number
          int           | 1e-9999               | ! not a whole number
          int           | 1e9999                | ! overflows int
          int           | 1e99999               | ! not a number
          int           | 10²                   | ! not a number
          int           | 1 2                   | ! not a number
          int           | 1,2,3                 | ! not a number
          int           | -                     | ! not a number
          int           | ()                    | ! not a number
          int           | .                     | ! not a number
          int           | e5                    | ! not a number
          int           | 0x1F                  | ! not a number
          int           | --1                   | ! not a number
          int           | 1,500                 | ? --decimal
          int           | 1.000                 | ? --decimal
          tinyint       | 128                   | ! overflows tinyint
          bigint        | -9223372036854775808  | -9223372036854775808
          bigint        | 9223372036854775808   | ! overflows bigint
          bigint        | 18446744073709551617  | ! overflows bigint
          decimal(7,4)  | 84.789                | 84.7890
          decimal(7,4)  | 1234.5                | ! overflows decimal(7,4)
          decimal(7,4)  | 1.23456               | ! more than 4 decimal places
          decimal(7,4)  | 1.2345000000000000000000 | 1.2345
          decimal(9,2)  | 1,234.50              | 1234.50
          decimal(9,2)  | 1.234,5               | 1234.50
          decimal(9,2)  | 1\u00a0234,5          | 1234.50
          decimal(9,2)  | -,5                   | -0.50
          decimal(9,2)  | 0,500                 | 0.50
          decimal(9,2)  | $1,200.50             | 1200.50
          decimal(9,2)  | -US$ 5                | -5.00
          decimal(9,2)  | £-.5                  | -0.50
          decimal(9,2)  | ($5.25)               | -5.25
          decimal(9,2)  | -1.200,5\u00a0€       | -1200.50
          double        | ￥１２                | 12.0
          int           | $1,500                | ? --decimal
          int           | 5 M€                  | ! not a number
          int           | $5K                   | ! not a number
          int           | 50¢                   | ! not a number
          int           | $5 €                  | ! not a number
          int           | -$-5                  | ! not a number
          int           | n/a                   | ! not a number (--null-value makes it NULL)
          decimal(9,2)  | 5%                    | ! not a number
          decimal(9,2)  | 1,500                 | ? --decimal
          decimal(9,2)  | 1.500                 | ? --decimal
          decimal(38,2) | -123456789012345678901234567890123456.78 | -123456789012345678901234567890123456.78
          double        | 0.1                   | 0.1
          double        | -0.0                  | -0.0
          double        | 1,5e-3                | 0.0015
          double        | 0.10000000000000001   | 0.1
          double        | 4.9e-324              | 4.9E-324
          double        | -Infinity             | -Infinity
          double        | NaN                   | NaN
          double        | 9007199254740993      | ! more digits than a double keeps
          double        | 0.1234567890123456789 | ! more digits than a double keeps
          double        | 1e-400                | ! more digits than a double keeps
          double        | 1e400                 | ! overflows double
          double        | 1d                    | ! not a number
          float         | 3.1415927             | 3.1415927
          float         | 16777217              | ! more digits than a float keeps
          float         | 3.14159265358979      | ! more digits than a float keeps
          float         | 1e39                  | ! overflows float
          boolean       | Yes                   | true
          boolean       | FALSE                 | false
          boolean       | 是                    | true
          boolean       | 2                     | ! not true or false
          varchar(2)    | 张😀                  | 张😀
          varchar(2)    | abc                   | ! longer than 2 characters
          date          | 2021/3/4              | 2021-03-04
          date          | 2021年3月4日          | 2021-03-04
          date          | 20210304              | 2021-03-04
          date          | 04.03.2021            | 2021-03-04
          date          | 4 Mar 2021            | 2021-03-04
          date          | 04-MAR-2021           | 2021-03-04
          date          | March 4th, 2021       | 2021-03-04
          date          | Thu, 4 Mar 2021       | 2021-03-04
          date          | 13/04/2021            | 2021-04-13
          date          | 4/13/2021             | 2021-04-13
          date          | 04/04/2021            | 2021-04-04
          date          | 0001-01-01            | 0001-01-01
          date          | 2021-03-04 00:00:00   | 2021-03-04
          date          | 2021-03-04 00:00:01   | ! a time of day in a date
          date          | 2021-02-30            | ! no such date
          date          | 1900-02-29            | ! no such date
          date          | 0000-00-00            | ! no such date
          date          | 13/13/2021            | ! no such date
          date          | 2021-03-045           | ! not a date
          date          | 2021-03               | ! not a date
          date          | 44259                 | ! a number and not a date (--serial-dates
          date          | 4-Mar-21              | ! a year of two digits
          date          | 21/03/04              | ! a year of two digits
          date          | 03/04/2021            | ? --date-order
          timestamp     | 2021-03-04            | 2021-03-03T23:00:00Z
          timestamp     | 2021-07-04 9:05       | 2021-07-04T07:05:00Z
          timestamp     | 2021-03-04T09:30:00.25Z | 2021-03-04T09:30:00.250Z
          timestamp     | 2021-03-04T09:30:00+08:00 | 2021-03-04T01:30:00Z
          timestamp     | 2021-03-04 09:30:00.1234560 -0530 | 2021-03-04T15:00:00.123456Z
          timestamp     | 20210304T093000Z      | 2021-03-04T09:30:00Z
          timestamp     | 3/14/2021 12:05:09 AM | 2021-03-13T23:05:09Z
          timestamp     | 4 Mar 2021, 12:05 p.m. | 2021-03-04T11:05:00Z
          timestamp     | 2021年3月4日 下午3时5分 | 2021-03-04T14:05:00Z
          timestamp     | 2021-10-31 02:30:00   | 2021-10-31T00:30:00Z
          timestamp     | 2021-03-28 02:30:00   | ! a time that the clocks skip
          timestamp     | 2021-03-04 24:00:00   | ! no such time of day
          timestamp     | 2021-03-04 13:00 PM   | ! not a date
          timestamp     | 2021-03-04 09:30 CST  | ! the zone CST has no one meaning
          timestamp     | 2021-03-04 09:30:00.1234567 | ! finer than a microsecond
          timestamp_ntz | 2021-03-28 02:30:00   | 2021-03-28T02:30
          timestamp_ntz | 2021-03-04T09:30:00Z  | ! an offset
          """)
  void readsOrObjects(String type, String text, String expected) {
    String result = read(field(type), Options.NONE, text).get(0);
    if (expected.startsWith("?")) {
      assertThat(result).startsWith("?").contains(text, expected.substring(2));
    } else if (expected.startsWith("!")) {
      assertThat(result).startsWith(expected);
    } else {
      assertThat(result).isEqualTo(expected);
    }
  }

  @Test
  void theFirstValueWithOneReadingSettlesItsColumn() {
    assertThat(read(field("date"), Options.NONE, "03/04/2021", "04/13/2021", "13/04/2021"))
        .containsExactly("2021-03-04", "2021-04-13", "! not in the column's date order, mdy");
    assertThat(read(field("date"), Options.NONE, "03.04.2021", "12.31.2021"))
        .containsExactly("2021-03-04", "2021-12-31");
    assertThat(read(field("double"), Options.NONE, "1.500", "2,5", "2.5"))
        .containsExactly("1500.0", "2.5", "! not a number with the column's decimal comma");
  }

  @Test
  void optionsAndFormatsSettleWhatValuesDoNot() {
    Options dayFirst = Options.NONE.with(TextRules.DATE_ORDER, "dmy");
    assertThat(read(field("date"), dayFirst, "03/04/2021")).containsExactly("2021-04-03");
    assertThat(
            read(field("date"), dayFirst.with(TextRules.FIRST_YEAR, "1950"), "3/4/85", "3-Apr-21"))
        .containsExactly("1985-04-03", "2021-04-03");
    assertThat(read(field("date", "MM/DD/YYYY"), dayFirst, "03/04/2021", "02/30/2021"))
        .containsExactly("2021-03-04", "! not a date of the format MM/DD/YYYY");
    assertThat(
            read(field("timestamp", "yyyy-MM-dd hh:mm"), Options.NONE, "2021-03-04 09:30").get(0))
        .contains("does not settle the time of day");
    assertThat(read(field("double"), Options.NONE.with(TextRules.DECIMAL, "comma"), "1,500"))
        .containsExactly("1.5");
    assertThat(read(field("int", "#,##0"), Options.NONE, "1,500")).containsExactly("1500");
    assertThat(read(field("double", "#.##0,00"), Options.NONE, "1,500")).containsExactly("1.5");
  }

  @Test
  void readsSerialDatesInTheSystemThatIsNamed() {
    Options excel = Options.NONE.with(TextRules.SERIAL_DATES, "1900");
    assertThat(read(field("date"), excel, "44259", "59", "60", "0", "9999999", "2021-03-05"))
        .containsExactly(
            "2021-03-04",
            "1900-02-28",
            "! no such date",
            "! no such date",
            "! no such date",
            "2021-03-05");
    assertThat(read(field("timestamp_ntz"), excel, "44259.39583", "44259,5", "44259.3958362269"))
        .containsExactly("2021-03-04T09:30", "2021-03-04T12:00", "2021-03-04T09:30:00.250");
    assertThat(read(field("date"), excel.with(TextRules.SERIAL_DATES, "1904"), "44259"))
        .containsExactly("2025-03-05");
  }

  @Test
  void losesDigitsAndCharactersOnlyWhenToldTo() {
    Options lossy = Options.NONE.with(TextRules.ROUND, "true").with(TextRules.TRUNCATE, "true");
    assertThat(read(field("decimal(3,2)"), lossy, "1.0050", "-1.0049", "9.9951"))
        .containsExactly("1.01", "-1.00", "! overflows decimal(3,2)");
    assertThat(read(field("float"), lossy, "16777217")).containsExactly("1.6777216E7");
    assertThat(read(field("int"), lossy, "1.5")).containsExactly("! not a whole number");
    assertThat(read(field("varchar(2)"), lossy, "张😀x")).containsExactly("张😀");
  }

  @Test
  void everyPrintedNumberAndTimeComesBack() {
    Random random = new Random(3);
    Options point = Options.NONE.with(TextRules.DECIMAL, "point");
    String[] doubles = new String[3000];
    Arrays.setAll(
        doubles,
        i ->
            "" + (i % 2 == 0 ? Double.longBitsToDouble(random.nextLong()) : random.nextGaussian()));
    assertThat(read(field("double"), point, doubles)).containsExactly(doubles);
    String[] floats = new String[3000];
    Arrays.setAll(floats, i -> "" + Float.intBitsToFloat(random.nextInt()));
    assertThat(read(field("float"), point, floats)).containsExactly(floats);
    String[] decimals = new String[3000];
    Arrays.setAll(
        decimals, i -> new BigDecimal(new BigInteger(1 + i % 120, random), 6).toPlainString());
    assertThat(read(field("decimal(38,6)"), point, decimals)).containsExactly(decimals);
    for (String pattern : List.of("uuuu-MM-dd'T'HH:mm:ssXXX", "EEE, d MMM uuuu h:mm:ss a Z")) {
      DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
      List<Instant> times =
          random
              .longs(1000, -60_000_000_000L, 250_000_000_000L)
              .mapToObj(Instant::ofEpochSecond)
              .toList();
      String[] texts =
          times.stream()
              .map(
                  time -> format.format(time.atOffset(ZoneOffset.ofHours(random.nextInt(-12, 13)))))
              .toArray(String[]::new);
      assertThat(read(field("timestamp"), point, texts))
          .isEqualTo(times.stream().map(Instant::toString).toList());
    }
  }

  @Test
  void anyTextIsAValueOrAReject() {
    Random random = new Random(5);
    String letters = "0011223499--::..,, /+eETZ()'amp$€年−\u00a0";
    Options settled =
        Options.NONE.with(TextRules.DECIMAL, "point").with(TextRules.DATE_ORDER, "dmy");
    String[] texts = new String[20_000];
    Arrays.setAll(
        texts,
        i ->
            (i % 3 == 0 ? "2021-03-04" : "")
                + random
                    .ints(i % 12, 0, letters.length())
                    .mapToObj(at -> letters.substring(at, at + 1))
                    .collect(joining()));
    for (String type : List.of("int", "decimal(20,2)", "double", "float", "timestamp")) {
      assertThat(read(field(type), settled, texts))
          .hasSize(texts.length)
          .noneMatch(result -> result.startsWith("?"));
    }
  }

  private static StructField field(String type, String... format) {
    MetadataBuilder metadata = new MetadataBuilder();
    Stream.of(format).forEach(pattern -> metadata.putString(Typing.FORMAT, pattern));
    return new StructField("c", DataType.fromDDL(type), true, metadata.build());
  }

  /** Each text's value, or "!" and why it is a reject, or "?" and why the column is refused. */
  private static List<String> read(StructField field, Options options, String... texts) {
    TextRules rules = TextRules.of(options, ZoneId.of("Europe/Berlin"));
    ValueParser surveyor = rules.parser(field, () -> null, sign -> {});
    FormatEvidence evidence =
        Stream.of(texts)
            .map(
                text ->
                    FormatEvidence.of(
                        surveyor.clue(text.getBytes(UTF_8), 0, text.getBytes(UTF_8).length),
                        text,
                        "here"))
            .reduce(
                FormatEvidence.NONE,
                (first, next) -> next.clue().outweighs(first.clue()) ? next : first);
    ValueParser parser = rules.parser(field, () -> evidence.reading("c"), sign -> {});
    DataType type = TextRules.stored(field).dataType();
    Vector values = new Vector(type);
    List<String> results = new ArrayList<>();
    for (String text : texts) {
      byte[] bytes = text.getBytes(UTF_8);
      try {
        String reason = parser.parse(bytes, 0, bytes.length, values);
        results.add(
            reason == null
                ? "" + VectorValues.get(values, values.size() - 1, type)
                : "! " + reason);
      } catch (TablewrightException open) {
        results.add("? " + open.getMessage());
      }
    }
    return results;
  }
}
