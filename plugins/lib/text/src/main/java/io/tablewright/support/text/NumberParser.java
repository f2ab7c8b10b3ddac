package io.tablewright.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Typing;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** What all numbers share: one decimal mark for a column, and a currency sign around a value. */
abstract class NumberParser extends ValueParser {
  /** Not cents, and no other letters: {@code 5 M€} and {@code 50¢} are not 5 and 50. */
  private static final String SIGN = "[\\p{Sc}&&[^¢￠₥]]";

  private static final String COUNTRY = "(?:US|AU|CA|NZ|HK|NT|MX|CN|JP|[ACRS])?";
  private static final Pattern SIGN_FIRST =
      Pattern.compile("([-+(]?) *(" + COUNTRY + SIGN + ") *([-+(]?[\\d.,].*)");
  private static final Pattern SIGN_LAST =
      Pattern.compile("([-+(]?[\\d.,].*?) *(" + SIGN + ")([-)]?)");
  private static final Pattern ANY_SIGN = Pattern.compile(SIGN);

  static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(Vector.LONG_DIGITS + 1).toArray();

  final NumberStyle style;
  private final boolean hasUsualForm;

  /** Each is an operator and a number. */
  private final List<Map.Entry<String, BigDecimal>> bounds = new ArrayList<>();

  /** Null where nobody would notice that a column mixes currencies, so that none is accepted. */
  private final @Nullable Consumer<String> currencies;

  NumberParser(
      StructField field,
      Options options,
      NumberStyle style,
      @Nullable Consumer<String> currencies) {
    super(field, options);
    this.style = style;
    this.currencies = currencies;
    if (field.metadata().contains(Typing.BOUNDS)) {
      for (String bound : field.metadata().getStringArray(Typing.BOUNDS)) {
        String[] parts = bound.split(" ", 2);
        bounds.add(Map.entry(parts[0], new BigDecimal(parts[1])));
      }
    }
    hasUsualForm = bounds.isEmpty() && !style.isPercent();
  }

  @Override
  final void readUsual(Texts texts, long[] values, int first) {
    if (!hasUsualForm) {
      super.readUsual(texts, values, first);
      return;
    }
    // Most values have as many places as the one before, so the mark need not be looked for.
    int places = 0;
    for (int row = 0; row < texts.size; row++) {
      int from = texts.starts[row];
      int to = texts.ends[row];
      long value = usual(texts.bytes, from, to, places);
      if (value == UNUSUAL && from < to) {
        places = places(texts.bytes, from, to);
        value = usual(texts.bytes, from, to, places);
      }
      values[first + row] = value;
    }
  }

  private int places(byte[] text, int from, int to) {
    int places = 0;
    while (places < Digits.MOST && to - places > from && text[to - places - 1] != style.mark()) {
      places++;
    }
    return to - places > from ? places : 0;
  }

  /** A sign and digits, of which so many follow the column's mark. */
  private long usual(byte[] text, int from, int to, int places) {
    int sign = text[from] == '-' ? 1 : 0;
    int start = from + sign;
    if (places == 0) {
      long whole = Digits.of(text, start, to);
      return whole < 0 ? UNUSUAL : small(sign, whole, 0);
    }
    int markAt = to - places - 1;
    if (markAt <= start || text[markAt] != style.mark() || to - start > Vector.LONG_DIGITS) {
      return UNUSUAL;
    }
    long whole = Digits.of(text, start, markAt);
    long fraction = Digits.of(text, markAt + 1, to);
    return (whole | fraction) < 0
        ? UNUSUAL
        : small(sign, whole * POWERS[places] + fraction, places);
  }

  /**
   * The value of a number that fits, if finding it takes only a long's arithmetic. Otherwise {@link
   * #UNUSUAL}.
   *
   * @param sign one if it is negative
   * @param places how many of its digits follow the mark
   */
  long small(int sign, long digits, int places) {
    return UNUSUAL;
  }

  /** The same, for the number that was last read. */
  final long small(NumberTokenizer numeral) {
    return numeral.isSmall() && numeral.scale() >= 0 && numeral.scale() < POWERS.length
        ? small(numeral.isNegative() ? 1 : 0, numeral.unscaled(), numeral.scale())
        : UNUSUAL;
  }

  /** Reads a number, and returns null or the reason why the text is none that the column allows. */
  final @Nullable String read(byte[] text, int from, int to) {
    String reason = style.read(text, from, to);
    return reason != null || bounds.isEmpty() ? reason : outOfBounds(style.numeral());
  }

  final boolean hasBounds() {
    return !bounds.isEmpty();
  }

  private @Nullable String outOfBounds(NumberTokenizer numeral) {
    BigDecimal value = numeral.isNegative() ? numeral.magnitude().negate() : numeral.magnitude();
    for (Map.Entry<String, BigDecimal> bound : bounds) {
      int order = value.compareTo(bound.getValue());
      if (!bound.getKey().contains(order == 0 ? "=" : order < 0 ? "<" : ">")) {
        return "not " + bound.getKey() + " " + bound.getValue().toPlainString();
      }
    }
    return null;
  }

  @Override
  public final boolean needsReading() {
    return style.isOpen();
  }

  /** Programs write no currency signs, so their habits say nothing about {@code 1.500 €}. */
  @Override
  public final FormatHint clue(byte[] text, int from, int to) {
    FormatHint clue = super.clue(text, from, to);
    return clue == FormatHint.LIKELY_POINT
            && !isPlain(text, from, to)
            && ANY_SIGN.matcher(new String(text, from, to - from, UTF_8)).find()
        ? FormatHint.OPEN_NUMBER
        : clue;
  }

  @Override
  final String respell(String text) {
    if (currencies == null) {
      return text;
    }
    Matcher amount = SIGN_FIRST.matcher(text);
    if (!amount.matches() && !amount.usePattern(SIGN_LAST).matches()) {
      return text;
    }
    currencies.accept(amount.group(2));
    return amount.group(1) + amount.group(3);
  }
}
