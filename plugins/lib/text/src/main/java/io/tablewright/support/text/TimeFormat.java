package io.tablewright.support.text;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field's own pattern for its dates, in the letters of Java and Spark. */
final class TimeFormat {
  /** What JSON Schema and its kin write where any usual form will do. */
  private static final Set<String> ANY = Set.of("", "any", "default", "date", "date-time", "iso");

  private static final Pattern PARTS = Pattern.compile("'[^']*'|[yY]+|D+|.");

  /** The formats that count from 1970, each with the seconds in its unit. */
  private static final Map<String, String> EPOCHS =
      Map.of(
          "epoch-days",
          "86400",
          "epoch-seconds",
          "1",
          "epoch-millis",
          "1e-3",
          "epoch-micros",
          "1e-6");

  private static final Pattern EPOCH = Pattern.compile("-?\\d{1,18}(\\.\\d{1,9})?");

  /** A zone's abbreviation. Java would take it for a place, and EST in July for EDT. */
  private static final Pattern ZONE_NAME =
      Pattern.compile("(?<![\\w/])(?!GMT|OCT|SAT)[A-Z]{1,3}T(?![\\w/+-])");

  private static final List<ChronoField> TIME_FIELDS =
      Stream.of(ChronoField.values()).filter(ChronoField::isTimeBased).collect(toList());

  private final String pattern;
  private final DateTimeFormatter formatter;

  private TimeFormat(String pattern, DateTimeFormatter formatter) {
    this.pattern = pattern;
    this.formatter = formatter;
  }

  /** The format, unless the pattern allows any. Years of two digits start at {@code firstYear}. */
  static Optional<TimeFormat> of(String column, String pattern, int firstYear) {
    if (ANY.contains(pattern.toLowerCase(Locale.ROOT))) {
      return Optional.empty();
    }
    if (isEpoch(pattern)) {
      return Optional.of(new TimeFormat(pattern, DateTimeFormatter.ISO_INSTANT));
    }
    try {
      if (pattern.contains("%")) {
        throw new IllegalArgumentException("% is not a pattern letter");
      }
      DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
      StringBuilder rest = new StringBuilder();
      for (Matcher parts = PARTS.matcher(pattern); parts.find(); ) {
        String part = parts.group();
        // Whoever writes DD/MM/YYYY means neither the day of the year nor the year of the week.
        if (part.equalsIgnoreCase("yy")) {
          builder.appendPattern(rest.toString());
          builder.appendValueReduced(ChronoField.YEAR, 2, 2, firstYear);
          rest.setLength(0);
        } else if (part.matches("[yY]+")) {
          rest.append("uuuu");
        } else {
          rest.append(part.matches("DD?") && pattern.contains("M") ? part.replace('D', 'd') : part);
        }
      }
      DateTimeFormatter formatter = builder.appendPattern(rest.toString()).toFormatter(Locale.US);
      return Optional.of(
          new TimeFormat(pattern, formatter.withResolverStyle(ResolverStyle.STRICT)));
    } catch (IllegalArgumentException malformed) {
      throw TablewrightException.invalid(
          "Column " + column,
          "its format '" + pattern + "' is not valid: " + malformed.getMessage(),
          "Write it as in dd/MM/yyyy HH:mm:ss");
    }
  }

  static boolean isEpoch(String pattern) {
    return EPOCHS.containsKey(pattern);
  }

  boolean isEpoch() {
    return isEpoch(pattern);
  }

  private TemporalAccessor parse(String text, DateTokenizer moment) {
    moment.zoneName = null;
    String unit = EPOCHS.get(pattern);
    if (unit != null) {
      if (!EPOCH.matcher(text).matches()) {
        throw new DateTimeException(text);
      }
      BigDecimal seconds = new BigDecimal(text).multiply(new BigDecimal(unit));
      BigDecimal nanos = seconds.remainder(BigDecimal.ONE).movePointRight(9);
      moment.isFinerThanNanos = nanos.stripTrailingZeros().scale() > 0;
      return Instant.ofEpochSecond(seconds.toBigInteger().longValueExact(), nanos.longValue())
          .atOffset(ZoneOffset.UTC);
    }
    Matcher name = ZONE_NAME.matcher(text);
    if (pattern.contains("z") && name.find()) {
      moment.zoneName = name.group();
      return formatter.parse(name.replaceFirst("UTC"));
    }
    return formatter.parse(text);
  }

  /** Reads a text into {@code moment}, and returns null or the reason why it does not fit. */
  @Nullable String read(String text, DateTokenizer moment) {
    try {
      TemporalAccessor parsed = parse(text, moment);
      LocalDate date = LocalDate.from(parsed);
      LocalTime time = parsed.query(TemporalQueries.localTime());
      if (time == null) {
        // As with hh but no AM or PM: the time was read, and would be dropped.
        if (TIME_FIELDS.stream().anyMatch(parsed::isSupported)) {
          return "the format " + pattern + " does not settle the time of day";
        }
        time = LocalTime.MIDNIGHT;
      }
      ZoneId zone = parsed.query(TemporalQueries.zone());
      ZoneOffset offset = parsed.query(TemporalQueries.offset());
      if (offset == null && zone != null) {
        if (!zone.getRules().isFixedOffset() && !text.contains(zone.getId())) {
          return "a zone's name that has no one offset";
        }
        List<ZoneOffset> valid = zone.getRules().getValidOffsets(date.atTime(time));
        if (valid.isEmpty()) {
          return "a time that the clocks skip in " + zone;
        }
        offset = valid.get(0);
      }
      moment.arrange(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
      moment.hour = time.getHour();
      moment.minute = time.getMinute();
      moment.second = time.getSecond();
      moment.nano = time.getNano();
      moment.offsetSeconds = offset == null ? DateTokenizer.NO_OFFSET : offset.getTotalSeconds();
      return null;
    } catch (DateTimeException | ArithmeticException unfit) {
      return "not a date of the format " + pattern;
    }
  }
}
