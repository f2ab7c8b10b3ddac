package io.tablewright.files.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.VectorValues;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.types.StructType;

/**
 * Decides what kind of cell holds each value of a row. What a number or a date of Excel's would
 * change is text.
 */
final class SheetCells implements ExtractFormat.Encoder {
  static final byte BLANK = 0;
  static final byte TEXT = 1;
  static final byte NUMBER = 2;
  static final byte BOOLEAN = 3;
  static final byte DATE = 4;
  static final byte TIME = 5;

  private static final int MAX_CHARACTERS = 32_767;
  private static final int DIGITS = 15;
  private static final int LEAST_EXPONENT = -300;

  /** Excel's calendar is a day off before March 1900. */
  private static final LocalDateTime FIRST = LocalDateTime.of(1900, 3, 1, 0, 0);

  private static final int LAST_YEAR = 9999;

  private final StructType columns;
  private final ValueSpelling[] spellings;
  private final ZoneId zone;

  SheetCells(StructType columns, ZoneId zone, Set<String> cautions) {
    this.columns = columns;
    this.spellings = ValueSpelling.of(columns, zone, cautions);
    this.zone = zone;
  }

  /** Writes each cell as its kind and, unless it is blank, the length and bytes of its text. */
  @Override
  public void add(Vector[] values, int row, TextBuffer out) {
    for (int i = 0; i < spellings.length; i++) {
      if (values[i].isNull(row)) {
        out.put(BLANK);
      } else {
        add(i, values[i], row, out);
      }
    }
  }

  private void add(int column, Vector values, int row, TextBuffer out) {
    ValueSpelling spelling = spellings[column];
    String text = spelling.text(values, row).toString();
    if (text.length() > MAX_CHARACTERS) {
      throw TablewrightException.refused(
          "Column " + spelling.column(),
          "it has a value of " + text.length() + " characters, and a cell holds " + MAX_CHARACTERS,
          "Write CSV, or leave the column out with --columns");
    }
    if (spelling.isFiniteNumber(values, row)) {
      put(fits(new BigDecimal(text)) ? NUMBER : TEXT, text, out);
    } else if (values.isOfBytes()) {
      put(TEXT, text, out);
    } else {
      Object value = VectorValues.number(values.number(row), columns.apply(column).dataType());
      Optional<LocalDateTime> time = onTheClock(value).filter(SheetCells::fits);
      if (time.isPresent()) {
        put(value instanceof LocalDate ? DATE : TIME, time.get().toString(), out);
      } else {
        put(value instanceof Boolean ? BOOLEAN : TEXT, text, out);
      }
    }
  }

  private static boolean fits(BigDecimal number) {
    BigDecimal bare = number.stripTrailingZeros();
    int exponent = bare.precision() - bare.scale();
    return bare.precision() <= DIGITS && exponent <= DIGITS && exponent > LEAST_EXPONENT;
  }

  private static boolean fits(LocalDateTime time) {
    return !time.isBefore(FIRST)
        && time.getYear() <= LAST_YEAR
        && time.truncatedTo(ChronoUnit.MILLIS).equals(time);
  }

  /** Nothing for what is no time, or for one that the clock shows twice. */
  private Optional<LocalDateTime> onTheClock(Object value) {
    if (value instanceof Instant) {
      return Optional.of(LocalDateTime.ofInstant((Instant) value, zone))
          .filter(clock -> zone.getRules().getValidOffsets(clock).size() == 1);
    }
    return value instanceof LocalDate
        ? Optional.of(((LocalDate) value).atStartOfDay())
        : Optional.of(value).filter(LocalDateTime.class::isInstance).map(LocalDateTime.class::cast);
  }

  private static void put(byte kind, String text, TextBuffer out) {
    byte[] bytes = text.getBytes(UTF_8);
    out.put(kind);
    out.put(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array(), 0, Integer.BYTES);
    out.put(bytes, 0, bytes.length);
  }
}
