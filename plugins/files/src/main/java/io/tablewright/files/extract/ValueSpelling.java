package io.tablewright.files.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Vector;
import io.tablewright.support.codec.Codecs;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.column.VectorValues;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Hex;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Spells the values of one column so that nothing is lost: ISO dates, every digit of a number,
 * bytes in hexadecimal, and nested values as JSON. One thread uses it.
 */
final class ValueSpelling {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final int LAST_YEAR = 9999;

  /** Most have the names of Spark's types. */
  enum Kind {
    BOOLEAN,
    WHOLE,
    DECIMAL,
    FLOAT,
    DOUBLE,
    DATE,
    TIMESTAMP,
    TIMESTAMP_NTZ,
    STRING,
    BINARY,
    NESTED
  }

  private final String column;
  private final Kind kind;
  private final int scale;
  private final long unit;
  private final ZoneRules zone;
  private final Set<String> cautions;
  private final @Nullable NestedJson nested;
  private final TextBuffer scratch = new TextBuffer();
  private final CharsetDecoder decoder = UTF_8.newDecoder();

  /** What will not read back is noted in {@code cautions}. */
  ValueSpelling(String column, DataType type, ZoneId zone, Set<String> cautions) {
    this.column = column;
    this.kind = kindOf(type);
    this.scale = kind == Kind.DECIMAL ? ((DecimalType) type).scale() : 0;
    this.unit = BigInteger.TEN.pow(scale).longValue();
    this.zone = zone.getRules();
    this.cautions = cautions;
    this.nested =
        kind == Kind.NESTED
            ? new NestedJson(type, part -> new ValueSpelling(column, part, zone, cautions))
            : null;
  }

  static ValueSpelling[] of(StructType columns, ZoneId zone, Set<String> cautions) {
    return Stream.of(columns.fields())
        .map(field -> new ValueSpelling(field.name(), field.dataType(), zone, cautions))
        .toArray(ValueSpelling[]::new);
  }

  private static Kind kindOf(DataType type) {
    if (type instanceof NumericType && !Codecs.isFloating(type)) {
      return type instanceof DecimalType ? Kind.DECIMAL : Kind.WHOLE;
    }
    return Schemas.isNested(type)
        ? Kind.NESTED
        : Kind.valueOf(type.typeName().toUpperCase(Locale.ROOT));
  }

  String column() {
    return column;
  }

  Kind kind() {
    return kind;
  }

  /** A value that is not NULL, in a buffer that is valid until the next call. */
  TextBuffer text(Vector values, int row) {
    scratch.clear();
    write(values, row, scratch);
    return scratch;
  }

  /** Writes a value that is not NULL, without quotes. */
  void write(Vector values, int row, TextBuffer out) {
    long number = values.number(row);
    switch (kind) {
      case BOOLEAN:
        out.put(number == 0 ? "false" : "true");
        break;
      case WHOLE:
        out.putNumber(number);
        break;
      case DECIMAL:
        writeDecimal(values, row, out);
        break;
      case FLOAT:
        out.put(NumberOutput.toString(Float.intBitsToFloat((int) number), true));
        break;
      case DOUBLE:
        out.put(NumberOutput.toString(Double.longBitsToDouble(number), true));
        break;
      case DATE:
        writeDate(number, out);
        break;
      case TIMESTAMP:
        writeInstant(number, out);
        break;
      case TIMESTAMP_NTZ:
        writeClock(number, 0, out);
        break;
      case STRING:
        requireUnicode(values.bytes(), values.start(row), values.end(row));
        out.put(values.bytes(), values.start(row), values.end(row));
        break;
      case BINARY:
        out.put("0x" + Hex.encodeHexString(VectorValues.bytes(values, row), false));
        break;
      default:
        requireNonNull(nested).write(values, row, out);
    }
  }

  void writeJson(Vector values, int row, TextBuffer out) {
    if (values.isNull(row)) {
      out.put("null");
    } else if (kind == Kind.BOOLEAN || kind == Kind.NESTED || isFiniteNumber(values, row)) {
      write(values, row, out);
    } else {
      quoteJson(text(values, row), out);
    }
  }

  boolean isFiniteNumber(Vector values, int row) {
    return kind == Kind.WHOLE
        || kind == Kind.DECIMAL
        || (kind == Kind.FLOAT && Float.isFinite(Float.intBitsToFloat((int) values.number(row))))
        || (kind == Kind.DOUBLE && Double.isFinite(Double.longBitsToDouble(values.number(row))));
  }

  static void quoteJson(TextBuffer text, TextBuffer out) {
    byte[] bytes = text.bytes();
    int plain = 0;
    while (plain < text.size()
        && (bytes[plain] < 0 || bytes[plain] >= ' ')
        && bytes[plain] != '"'
        && bytes[plain] != '\\') {
      plain++;
    }
    if (plain < text.size()) {
      out.put(quotedJson(text.toString()));
    } else {
      out.put('"');
      out.put(bytes, 0, plain);
      out.put('"');
    }
  }

  static String quotedJson(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  private void writeDecimal(Vector values, int row, TextBuffer out) {
    if (values.isOfBytes()) {
      out.put(VectorValues.decimal(values, row, scale).toPlainString());
      return;
    }
    if (values.number(row) < 0) {
      out.put('-');
    }
    long digits = Math.abs(values.number(row));
    out.putNumber(digits / unit);
    if (scale > 0) {
      out.put('.');
      out.putDigits(digits, scale);
    }
  }

  private void writeDate(long days, TextBuffer out) {
    LocalDate date = LocalDate.ofEpochDay(days);
    if (date.getYear() < 1 || date.getYear() > LAST_YEAR) {
      cautions.add(
          column
              + " has years outside 1 to 9999, which are rejects if they are read back as dates.");
      out.put(date.toString());
      return;
    }
    out.putDigits(date.getYear(), 4);
    out.put('-');
    out.putDigits(date.getMonthValue(), 2);
    out.put('-');
    out.putDigits(date.getDayOfMonth(), 2);
  }

  private void writeInstant(long micros, TextBuffer out) {
    ZoneOffset own =
        zone.getOffset(Instant.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND)));
    // Offsets from before standard time have seconds, which few readers take.
    ZoneOffset offset = own.getTotalSeconds() % 60 == 0 ? own : ZoneOffset.UTC;
    writeClock(micros, offset.getTotalSeconds(), out);
    out.put(offset.getId());
  }

  private void writeClock(long micros, int offsetSeconds, TextBuffer out) {
    long seconds = Math.floorDiv(micros, MICROS_PER_SECOND) + offsetSeconds;
    long ofDay = Math.floorMod(seconds, SECONDS_PER_DAY);
    long fraction = Math.floorMod(micros, MICROS_PER_SECOND);
    writeDate(Math.floorDiv(seconds, SECONDS_PER_DAY), out);
    out.put('T');
    out.putDigits(ofDay / 3600, 2);
    out.put(':');
    out.putDigits(ofDay / 60 % 60, 2);
    out.put(':');
    out.putDigits(ofDay % 60, 2);
    if (fraction > 0) {
      out.put('.');
      out.putDigits(
          fraction % 1000 == 0 ? fraction / 1000 : fraction, fraction % 1000 == 0 ? 3 : 6);
    }
  }

  private void requireUnicode(byte[] text, int from, int to) {
    int bits = 0;
    for (int at = from; at < to; at++) {
      bits |= text[at];
    }
    try {
      if (bits < 0) {
        decoder.decode(ByteBuffer.wrap(text, from, to - from));
      }
    } catch (CharacterCodingException malformed) {
      throw TablewrightException.refused(
              "Column " + column,
              "it has a text that is not UTF-8: "
                  + Excerpts.of(new String(text, from, to - from, UTF_8)),
              "Mend it, or leave the column out with --columns")
          .causedBy(malformed);
    }
  }
}
