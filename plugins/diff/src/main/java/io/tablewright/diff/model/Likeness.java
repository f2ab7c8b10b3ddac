package io.tablewright.diff.model;

import static java.util.stream.Collectors.joining;

import io.tablewright.support.codec.LooseTextCodec;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The ways in which the changed values of one column are still alike. */
public final class Likeness implements Serializable {
  private static final long serialVersionUID = 1;
  private static final double NEARLY_ALL = 0.9;
  private static final double FLOAT_NOISE = 1e-6;
  private static final double HOUR = 3_600;
  private static final double MOST_HOURS = 26;

  private int examined;

  // Texts that some of three options would make equal.
  private int texts;
  private boolean needsTrim;
  private boolean needsCase;
  private boolean needsEmpty;

  // Times that are a zone's offset apart, and by how many seconds.
  private int shifted;
  private double leastShift = Double.POSITIVE_INFINITY;
  private double mostShift = Double.NEGATIVE_INFINITY;

  // Numbers or times of which one has fewer digits, and how far apart they are at most.
  private int rounded;
  private double roundedBy;

  private int noisy;

  /** Takes two values that differ. */
  public void add(@Nullable Object left, @Nullable Object right, boolean isNumeric) {
    examined++;
    if (isNumeric || left instanceof Temporal) {
      BigDecimal one = Tolerance.decimal(left);
      BigDecimal other = Tolerance.decimal(right);
      if (one != null && other != null) {
        addNumbers(
            one.stripTrailingZeros(),
            other.stripTrailingZeros(),
            isNumeric,
            left instanceof LocalDate);
      }
    } else if (Stream.of(left, right).allMatch(value -> value == null || value instanceof String)) {
      addTexts(
          Objects.toString(left, ""), Objects.toString(right, ""), left == null || right == null);
    }
  }

  private void addTexts(String left, String right, boolean hasNull) {
    String one = StringUtils.strip(left, " ");
    String other = StringUtils.strip(right, " ");
    if (LooseTextCodec.fold(one).equals(LooseTextCodec.fold(other))) {
      texts++;
      needsTrim |= !LooseTextCodec.fold(left).equals(LooseTextCodec.fold(right));
      needsCase |= !one.equals(other);
      needsEmpty |= hasNull;
    }
  }

  private void addNumbers(BigDecimal left, BigDecimal right, boolean isNumeric, boolean isDate) {
    double shift = right.subtract(left).doubleValue();
    double apart = Math.abs(shift);
    int coarse = Math.max(0, Math.min(left.scale(), right.scale()));
    if (isNumeric
        && coarse > 0
        && apart < FLOAT_NOISE * Math.abs(left.doubleValue())
        && Math.max(left.precision(), right.precision()) > 9) {
      noisy++;
    }
    if (Math.max(left.scale(), right.scale()) > coarse && apart < Math.pow(10, -coarse)) {
      rounded++;
      roundedBy = Math.max(roundedBy, apart);
    } else if (!isNumeric && !isDate && apart % (HOUR / 4) == 0 && apart <= MOST_HOURS * HOUR) {
      shifted++;
      leastShift = Math.min(leastShift, shift);
      mostShift = Math.max(mostShift, shift);
    }
  }

  public void add(Likeness other) {
    examined += other.examined;
    texts += other.texts;
    needsTrim |= other.needsTrim;
    needsCase |= other.needsCase;
    needsEmpty |= other.needsEmpty;
    shifted += other.shifted;
    leastShift = Math.min(leastShift, other.leastShift);
    mostShift = Math.max(mostShift, other.mostShift);
    rounded += other.rounded;
    roundedBy = Math.max(roundedBy, other.roundedBy);
    noisy += other.noisy;
  }

  /**
   * The one way in which nearly all examined values differ, and the option for it.
   *
   * @param isWidespread whether most rows have changed. Empty text is worth a hint in any case
   */
  public Optional<String> hint(ColumnPair column, boolean isWidespread) {
    String name = column.name();
    if (isNearlyAll(texts) && (isWidespread || !(needsTrim || needsCase))) {
      return Optional.of(ofTexts(name));
    }
    if (!isWidespread) {
      return Optional.empty();
    }
    // Summer time adds an hour to some.
    if (isNearlyAll(shifted) && mostShift - leastShift <= HOUR) {
      return Optional.of(ofShift(name));
    }
    if (isNearlyAll(noisy)) {
      return Optional.of(
          name
              + " differs in its last digits, as floating-point numbers do. --tolerance "
              + name
              + "=0.0001% allows that.");
    }
    return Optional.of(name)
        .filter(any -> isNearlyAll(rounded))
        .map(any -> ofRounding(name, column.isTime()));
  }

  private boolean isNearlyAll(int some) {
    return some > 0 && some >= NEARLY_ALL * examined;
  }

  private String ofTexts(String name) {
    Map<String, String> ways = new LinkedHashMap<>();
    if (needsTrim) {
      ways.put("--trim", "the spaces around it");
    }
    if (needsCase) {
      ways.put("--ignore-case", "letter case");
    }
    if (needsEmpty) {
      ways.put("--empty-as-null", "being empty or NULL");
    }
    return name
        + " differs in "
        + String.join(" and in ", ways.values())
        + ". "
        + String.join(" ", ways.keySet())
        + " allows that.";
  }

  private String ofShift(String name) {
    String hours =
        DoubleStream.of(leastShift, mostShift)
            .map(seconds -> Math.abs(seconds / HOUR))
            .distinct()
            .sorted()
            .mapToObj(amount -> BigDecimal.valueOf(amount).stripTrailingZeros().toPlainString())
            .collect(joining(" or "));
    String undone =
        leastShift == mostShift
            ? name
                + (mostShift > 0 ? " - " : " + ")
                + "INTERVAL "
                + (long) Math.abs(mostShift / 60)
                + " MINUTES"
            : (mostShift > 0 ? "to" : "from") + "_utc_timestamp(" + name + ", 'ZONE')";
    return String.format(
        Locale.ROOT,
        "%s is %s %s %s on the right, as in another time zone. Check --time-zone, or pass --right-expression \"%s=%s\".",
        name,
        hours,
        hours.equals("1") ? "hour" : "hours",
        mostShift > 0 ? "later" : "earlier",
        name,
        undone);
  }

  private String ofRounding(String name, boolean isTime) {
    BigDecimal bound = BigDecimal.ONE.scaleByPowerOfTen((int) Math.ceil(Math.log10(roundedBy)));
    String tolerance = isTime ? (roundedBy < 0.001 ? "1ms" : "1s") : bound.toPlainString();
    return name + " differs by rounding. --tolerance " + name + "=" + tolerance + " allows that.";
  }
}
