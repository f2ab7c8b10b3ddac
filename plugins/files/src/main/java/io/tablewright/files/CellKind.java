package io.tablewright.files;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a cell looks like, whatever type it is to get. It tells names from values. */
enum CellKind {
  BLANK,
  NUMBER,
  DATE,
  TEXT;

  private static final Pattern MISSING =
      Pattern.compile("(?i)\\s*(#?n/?a|null|none|nan|nil|[-?.*]+|\\\\N)?\\s*");
  private static final Pattern DIGITS =
      Pattern.compile("\\s*[-+(]?\\p{Sc}?[.,]?\\d[\\d.,' ]*([eE][-+]?\\d+)?[)%\\p{Sc}]?\\s*");
  private static final Pattern DAY =
      Pattern.compile("\\s*(\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}|\\d\\d?:\\d\\d)([ T:].*)?");

  /** Longer ones are text, and not worth a look. */
  private static final int LONGEST = 60;

  static CellKind of(String text) {
    if (text.length() > LONGEST) {
      return TEXT;
    }
    if (MISSING.matcher(text).matches()) {
      return BLANK;
    }
    return DAY.matcher(text).matches() ? DATE : DIGITS.matcher(text).matches() ? NUMBER : TEXT;
  }

  /** For each column, what nine in ten of its values look like. Else it is text. */
  static List<CellKind> ofColumns(List<Line> rows, int width) {
    List<CellKind> looks = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      int at = column;
      Map<CellKind, Long> counts =
          rows.stream()
              .map(row -> row.look(at))
              .filter(look -> look != BLANK)
              .collect(groupingBy(look -> look, Collectors.counting()));
      long all = counts.values().stream().mapToLong(Long::longValue).sum();
      looks.add(
          all == 0
              ? BLANK
              : Stream.of(NUMBER, DATE)
                  .filter(look -> 10 * counts.getOrDefault(look, 0L) >= 9 * all)
                  .findAny()
                  .orElse(TEXT));
    }
    return looks;
  }

  boolean isValue() {
    return this == NUMBER || this == DATE;
  }
}
