package io.tablewright.support.check.odcs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Options;
import io.tablewright.support.check.Unrunnable;
import io.tablewright.support.check.value.TextTest;
import io.tablewright.support.check.value.ValueTest;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.VectorValues;
import io.tablewright.support.contract.Contract;
import io.tablewright.support.text.TextRules;
import io.tablewright.support.text.ValueParser;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StructField;

/** Reads the numbers, times and lists of values that a contract writes as text. */
final class Literals {
  /** Beyond any double. */
  private static final int MAX_EXPONENT = 400;

  private static final BigDecimal MICROS_PER_DAY = BigDecimal.valueOf(TimeUnit.DAYS.toMicros(1));

  private Literals() {}

  static BigDecimal number(String text) {
    try {
      BigDecimal number = new BigDecimal(text.strip().replace("_", ""));
      if (Math.abs((long) number.scale()) > MAX_EXPONENT) {
        throw new NumberFormatException();
      }
      return number;
    } catch (NumberFormatException malformed) {
      throw new Unrunnable("'" + Excerpts.of(text) + "' is not a number", malformed);
    }
  }

  static Pattern pattern(String text) {
    try {
      return Contract.pattern(text);
    } catch (PatternSyntaxException malformed) {
      throw new Unrunnable(
          "the pattern is no regular expression: " + malformed.getDescription(), malformed);
    }
  }

  /** A date or a time as a bound for {@link RangeTest}. One without an offset lies in the zone. */
  static BigDecimal time(String text, DataType column, String format, ZoneId zone) {
    TemporalAccessor parsed = parse(text, format);
    LocalDateTime local =
        LocalDate.from(parsed)
            .atTime(
                Objects.requireNonNullElse(
                    parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
    ZoneId in =
        column.equals(DataTypes.TimestampType)
            ? Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), zone)
            : ZoneOffset.UTC;
    Instant instant = local.atZone(in).toInstant();
    BigDecimal micros =
        BigDecimal.valueOf(instant.getEpochSecond())
            .add(BigDecimal.valueOf(instant.getNano(), 9))
            .movePointRight(6);
    return column.equals(DataTypes.DateType)
        ? micros.divide(MICROS_PER_DAY, MathContext.DECIMAL128)
        : micros;
  }

  private static TemporalAccessor parse(String text, String format) {
    try {
      DateTimeFormatter form =
          text.matches("\\d{4}-\\d\\d-\\d\\d.*") || format.isEmpty()
              ? new DateTimeFormatterBuilder()
                  .append(DateTimeFormatter.ISO_LOCAL_DATE)
                  .appendPattern("['T'][ ][")
                  .append(DateTimeFormatter.ISO_LOCAL_TIME)
                  .optionalEnd()
                  .appendPattern("[ ][XXX][X]")
                  .toFormatter(Locale.ROOT)
                  .withResolverStyle(ResolverStyle.STRICT)
              : DateTimeFormatter.ofPattern(format, Locale.ROOT);
      TemporalAccessor parsed = form.parse(text);
      if (parsed.query(TemporalQueries.localDate()) == null) {
        throw new IllegalArgumentException();
      }
      return parsed;
    } catch (DateTimeException | IllegalArgumentException malformed) {
      throw new Unrunnable(
          "'" + Excerpts.of(text) + "' is not a date such as 2026-05-01", malformed);
    }
  }

  /**
   * The test that a value is, or is not, in a list. An entry that the column cannot hold meets
   * none.
   */
  static ValueTest among(StructField column, List<String> texts, boolean isWanted, ZoneId zone) {
    DataType type = column.dataType();
    if (type.equals(DataTypes.StringType)) {
      Set<String> listed = new HashSet<>(texts);
      return TextTest.of(column, text -> listed.contains(text) == isWanted);
    }
    if (!Vector.holds(type) || type.equals(DataTypes.BinaryType)) {
      throw misfit(column, "a list of values");
    }
    ValueParser parser =
        TextRules.of(Options.NONE, zone)
            .canonicalParser(DataTypes.createStructField(column.name(), type, true));
    Set<Object> listed = new HashSet<>();
    for (String text : texts) {
      byte[] bytes = text.getBytes(UTF_8);
      Vector parsed = new Vector(type);
      if (parser.parse(bytes, 0, bytes.length, parsed) == null && !parsed.isNull(0)) {
        listed.add(normal(requireNonNull(VectorValues.get(parsed, 0, type))));
      }
    }
    return ValueTest.of(type, value -> listed.contains(normal(value)) == isWanted);
  }

  /** Adding zero turns -0.0 into 0.0. */
  private static Object normal(Object value) {
    return value instanceof Double || value instanceof Float
        ? ((Number) value).doubleValue() + 0.0
        : value;
  }

  /** The test of a pattern, on texts or on the digits of whole numbers. */
  static ValueTest matching(StructField column, String expression) {
    Pattern pattern = pattern(expression);
    if (column.dataType() instanceof IntegralType) {
      return ValueTest.of(column.dataType(), value -> pattern.matcher(value.toString()).find());
    }
    if (!column.dataType().equals(DataTypes.StringType)) {
      throw misfit(column, "a pattern");
    }
    return TextTest.matching(column, pattern);
  }

  static Unrunnable misfit(StructField column, String rule) {
    return new Unrunnable(
        column.name()
            + " is "
            + DeclaredType.of(column)
            + ", which "
            + rule
            + " does not apply to");
  }
}
