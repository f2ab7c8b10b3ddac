package io.tablewright.support.text;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** One of the ways to read a column of numbers or of dates. */
public enum ColumnFormat {
  POINT,
  COMMA,
  DMY,
  MDY,
  YMD;

  static ColumnFormat ofDates(String text) {
    return Stream.of(DMY, MDY, YMD)
        .filter(order -> order.name().equalsIgnoreCase(text))
        .findAny()
        .orElseThrow(() -> new IllegalArgumentException("expected dmy, mdy or ymd"));
  }

  static ColumnFormat ofNumbers(String text) {
    if (Set.of("point", "dot", ".").contains(text.toLowerCase(Locale.ROOT))) {
      return POINT;
    }
    if (text.equalsIgnoreCase("comma") || text.equals(",")) {
      return COMMA;
    }
    throw new IllegalArgumentException("expected point or comma");
  }
}
