package io.tablewright.support.text;

import io.tablewright.api.batch.Vector;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/** What the texts of a column have in common, and so which types might hold them all. */
public final class TextShape implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int INT_DIGITS = 9;

  /** A decimal has room for sums and prices that are a thousand times as large. */
  private static final int SPARE_DIGITS = 3;

  /** More places than this come from a program that prints floats. */
  private static final int EXACT_SCALE = 9;

  long numbers;
  long times;
  long trues;
  long falses;

  /** Whether a text was none of those. */
  boolean hasOthers;

  /** Whether a truth value was spelled out. */
  boolean hasWords;

  boolean hasExponents;
  boolean hasClock;
  int wholeDigits;
  int scale;
  final Set<String> currencies = new TreeSet<>();

  /** The texts such as NA, which may stand for NULL. */
  final Set<String> gaps = new TreeSet<>();

  public TextShape plus(TextShape other) {
    numbers += other.numbers;
    times += other.times;
    trues += other.trues;
    falses += other.falses;
    hasOthers |= other.hasOthers;
    hasWords |= other.hasWords;
    hasExponents |= other.hasExponents;
    hasClock |= other.hasClock;
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    scale = Math.max(scale, other.scale);
    currencies.addAll(other.currencies);
    gaps.addAll(other.gaps);
    return this;
  }

  /** The types to try, the best first. Only a reading by the parsers proves that one fits. */
  public List<DataType> candidates() {
    return gaps.isEmpty() ? besideGaps() : List.of();
  }

  /** What keeps the column from having a type, if the user can change that. */
  public Optional<String> hint() {
    return besideGaps().stream()
        .findFirst()
        .filter(type -> !gaps.isEmpty())
        .map(
            type ->
                "it would be "
                    + type.simpleString()
                    + " with --null-value "
                    + String.join(" --null-value ", gaps));
  }

  private List<DataType> besideGaps() {
    if (hasOthers
        || LongStream.of(numbers, times, trues + falses).filter(count -> count > 0).count() != 1) {
      return List.of();
    }
    if (times > 0) {
      return hasClock
          ? List.of(DataTypes.TimestampType, DataTypes.TimestampNTZType)
          : List.of(DataTypes.DateType);
    }
    if (numbers > 0) {
      return currencies.size() > 1 ? List.of() : ofNumbers();
    }
    // A column of only F or NO is more likely a sex or a country.
    return hasWords || (trues > 0 && falses > 0) ? List.of(DataTypes.BooleanType) : List.of();
  }

  private List<DataType> ofNumbers() {
    if (scale == 0 && !hasExponents && currencies.isEmpty()) {
      return wholeDigits > Vector.LONG_DIGITS
          ? List.of()
          : List.of(wholeDigits > INT_DIGITS ? DataTypes.LongType : DataTypes.IntegerType);
    }
    List<DataType> types = new ArrayList<>();
    if (hasExponents || scale > EXACT_SCALE) {
      types.add(DataTypes.DoubleType);
    }
    int places = Math.max(2, scale);
    if (wholeDigits + places <= DecimalType.MAX_PRECISION()) {
      boolean isSmall = wholeDigits + SPARE_DIGITS + places <= Vector.LONG_DIGITS;
      types.add(
          DataTypes.createDecimalType(
              isSmall ? Vector.LONG_DIGITS : DecimalType.MAX_PRECISION(), places));
    }
    return types;
  }
}
