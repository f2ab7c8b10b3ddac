package io.tablewright.files.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words by which a line below a table shows that it is no row. */
public final class TrailerWords {
  /** As sqlcmd, psql, SQL*Plus, MySQL and Beeline print it. */
  public static final Pattern ROW_COUNT =
      Pattern.compile(
          "(?i)\\((\\d{1,18}) (?:rows?|row\\(s\\))(?: affected)?\\)|(\\d{1,18}) (?:rows?|record\\(s\\)) (?:selected|in set|returned)\\b.*");

  private static final int ASCII_LOWER_CASE = 0x20;
  private static final byte[][] LABELS =
      Stream.of("total", "totals", "grand total", "sum", "summe", "gesamt", "合计", "总计", "合計", "합계")
          .map(label -> label.getBytes(UTF_8))
          .toArray(byte[][]::new);

  /** By a text's first byte. Every row is asked, and this settles nearly all. */
  private static final boolean[] STARTS_LABEL = new boolean[256];

  static {
    for (byte[] label : LABELS) {
      STARTS_LABEL[Byte.toUnsignedInt(label[0]) | ASCII_LOWER_CASE] = true;
    }
  }

  private TrailerWords() {}

  /** Whether a text that is not empty is a word for totals. */
  public static boolean isTotals(byte[] text, int from, int to) {
    if (!STARTS_LABEL[Byte.toUnsignedInt(text[from]) | ASCII_LOWER_CASE]) {
      return false;
    }
    int length = to - from - (text[to - 1] == ':' ? 1 : 0);
    for (byte[] label : LABELS) {
      int same = 0;
      while (label.length == length
          && same < length
          && (text[from + same] | ASCII_LOWER_CASE) == (label[same] | ASCII_LOWER_CASE)) {
        same++;
      }
      if (same == label.length) {
        return true;
      }
    }
    return false;
  }

  /** Whether a text is a {@link #ROW_COUNT}. Most are told by their first few bytes. */
  public static boolean isRowCount(byte[] text, int from, int to) {
    int at = from;
    while (at < to && text[at] >= ' ' && text[at] <= '9') {
      at++;
    }
    return at > from
        && at < to
        && (text[at] | ASCII_LOWER_CASE) == 'r'
        && ROW_COUNT.matcher(new String(text, from, to - from, UTF_8).strip()).matches();
  }
}
