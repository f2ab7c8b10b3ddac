package io.tablewright.diff.model;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How far two numbers of a column may be apart and still count as equal. */
@AutoValue
public abstract class Tolerance implements Serializable {
  private static final long serialVersionUID = 1;

  public abstract String column();

  public abstract BigDecimal absolute();

  /** A fraction of the greater magnitude. Meeting either bound is enough. */
  public abstract BigDecimal relative();

  private static Tolerance of(String column, BigDecimal absolute, BigDecimal relative) {
    return new AutoValue_Tolerance(column, absolute, relative);
  }

  /** Reads {@code price=0.01}, which is absolute, or {@code price=0.5%}, which is relative. */
  public static Tolerance parse(String text) {
    Matcher parts =
        Pattern.compile("(?s)(.+?)\\s*=\\s*(\\d*\\.?\\d+(?:[eE][-+]?\\d{1,3})?)\\s*(%?)")
            .matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("expected a tolerance such as price=0.01 or price=0.5%");
    }
    BigDecimal amount = new BigDecimal(parts.group(2));
    return parts.group(3).isEmpty()
        ? of(parts.group(1), amount, BigDecimal.ZERO)
        : of(parts.group(1), BigDecimal.ZERO, amount.movePointLeft(2));
  }

  @Override
  public final String toString() {
    return column()
        + " ± "
        + (relative().signum() == 0
            ? absolute().toPlainString()
            : relative().movePointRight(2).toPlainString() + "%");
  }

  /** Covers what either covers. */
  public final Tolerance or(Tolerance other) {
    return of(column(), absolute().max(other.absolute()), relative().max(other.relative()));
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

  /** A double counts as it is printed, so that 1.01 is within 0.01 of 1. */
  private static @Nullable BigDecimal decimal(@Nullable Object value) {
    String text = String.valueOf(value);
    return Character.isDigit(text.charAt(text.length() - 1)) ? new BigDecimal(text) : null;
  }
}
