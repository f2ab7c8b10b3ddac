package io.tablewright.files.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.tablewright.api.batch.Vector;
import io.tablewright.files.source.Cells;
import io.tablewright.support.text.SerialDates;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.spark.sql.types.DataTypes;

/** Gathers a row's stored values as text that loses nothing, whatever format displays them. */
final class SheetRow {
  /** What Excel keeps of a number. More digits in a file are the noise of binary fractions. */
  private static final MathContext DIGITS = new MathContext(15, RoundingMode.HALF_UP);

  private static final int MAX_COLUMNS = 16_384;
  private static final int MAX_SCALE = 400;

  /** From here on, a double has not every whole number. */
  private static final BigDecimal EXACT = BigDecimal.valueOf(1L << 53);

  private final SerialDates dates;
  private final Cells cells = new Cells();
  private final Vector texts = new Vector(DataTypes.StringType);

  SheetRow(boolean is1904) {
    dates = is1904 ? SerialDates.FROM_1904 : SerialDates.FROM_1900;
  }

  void start(long row) {
    cells.begin(row);
    texts.truncate(0);
  }

  Cells finish() {
    cells.lieIn(texts.bytes());
    return cells;
  }

  void put(int column, String text, byte kind) {
    byte[] bytes = text.getBytes(UTF_8);
    put(column, bytes, 0, bytes.length, kind);
  }

  /** Columns that were passed over are empty. */
  void put(int column, byte[] text, int from, int to, byte kind) {
    if (from == to && kind == Cells.TEXT) {
      return;
    }
    int start = texts.start(texts.size());
    if (column < cells.size() || column >= MAX_COLUMNS || to - from > Cells.MAX_BYTES - start) {
      throw new IllegalArgumentException("row " + cells.line() + " is too long, or out of order");
    }
    while (cells.size() < column) {
      cells.add(start, start, Cells.TEXT);
    }
    texts.add(text, from, to);
    cells.add(start, start + to - from, kind);
  }

  void putNumber(int column, String number, CellFormat format) {
    String text =
        format.showsDate
            ? dates.text(Double.parseDouble(number)).orElseGet(() -> digits(number))
            : digits(number);
    put(column, text, Cells.STORED);
    String shown = format.shown(text);
    if (shown != null) {
      cells.show(column, shown);
    }
  }

  private static String digits(String number) {
    boolean hasExponent = number.indexOf('E') >= 0 || number.indexOf('e') >= 0;
    if (!hasExponent
        && number.length() <= DIGITS.getPrecision()
        && (!number.endsWith("0") || number.indexOf('.') < 0)) {
      return number;
    }
    BigDecimal stored = new BigDecimal(number).stripTrailingZeros();
    boolean isExact = stored.abs().compareTo(EXACT) < 0;
    // Other programs write an id out in full, with more digits than Excel would have kept.
    boolean isInFull = !hasExponent && stored.precision() > DIGITS.getPrecision();
    if (stored.scale() <= 0 && (isExact || isInFull)) {
      return stored.toPlainString();
    }
    // With its exponent, a large number shows that its last digits are not known.
    BigDecimal kept = stored.round(DIGITS).stripTrailingZeros();
    return !isExact || kept.scale() > MAX_SCALE ? kept.toString() : kept.toPlainString();
  }

  String raw() {
    return IntStream.range(0, cells.size())
        .mapToObj(cells::text)
        .map(StringEscapeUtils::escapeCsv)
        .collect(joining(","));
  }
}
