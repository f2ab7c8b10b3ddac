package io.tablewright.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Options;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Turns the UTF-8 text of one column into values. One thread uses it. */
public abstract class ValueParser {
  /** The reason for rejecting a missing value. */
  public static final String REQUIRED = "null in a required column";

  /** What {@link #parseUsual} sets for a text that it leaves to {@link #parse}. */
  public static final long UNUSUAL = Long.MIN_VALUE;

  /** What people and programs write where they have no value. */
  static final Pattern MISSING = Pattern.compile("(?i)#?n/?a|null|none|-+|\\\\N");

  /** No date or amount is longer, and patterns need not look at what is. */
  private static final int LONGEST_RESPELLED = 100;

  private final boolean nullable;
  private final byte[][] nullValues;

  ValueParser(StructField field, Options options) {
    nullable = field.nullable();
    nullValues =
        options.get(TextRules.NULL_VALUE).stream()
            .map(value -> value.getBytes(UTF_8))
            .toArray(byte[][]::new);
  }

  /**
   * Adds the value of a text to {@code out}.
   *
   * @return null, or the reason why nothing was added
   */
  public @Nullable String parse(byte[] text, int from, int to, Vector out) {
    int start = skipSpaces(text, from, to);
    int end = dropSpaces(text, start, to);
    if (start == end || standsForNull(text, start, end)) {
      return parseNull(out);
    }
    String reason = parseTrimmed(text, start, end, out);
    return reason == null ? null : parseAgain(text, start, end, out, reason);
  }

  /**
   * A short cut for values that are numbers in a {@link Vector}, in the form in which programs
   * write most. It has no rules of its own: for each text, it sets what {@link #parse} would add,
   * or else {@link #UNUSUAL}.
   *
   * @param first where the first text's value goes
   */
  public final void parseUsual(Texts texts, long[] values, int first) {
    readUsual(texts, values, first);
    for (int row = 0; nullValues.length > 0 && row < texts.size; row++) {
      if (standsForNull(texts.bytes, texts.starts[row], texts.ends[row])) {
        values[first + row] = UNUSUAL;
      }
    }
  }

  /** Each kind of parser has this loop itself, so that the compiler makes one for that kind. */
  void readUsual(Texts texts, long[] values, int first) {
    Arrays.fill(values, first, first + texts.size, UNUSUAL);
  }

  /** The same short cut for text: whether {@link #parse} would add just these bytes. */
  public boolean keeps(byte[] text, int from, int to) {
    return false;
  }

  private @Nullable String parseAgain(byte[] text, int from, int to, Vector out, String reason) {
    if (isPlain(text, from, to)) {
      return MISSING.matcher(new String(text, from, to - from, UTF_8)).matches()
          ? reason + " (--null-value makes it NULL)"
          : reason;
    }
    byte[] plain = plain(text, from, to);
    return plain.length == 0 ? parseNull(out) : parseTrimmed(plain, 0, plain.length, out);
  }

  /** As {@link #parse}, for a cell that holds nothing. */
  public final @Nullable String parseNull(Vector out) {
    if (!nullable) {
      return REQUIRED;
    }
    out.addNull();
    return null;
  }

  /** What a text says about the reading of its column. */
  public FormatHint clue(byte[] text, int from, int to) {
    int start = skipSpaces(text, from, to);
    int end = dropSpaces(text, start, to);
    if (!needsReading() || start == end || standsForNull(text, start, end)) {
      return FormatHint.NONE;
    }
    if (isPlain(text, start, end)) {
      return clueOfTrimmed(text, start, end);
    }
    byte[] plain = plain(text, start, end);
    return clueOfTrimmed(plain, 0, plain.length);
  }

  abstract @Nullable String parseTrimmed(byte[] text, int from, int to, Vector out);

  /** Whether the column has more than one reading, and none has been chosen. */
  public boolean needsReading() {
    return false;
  }

  FormatHint clueOfTrimmed(byte[] text, int from, int to) {
    return FormatHint.NONE;
  }

  /** Respells what only this type writes in a text that is not {@linkplain #isPlain plain}. */
  String respell(String text) {
    return text;
  }

  /** Whether the user has said that this text is NULL. */
  public final boolean standsForNull(byte[] text, int from, int to) {
    for (byte[] value : nullValues) {
      if (Arrays.equals(value, 0, value.length, text, from, to)) {
        return true;
      }
    }
    return false;
  }

  /** Full-width forms, no-break spaces and typographic signs as ASCII; but 10² is not 102. */
  private byte[] plain(byte[] text, int from, int to) {
    StringBuilder plain = new StringBuilder();
    for (char letter : new String(text, from, to - from, UTF_8).toCharArray()) {
      if (Character.isSpaceChar(letter)) {
        plain.append(' ');
      } else if (letter >= '！' && letter <= '～') {
        plain.append((char) (letter - '！' + '!'));
      } else {
        plain.append(letter == '−' ? '-' : letter == '’' ? '\'' : letter);
      }
    }
    String stripped = plain.toString().strip();
    return (stripped.length() > LONGEST_RESPELLED ? stripped : respell(stripped).strip())
        .getBytes(UTF_8);
  }

  /** Whether a text is ASCII without a currency sign. */
  static boolean isPlain(byte[] text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (text[i] < 0 || text[i] == '$') {
        return false;
      }
    }
    return true;
  }

  static int skipSpaces(byte[] text, int from, int to) {
    int start = from;
    while (start < to && isSpace(text[start])) {
      start++;
    }
    return start;
  }

  static int dropSpaces(byte[] text, int from, int to) {
    int end = to;
    while (end > from && isSpace(text[end - 1])) {
      end--;
    }
    return end;
  }

  private static boolean isSpace(byte next) {
    return next <= ' ' && (next == ' ' || (next >= '\t' && next <= '\r'));
  }
}
