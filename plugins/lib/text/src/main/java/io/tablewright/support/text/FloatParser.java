package io.tablewright.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Options;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Floats and doubles. A number fits if its nearest one gives back every digit that was written. */
public final class FloatParser extends NumberParser {
  /** The powers of ten that a double holds exactly. */
  private static final double[] EXACT_POWERS =
      DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

  /** Up to 15 digits, a double keeps them all, and one division gives the nearest. */
  private static final long SHORT = 1_000_000_000_000_000L;

  private static final Map<String, Double> WORDS =
      Map.of(
          "nan", Double.NaN,
          "inf", Double.POSITIVE_INFINITY,
          "+inf", Double.POSITIVE_INFINITY,
          "infinity", Double.POSITIVE_INFINITY,
          "+infinity", Double.POSITIVE_INFINITY,
          "-inf", Double.NEGATIVE_INFINITY,
          "-infinity", Double.NEGATIVE_INFINITY);

  private final boolean isDouble;
  private final boolean rounds;
  private final String name;

  FloatParser(
      StructField field,
      Options options,
      NumberStyle style,
      @Nullable Consumer<String> currencies) {
    super(field, options, style, currencies);
    isDouble = field.dataType().equals(DataTypes.DoubleType);
    rounds = options.get(TextRules.ROUND);
    name = field.dataType().simpleString();
  }

  public static boolean reads(DataType type) {
    return type.equals(DataTypes.DoubleType) || type.equals(DataTypes.FloatType);
  }

  @Override
  @Nullable String parseTrimmed(byte[] text, int from, int to, Vector out) {
    String reason = read(text, from, to);
    if (reason != null) {
      Double word = WORDS.get(new String(text, from, to - from, UTF_8).toLowerCase(Locale.ROOT));
      return word == null || hasBounds() ? reason : add(word, out);
    }
    NumberTokenizer numeral = style.numeral();
    long small = small(numeral);
    if (small != UNUSUAL) {
      out.add(small);
      return null;
    }
    boolean isPlain =
        numeral.isSmall() && numeral.scale() >= 0 && numeral.scale() < EXACT_POWERS.length;
    double value = nearest(numeral, text, from, to);
    if (Double.isInfinite(value)) {
      return "overflows " + name;
    }
    if (!rounds && !(isPlain && givesBack(value, numeral)) && !keeps(value, numeral)) {
      return "more digits than a " + name + " keeps (--round rounds it)";
    }
    return add(numeral.isNegative() ? -value : value, out);
  }

  @Override
  long small(int sign, long digits, int places) {
    return isDouble && digits < SHORT
        ? Double.doubleToRawLongBits((double) digits / EXACT_POWERS[places])
            | (long) sign << (Long.SIZE - 1)
        : UNUSUAL;
  }

  private double nearest(NumberTokenizer numeral, byte[] text, int from, int to) {
    if (numeral.isBare()) {
      return Math.abs(
          isDouble
              ? JavaDoubleParser.parseDouble(text, from, to - from)
              : JavaFloatParser.parseFloat(text, from, to - from));
    }
    String bare = numeral.magnitude().toString();
    return isDouble ? JavaDoubleParser.parseDouble(bare) : JavaFloatParser.parseFloat(bare);
  }

  /** The quick half of {@link #keeps}: the product is exact as a sum of two doubles. */
  private static boolean givesBack(double value, NumberTokenizer numeral) {
    double power = EXACT_POWERS[numeral.scale()];
    double product = value * power;
    long whole = (long) product;
    double rest = (product - (double) whole) + Math.fma(value, power, -product);
    return Math.abs((double) (numeral.unscaled() - whole) - rest) < 0.5;
  }

  /** Whether the value rounds to the written digits, or is printed with just those. */
  private boolean keeps(double value, NumberTokenizer numeral) {
    BigDecimal written = numeral.magnitude().stripTrailingZeros();
    BigDecimal error = new BigDecimal(value).subtract(written).abs();
    String printed = isDouble ? Double.toString(value) : Float.toString((float) value);
    return error.add(error).compareTo(written.ulp()) <= 0
        || new BigDecimal(printed).compareTo(written) == 0;
  }

  private @Nullable String add(double value, Vector out) {
    out.add(isDouble ? Double.doubleToLongBits(value) : Float.floatToIntBits((float) value));
    return null;
  }

  @Override
  FormatHint clueOfTrimmed(byte[] text, int from, int to) {
    return style.clue(text, from, to, Long.MAX_VALUE);
  }
}
