package io.tablewright.files.excel;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** As much of a number's format as bears on what the number means. */
final class CellFormat {

  private static final Pattern DURATION = Pattern.compile("(?i)\\[(h+|m+|s+)]");
  private static final int BUILT_IN_DURATION = 46;

  static final CellFormat GENERAL = new CellFormat(0, null);

  final boolean showsDate;
  private final boolean showsDuration;

  /** Such as {@code 00000} or {@code 000-0000}. Empty for any other format. */
  private final String digits;

  /** A built-in format may have no code. */
  CellFormat(int id, @Nullable String code) {
    String known = code == null || code.startsWith("reserved-") ? "" : code;
    // What is quoted, escaped or in brackets is decoration; of the rest, only dates have these.
    String letters = known.replaceAll("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]|(?i:general|standard)", "");
    boolean isBuiltInDate =
        (id >= 14 && id <= 22)
            || (id >= 27 && id <= 36)
            || id == 45
            || id == 47
            || (id >= 50 && id <= 58);
    showsDuration = id == BUILT_IN_DURATION || DURATION.matcher(known).find();
    showsDate =
        known.isEmpty() ? isBuiltInDate : !showsDuration && letters.matches("(?is).*[ymdhs].*");
    String bare = known.replaceAll("[\\\\\"]", "");
    digits = bare.matches("0[- 0]*0") ? bare : "";
  }

  /** The number as text, where the format makes it a duration or a code with leading zeros. */
  @Nullable String shown(String number) {
    if (showsDuration) {
      long millis = Math.round(Double.parseDouble(number) * Duration.ofDays(1).toMillis());
      Duration time = Duration.ofMillis(Math.abs(millis));
      String clock =
          String.format(
              Locale.ROOT,
              "%s%02d:%02d:%02d.%03d",
              millis < 0 ? "-" : "",
              time.toHours(),
              time.toMinutesPart(),
              time.toSecondsPart(),
              time.toMillisPart());
      return clock.replaceFirst("\\.000$|(?<=\\.\\d{1,2})0+$", "");
    }
    if (digits.isEmpty() || !number.matches("\\d+")) {
      return null;
    }
    StringBuilder text = new StringBuilder(digits);
    int left = number.length();
    for (int at = text.length() - 1; at >= 0 && left > 0; at--) {
      if (text.charAt(at) == '0') {
        text.setCharAt(at, number.charAt(--left));
      }
    }
    return number.substring(0, left) + text;
  }
}
