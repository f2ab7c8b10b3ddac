package io.tablewright.diff.model;

import com.google.auto.value.AutoValue;
import io.tablewright.support.column.VectorValues;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How far two numbers or times of a column may be apart and still count as equal. */
@AutoValue
public abstract class Tolerance implements Serializable {
  private static final long serialVersionUID = 1;

  private static final Map<String, BigDecimal> SECONDS =
      Map.of(
          "us",
          new BigDecimal("0.000001"),
          "ms",
          new BigDecimal("0.001"),
          "s",
          BigDecimal.ONE,
          "m",
          BigDecimal.valueOf(60),
          "h",
          BigDecimal.valueOf(3_600),
          "d",
          BigDecimal.valueOf(86_400));

  public abstract String column();

  /** Whether it is a length of time, which {@link #absolute} has in seconds. */
  public abstract boolean isOfTime();

  public abstract BigDecimal absolute();

  /** A fraction of the greater magnitude. Meeting either bound is enough. */
  public abstract BigDecimal relative();

  private static Tolerance of(
      String column, boolean isOfTime, BigDecimal absolute, BigDecimal relative) {
    return new AutoValue_Tolerance(column, isOfTime, absolute, relative);
  }

  /** Reads {@code price=0.01}, the relative {@code price=0.5%}, or {@code at=1ms}. */
  public static Tolerance parse(String text) {
    Matcher parts =
        Pattern.compile(
                "(?s)(.+?)\\s*=\\s*(\\d*\\.?\\d+(?:[eE][-+]?\\d{1,3})?)\\s*(%|[um]?s|[mhd]|)")
            .matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "expected a tolerance such as at=1ms, price=0.01 or price=0.5%");
    }
    BigDecimal amount = new BigDecimal(parts.group(2));
    BigDecimal unit = SECONDS.get(parts.group(3));
    return parts.group(3).equals("%")
        ? of(parts.group(1), false, BigDecimal.ZERO, amount.movePointLeft(2))
        : of(
            parts.group(1),
            unit != null,
            unit == null ? amount : amount.multiply(unit),
            BigDecimal.ZERO);
  }

  @Override
  public final String toString() {
    return column()
        + " ± "
        + (relative().signum() == 0
            ? absolute().toPlainString() + (isOfTime() ? " s" : "")
            : relative().movePointRight(2).toPlainString() + "%");
  }

  /** Covers what either covers. */
  public final Tolerance or(Tolerance other) {
    return of(
        column(), isOfTime(), absolute().max(other.absolute()), relative().max(other.relative()));
  }

  /** Whether two decoded values are close enough. NULL, NaN and infinity are close to nothing. */
  public final boolean covers(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Double
        && right instanceof Double
        && surelyCovers((Double) left, (Double) right)) {
      return true;
    }
    BigDecimal one = decimal(left);
    BigDecimal other = decimal(right);
    if (one == null || other == null) {
      return false;
    }
    BigDecimal allowed = absolute().max(relative().multiply(one.abs().max(other.abs())));
    return one.subtract(other).abs().compareTo(allowed) <= 0;
  }

  /** A quick answer for the usual case, in which every row is off by a rounding error. */
  private boolean surelyCovers(double one, double other) {
    double greater = Math.max(Math.abs(one), Math.abs(other));
    double allowed = Math.max(absolute().doubleValue(), relative().doubleValue() * greater);
    return Math.abs(one - other) + Math.ulp(greater) < allowed / 2;
  }

  /** A time is its seconds. A double counts as it is printed, so that 1.01 is within 0.01 of 1. */
  static @Nullable BigDecimal decimal(@Nullable Object value) {
    if (value instanceof LocalDate) {
      return decimal(((LocalDate) value).atStartOfDay());
    }
    if (value instanceof LocalDateTime) {
      return decimal(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
    }
    if (value instanceof Instant) {
      return BigDecimal.valueOf(VectorValues.micros((Instant) value), 6);
    }
    String text = String.valueOf(value);
    return Character.isDigit(text.charAt(text.length() - 1)) ? new BigDecimal(text) : null;
  }
}
