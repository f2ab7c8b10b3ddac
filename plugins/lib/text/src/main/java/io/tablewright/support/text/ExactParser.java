package io.tablewright.support.text;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Typing;
import io.tablewright.support.column.WideDecimals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.Consumer;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Integers and decimals. */
final class ExactParser extends NumberParser {

  /** From here on, a spreadsheet prints a number with an exponent, and without its last digits. */
  private static final BigDecimal SHORTENED = BigDecimal.TEN.pow(11);

  private final int scale;
  private final boolean isWide;

  /** Only a wide decimal needs it. */
  private final int precision;

  private final boolean fillsDigits;
  private final boolean rounds;
  private final BigInteger least;
  private final BigInteger greatest;

  /** The same bounds, as far as a long reaches. */
  private final long low;

  private final long high;
  private final String outOfRange;
  private final String inexact;
  private boolean forgivesNoise;

  ExactParser(
      StructField field,
      Options options,
      NumberStyle style,
      @Nullable Consumer<String> currencies) {
    super(field, options, style, currencies);
    DataType type = field.dataType();
    isWide = Vector.isBytes(type);
    precision = isWide ? ((DecimalType) type).precision() : 0;
    fillsDigits = options.get(TextRules.ROUND);
    if (type instanceof DecimalType) {
      scale = ((DecimalType) type).scale();
      rounds = options.get(TextRules.ROUND);
      greatest = BigInteger.TEN.pow(((DecimalType) type).precision()).subtract(BigInteger.ONE);
      least = greatest.negate();
      outOfRange = "overflows " + type.simpleString();
      inexact = "more than " + scale + " decimal places (--round rounds it)";
    } else {
      long max = Long.MAX_VALUE >> (Long.SIZE - Byte.SIZE * type.defaultSize());
      boolean hasRange = field.metadata().contains(Typing.RANGE);
      long[] range =
          hasRange ? field.metadata().getLongArray(Typing.RANGE) : new long[] {-max - 1, max};
      scale = 0;
      rounds = false;
      least = BigInteger.valueOf(range[0]);
      greatest = BigInteger.valueOf(range[1]);
      outOfRange = "overflows " + (hasRange ? least + " to " + greatest : type.simpleString());
      inexact = "not a whole number";
    }
    low = least.max(BigInteger.valueOf(Long.MIN_VALUE)).longValue();
    high = greatest.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
  }

  /** Lets 0.0599999999999454 pass for 0.06, as a spreadsheet shows it. */
  ExactParser forgivingNoise() {
    forgivesNoise = true;
    return this;
  }

  @Override
  @Nullable String parseTrimmed(byte[] text, int from, int to, Vector out) {
    String reason = read(text, from, to);
    if (reason != null) {
      return reason;
    }
    NumberTokenizer numeral = style.numeral();
    if (numeral.scale() < 0
        && !fillsDigits
        && numeral.magnitude().compareTo(SHORTENED) >= 0
        && numeral.magnitude().compareTo(new BigDecimal(greatest, scale)) <= 0) {
      return "its last digits are lost in the exponent (--round takes them for zeros)";
    }
    long small = small(numeral);
    if (small != UNUSUAL) {
      out.add(small);
      return null;
    }
    int shift = scale - numeral.scale();
    if (isWide
        && numeral.isSmall()
        && shift >= 0
        && shift < POWERS.length
        && numeral.unscaled() < POWERS[Math.min(Vector.LONG_DIGITS, precision - shift)]) {
      WideDecimals.addProduct(
          numeral.isNegative() ? -numeral.unscaled() : numeral.unscaled(), POWERS[shift], out);
      return null;
    }
    return add(numeral.isNegative() ? numeral.magnitude().negate() : numeral.magnitude(), out);
  }

  @Override
  long small(int sign, long digits, int places) {
    int shift = scale - places;
    if (isWide || shift < 0 || (shift > 0 && digits >= POWERS[Vector.LONG_DIGITS - shift])) {
      return UNUSUAL;
    }
    long value = ((digits ^ -sign) + sign) * POWERS[shift];
    return value < low || value > high ? UNUSUAL : value;
  }

  private @Nullable String add(BigDecimal exact, Vector out) {
    BigDecimal kept = exact.setScale(scale, RoundingMode.HALF_UP);
    BigInteger value = kept.unscaledValue();
    if (!rounds && kept.compareTo(exact) != 0 && !(forgivesNoise && isNoise(exact, kept))) {
      return inexact;
    }
    if (value.compareTo(least) < 0 || value.compareTo(greatest) > 0) {
      return outOfRange;
    }
    if (out.isOfBytes()) {
      byte[] bytes = value.toByteArray();
      out.add(bytes, 0, bytes.length);
    } else {
      out.add(value.longValue());
    }
    return null;
  }

  /**
   * A billionth of a large amount may be real cents, so noise also lies far below the last place.
   */
  private static boolean isNoise(BigDecimal exact, BigDecimal kept) {
    return kept.subtract(exact)
            .abs()
            .compareTo(exact.abs().movePointLeft(9).min(kept.ulp().movePointLeft(4)))
        <= 0;
  }

  @Override
  FormatHint clueOfTrimmed(byte[] text, int from, int to) {
    return style.clue(text, from, to, high / POWERS[Math.min(scale, Vector.LONG_DIGITS)]);
  }
}
