package io.tablewright.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Options;
import java.io.ByteArrayOutputStream;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The short cut for usual forms must never give what the rules would not. */
class UsualFormsTest {
  private static final String SLIPS = "0123456789-+.,:/; Tte\u0000ä";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      tinyint        | #         | point | UTC
      int            | #         | comma | UTC
      bigint         | #         | point | UTC
      bigint         | #.#       | point | UTC
      decimal(9,2)   | #.#       | point | UTC
      decimal(18,6)  | #,#       | comma | UTC
      decimal(18,18) | 0.#       | point | UTC
      double         | #.#       | point | UTC
      double         | #,#       | comma | UTC
      boolean        | true      | point | UTC
      boolean        | false     | point | UTC
      date           | 2024-02-29 | point | UTC
      date           | 1900-12-31 | point | UTC
      timestamp      | 0001-01-01 00:00:00 | point | +05:30
      timestamp      | 9999-12-31T23:59:59 | point | UTC
      timestamp      | 1969-12-31 23:59:59.# | point | UTC
      timestamp_ntz  | 2024-03-31 02:30:00 | point | Europe/Berlin
      """)
  void aUsualValueIsWhatTheRulesGive(String type, String form, String mark, String zone) {
    Random random = new Random(type.hashCode() + form.hashCode());
    List<String> texts =
        Stream.generate(() -> slipped(filled(form, random), random)).limit(5000).toList();
    Options options = Options.NONE.with(TextRules.DECIMAL, mark).with(TextRules.NULL_VALUE, "7");
    ValueParser parser = parser(type, options, zone);

    long[] usual = usual(parser, texts);

    int taken = 0;
    for (int row = 0; row < usual.length; row++) {
      if (usual[row] != ValueParser.UNUSUAL) {
        Vector value = new Vector(DataTypes.LongType);
        byte[] text = texts.get(row).getBytes(UTF_8);
        assertThat(parser.parse(text, 0, text.length, value)).as(texts.get(row)).isNull();
        assertThat(value.isNull(0) ? null : value.number(0))
            .as(texts.get(row))
            .isEqualTo(usual[row]);
        taken++;
      }
    }
    assertThat(taken).isGreaterThan(50);
  }

  @Test
  void daysAreThoseOfTheCalendar() {
    long[] days =
        IntStream.rangeClosed(
                (int) LocalDate.of(1, 1, 1).toEpochDay(),
                (int) LocalDate.of(9999, 12, 31).toEpochDay())
            .filter(day -> day % 29 == 0 || Math.abs(day) < 30_000)
            .asLongStream()
            .toArray();
    List<String> texts =
        LongStream.of(days).mapToObj(day -> LocalDate.ofEpochDay(day).toString()).toList();

    assertThat(usual(parser("date", Options.NONE, "UTC"), texts)).isEqualTo(days);
  }

  @Test
  void aZoneWithSummerTimeHasNoShortCut() {
    assertThat(
            usual(
                parser("timestamp", Options.NONE, "Europe/Berlin"), List.of("2024-03-31 02:30:00")))
        .containsExactly(ValueParser.UNUSUAL);
  }

  private static ValueParser parser(String type, Options options, String zone) {
    StructField field = DataTypes.createStructField("c", DataType.fromDDL(type), true);
    return TextRules.of(options, ZoneId.of(zone)).parser(field, () -> ColumnFormat.YMD);
  }

  /** The texts lie side by side, so that reading past one's end would meet digits. */
  private static long[] usual(ValueParser parser, List<String> texts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int[] starts = new int[texts.size()];
    int[] ends = new int[texts.size()];
    for (int row = 0; row < starts.length; row++) {
      starts[row] = bytes.size();
      bytes.writeBytes(texts.get(row).getBytes(UTF_8));
      ends[row] = bytes.size();
    }
    bytes.writeBytes(new byte[Long.BYTES]);
    long[] values = new long[starts.length];
    parser.parseUsual(new Texts(bytes.toByteArray(), starts, ends, starts.length), values, 0);
    return values;
  }

  /** Each # becomes up to 20 digits, and mostly few. */
  private static String filled(String form, Random random) {
    StringBuilder text =
        new StringBuilder(
            form.indexOf('#') >= 0 && !form.contains(":") && random.nextBoolean() ? "-" : "");
    for (char letter : form.toCharArray()) {
      if (letter == '#') {
        random.ints(random.nextInt(1 + random.nextInt(21)), 0, 10).forEach(text::append);
      } else {
        text.append(letter);
      }
    }
    return text.toString();
  }

  private static String slipped(String text, Random random) {
    StringBuilder slipped = new StringBuilder(text);
    for (int slips = random.nextInt(3); slips > 0; slips--) {
      int at = random.nextInt(slipped.length() + 1);
      slipped.replace(
          at,
          at + (random.nextInt(5) > 0 ? 1 : 0),
          "" + SLIPS.charAt(random.nextInt(SLIPS.length())));
    }
    return slipped.toString();
  }
}
