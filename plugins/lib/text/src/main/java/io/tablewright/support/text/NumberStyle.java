package io.tablewright.support.text;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a column's numbers by its one decimal mark, which it asks for when it first needs it. */
final class NumberStyle {
  private final NumberTokenizer numeral = new NumberTokenizer();
  private final Supplier<ColumnFormat> reading;
  private final boolean isPercent;
  private final boolean expectsPoints;
  private byte mark;

  NumberStyle(
      Optional<ColumnFormat> given,
      boolean isPercent,
      Supplier<ColumnFormat> reading,
      boolean expectsPoints) {
    this.isPercent = isPercent;
    this.mark = given.map(NumberStyle::mark).orElse(NumberTokenizer.NO_MARK);
    this.reading = reading;
    this.expectsPoints = expectsPoints;
  }

  /** The decimal mark of a format such as {@code #,##0.00}, {@code #.##0} or {@code 0,00}. */
  static Optional<ColumnFormat> markOf(String format) {
    int last = Math.max(format.lastIndexOf('.'), format.lastIndexOf(','));
    if (last < 0) {
      return Optional.empty();
    }
    boolean hasBoth = format.contains(".") && format.contains(",");
    boolean groups = !hasBoth && format.matches(".*#[.,]##[#0][^#0]*");
    return Optional.of(
        (format.charAt(last) == '.') != groups ? ColumnFormat.POINT : ColumnFormat.COMMA);
  }

  private static byte mark(ColumnFormat reading) {
    return (byte) (reading == ColumnFormat.COMMA ? ',' : '.');
  }

  boolean isPercent() {
    return isPercent;
  }

  byte mark() {
    return mark;
  }

  boolean isOpen() {
    return mark == NumberTokenizer.NO_MARK;
  }

  /** The number that was last read. */
  NumberTokenizer numeral() {
    return numeral;
  }

  /** Reads a number, and returns null or the reason why the text is none. */
  @Nullable String read(byte[] text, int from, int to) {
    if (isPercent) {
      String reason =
          text[to - 1] == '%'
              ? readPlain(text, from, withoutPercent(text, from, to))
              : "no percent sign, which the column's format has";
      numeral.hundredth();
      return reason;
    }
    return readPlain(text, from, to);
  }

  private int withoutPercent(byte[] text, int from, int to) {
    return isPercent && to > from + 1 && text[to - 1] == '%'
        ? ValueParser.dropSpaces(text, from, to - 1)
        : to;
  }

  private @Nullable String readPlain(byte[] text, int from, int to) {
    return numeral.read(text, from, to, mark) ? null : readAgain(text, from, to);
  }

  private @Nullable String readAgain(byte[] text, int from, int to) {
    if (clue(text, from, to, Long.MAX_VALUE) == FormatHint.NONE) {
      return text[to - 1] == '%'
          ? "not a number (a format such as 0.0% reads percentages)"
          : "not a number";
    }
    if (isOpen()) {
      mark = mark(reading.get());
      return readPlain(text, from, to);
    }
    return "not a number with the column's decimal " + (mark == '.' ? "point" : "comma");
  }

  /** What a text says about the mark, in a column whose whole numbers end at {@code greatest}. */
  FormatHint clue(byte[] text, int from, int end, long greatest) {
    int to = withoutPercent(text, from, end);
    if (from == to || numeral.read(text, from, to, NumberTokenizer.NO_MARK)) {
      return FormatHint.NONE;
    }
    boolean byPoint = numeral.read(text, from, to, (byte) '.');
    boolean hasPoint = numeral.scale() > 0;
    boolean byComma = numeral.read(text, from, to, (byte) ',');
    if (byPoint && byComma) {
      boolean isLikely = hasPoint && (expectsPoints || numeral.unscaled() > greatest);
      return isLikely ? FormatHint.LIKELY_POINT : FormatHint.OPEN_NUMBER;
    }
    return byPoint ? FormatHint.POINT : byComma ? FormatHint.COMMA : FormatHint.NONE;
  }
}
