package io.tablewright.support.text;

import io.tablewright.api.batch.Vector;
import java.math.BigDecimal;

/**
 * Takes a written number apart: {@code -1,234.50}, {@code 1.234,5}, {@code 1 234}, {@code 1.5E3},
 * {@code (12)}, {@code 12-}. It holds the last one that it read.
 */
final class NumberTokenizer {
  /** The mark for a text that must not depend on one. No text holds it, as UTF-8 lacks it. */
  static final byte NO_MARK = (byte) 0xFF;

  /** Enough for the exact value of any double. */
  private static final int MAX_LENGTH = 1100;

  private static final int MAX_EXPONENT = 9999;

  private byte[] text = new byte[0];
  private int start;
  private int end;
  private boolean negative;
  private boolean bare;
  private long unscaled;
  private int digits;
  private int scale;

  /** Whether the text is a number when {@code mark} is the decimal mark. */
  boolean read(byte[] source, int from, int to, byte mark) {
    negative = source[from] == '-';
    int first = negative ? from + 1 : from;
    long value = 0;
    int markAt = -1;
    // Nearly every number is a few digits with at most a mark among them.
    for (int i = first; i < to; i++) {
      int digit = source[i] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
      } else if (source[i] == mark && markAt < 0) {
        markAt = i;
      } else {
        return readAny(source, from, to, mark);
      }
    }
    unscaled = value;
    digits = to - first - (markAt < 0 ? 0 : 1);
    scale = markAt < 0 ? 0 : to - markAt - 1;
    bare = mark != ',';
    return isSmall() ? digits > 0 : readAny(source, from, to, mark);
  }

  private boolean readAny(byte[] source, int from, int to, byte mark) {
    text = source;
    start = from;
    end = to;
    if (to - from > MAX_LENGTH) {
      return false;
    }
    readSign();
    int exponent = readExponent();
    int markAt = start;
    while (markAt < end && text[markAt] != mark) {
      markAt++;
    }
    unscaled = 0;
    digits = 0;
    int separators = 0;
    for (int i = start; i < end; i++) {
      if (isDigit(text[i])) {
        digits += digits > 0 || text[i] != '0' ? 1 : 0;
        unscaled = unscaled * 10 + text[i] - '0';
      } else if (i > markAt) {
        return false;
      } else if (i < markAt) {
        separators++;
      }
    }
    scale = Math.max(0, end - markAt - 1) - exponent;
    bare = mark != ',' && separators == 0 && isDigit(source[to - 1]);
    if (separators > 0) {
      boolean hasExponent = end < to && (source[end] | 0x20) == 'e';
      return !hasExponent && isGrouped(markAt, mark);
    }
    return end - start > (markAt < end ? 1 : 0);
  }

  private void readSign() {
    byte first = text[start];
    byte last = text[end - 1];
    negative = first == '-' || (first != '+' && last == '-') || (first == '(' && last == ')');
    if (first == '-' || first == '+') {
      start++;
    } else if (negative) {
      start += last == ')' ? 1 : 0;
      end--;
    }
  }

  /** Takes the exponent off the end, if there is one. */
  private int readExponent() {
    int at = end;
    int exponent = 0;
    for (int unit = 1; at > start && isDigit(text[at - 1]) && unit <= MAX_EXPONENT; unit *= 10) {
      exponent += unit * (text[--at] - '0');
    }
    boolean hasDigits = at < end;
    if (at > start && (text[at - 1] == '-' || text[at - 1] == '+')) {
      exponent = text[--at] == '-' ? -exponent : exponent;
    }
    if (!hasDigits || at == start || (text[at - 1] | 0x20) != 'e') {
      return 0;
    }
    end = at - 1;
    return exponent;
  }

  /** Whether the whole part is in groups of three, or as in India: 12,34,567. */
  private boolean isGrouped(int wholeEnd, byte mark) {
    int at = start;
    while (isDigit(text[at])) {
      at++;
    }
    byte separator = text[at];
    boolean isKnown =
        separator == ' '
            || separator == '\''
            || (mark != NO_MARK && (separator == '.' || separator == ','));
    if (!isKnown || at == start || at - start > 3 || text[start] == '0') {
      return false;
    }
    int group = 0;
    for (at++; at < wholeEnd; at++) {
      if (isDigit(text[at])) {
        group++;
      } else if (text[at] == separator && (group == 3 || (group == 2 && separator == ','))) {
        group = 0;
      } else {
        return false;
      }
    }
    return group == 3;
  }

  /** Takes the last number for a percentage. */
  void hundredth() {
    scale += 2;
    bare = false;
  }

  boolean isNegative() {
    return negative;
  }

  /** Whether the text is a number as Java writes one. */
  boolean isBare() {
    return bare;
  }

  /** Whether {@link #unscaled} holds all of the digits. */
  boolean isSmall() {
    return digits <= Vector.LONG_DIGITS;
  }

  /** The digits, without the sign. */
  long unscaled() {
    return unscaled;
  }

  /** How many of the digits follow the mark, once the exponent is applied. */
  int scale() {
    return scale;
  }

  BigDecimal magnitude() {
    if (isSmall()) {
      return BigDecimal.valueOf(unscaled, scale);
    }
    char[] all = new char[end - start];
    int count = 0;
    for (int i = start; i < end; i++) {
      if (isDigit(text[i])) {
        all[count++] = (char) text[i];
      }
    }
    return new BigDecimal(all, 0, count).scaleByPowerOfTen(-scale);
  }

  private static boolean isDigit(byte next) {
    return next >= '0' && next <= '9';
  }
}
