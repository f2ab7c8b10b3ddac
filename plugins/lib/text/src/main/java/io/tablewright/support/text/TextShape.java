package io.tablewright.support.text;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.table.Typing;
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
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;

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
  boolean hasDecimalCommas;

  /** The patterns of the dates whose order of day and month is certain. */
  final Set<String> datePatterns = new TreeSet<>();

  /** The places of the shortest fraction, and of the longest that ends in 0. */
  int leastScale = Integer.MAX_VALUE;

  int paddedScale;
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
    hasDecimalCommas |= other.hasDecimalCommas;
    datePatterns.addAll(other.datePatterns);
    leastScale = Math.min(leastScale, other.leastScale);
    paddedScale = Math.max(paddedScale, other.paddedScale);
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    scale = Math.max(scale, other.scale);
    currencies.addAll(other.currencies);
    gaps.addAll(other.gaps);
    return this;
  }

  /**
   * The columns to try, the best first. Only a reading by the parsers proves that one fits. A
   * format keeps what these texts settle for a later file, whose own might leave it open.
   */
  public List<StructField> candidates(String name) {
    List<StructField> columns = new ArrayList<>();
    for (DataType type : gaps.isEmpty() ? besideGaps() : List.<DataType>of()) {
      format(type)
          .ifPresent(
              format ->
                  columns.add(
                      new StructField(
                          name,
                          type,
                          true,
                          new MetadataBuilder().putString(Typing.FORMAT, format).build())));
      columns.add(DataTypes.createStructField(name, type, true));
    }
    return columns;
  }

  private Optional<String> format(DataType type) {
    if (type.equals(DataTypes.DateType)) {
      return datePatterns.stream().findFirst().filter(only -> datePatterns.size() == 1);
    }
    return Optional.of("#.##0,00").filter(comma -> hasDecimalCommas && type instanceof NumericType);
  }

  /** What the user should know about the column's type. */
  public Optional<String> hint() {
    if (!candidates("").isEmpty() && paddedScale > leastScale) {
      return Optional.of(
          "it writes fractions such as 1.1 and 1.10, which are one number: make it string if they are codes");
    }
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
