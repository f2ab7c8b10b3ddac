package io.tablewright.support.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** The text that stands for a value in a partition's name, or in a log. */
public final class PartitionValues {
  private static final DateTimeFormatter CLOCK =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern(" HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);

  private static final DateTimeFormatter ANY_TIME =
      new DateTimeFormatterBuilder()
          .appendValue(ChronoField.YEAR, 4, 10, SignStyle.EXCEEDS_PAD)
          .appendPattern("-M-d[['T'][' ']")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[XXXXX][X]]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  /** What a column whose type is not recorded may turn out to be. */
  private static final List<DataType> GUESSES =
      List.of(
          DataTypes.IntegerType,
          DataTypes.LongType,
          DataTypes.DoubleType,
          DataTypes.DateType,
          DataTypes.TimestampType);

  private PartitionValues() {}

  /**
   * The text of a value as {@link Values#get} gives it. A time is that on the clocks of {@code
   * zone}, with its offset where they show it twice.
   */
  public static String print(Object value, ZoneId zone) {
    if (value instanceof Instant) {
      ZonedDateTime time = ((Instant) value).atZone(zone);
      boolean isRepeated = zone.getRules().getValidOffsets(time.toLocalDateTime()).size() > 1;
      return CLOCK.format(time) + (isRepeated ? time.getOffset() : "");
    }
    if (value instanceof LocalDateTime) {
      return CLOCK.format((LocalDateTime) value);
    }
    if (value instanceof byte[]) {
      return new String((byte[]) value, UTF_8);
    }
    return value instanceof BigDecimal ? ((BigDecimal) value).toPlainString() : value.toString();
  }

  /** The reverse, also for other writers' spellings. Nothing if the type cannot hold it exactly. */
  public static Optional<Object> parse(String text, DataType type, ZoneId zone) {
    try {
      return Optional.ofNullable(value(text, type, zone));
    } catch (ArithmeticException | IllegalArgumentException | DateTimeException unfit) {
      return Optional.empty();
    }
  }

  private static @Nullable Object value(String text, DataType type, ZoneId zone) {
    if (type instanceof DecimalType) {
      BigDecimal scaled = new BigDecimal(text).setScale(((DecimalType) type).scale());
      return scaled.precision() <= ((DecimalType) type).precision() ? scaled : null;
    }
    switch (type.typeName()) {
      case "string":
        return text;
      case "binary":
        return text.getBytes(UTF_8);
      case "boolean":
        return BooleanUtils.toBooleanObject(text.toLowerCase(Locale.ROOT), "true", "false", "null");
      case "byte":
        return Byte.valueOf(text);
      case "short":
        return Short.valueOf(text);
      case "integer":
        return Integer.valueOf(text);
      case "long":
        return Long.valueOf(text);
      case "float":
        return Float.valueOf(text);
      case "double":
        return Double.valueOf(text);
      case "date":
        return ANY_TIME.parse(text).query(TemporalQueries.localTime()) == null
            ? LocalDate.parse(text, ANY_TIME)
            : null;
      case "timestamp_ntz":
        return time(text, ZoneOffset.UTC).toLocalDateTime();
      case "timestamp":
        return time(text, zone).toInstant();
      default:
        return null;
    }
  }

  private static ZonedDateTime time(String text, ZoneId zone) {
    TemporalAccessor time = ANY_TIME.parse(text);
    LocalTime clock =
        Objects.requireNonNullElse(time.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
    if (clock.toNanoOfDay() % 1000 != 0) {
      throw new ArithmeticException("finer than a microsecond");
    }
    return ZonedDateTime.of(
        LocalDate.from(time),
        clock,
        Objects.<ZoneId>requireNonNullElse(time.query(TemporalQueries.offset()), zone));
  }

  /** The type in which every one of the texts prints back unchanged. It may well be text. */
  public static DataType guess(Collection<String> texts, ZoneId zone) {
    return GUESSES.stream()
        .filter(
            type ->
                !texts.isEmpty() && texts.stream().allMatch(text -> printsBack(text, type, zone)))
        .findFirst()
        .orElse(DataTypes.StringType);
  }

  private static boolean printsBack(String text, DataType type, ZoneId zone) {
    // NaN and Infinity are words too.
    return text.matches("-?\\d.*")
        && parse(text, type, zone).filter(value -> print(value, zone).equals(text)).isPresent();
  }
}
