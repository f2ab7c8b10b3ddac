package io.tablewright.core.airflow;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes users' text into Python and Jinja so that it stays text. */
final class PythonText {
  private PythonText() {}

  static String string(String text) {
    StringBuilder literal = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            c -> {
              if (c == '"' || c == '\\') {
                literal.append('\\').appendCodePoint(c);
              } else if ((c >= ' ' && c <= '~') || Character.isLetterOrDigit(c)) {
                literal.appendCodePoint(c);
              } else {
                literal.append(String.format(Locale.ROOT, c > 0xffff ? "\\U%08x" : "\\u%04x", c));
              }
            });
    return literal.append('"').toString();
  }

  /** A string for a field that Airflow renders with Jinja, which comes out as {@code text}. */
  static String untemplated(String text) {
    return string(
        text.replaceAll("\\{(?=[{%#]|\r|\n)", "{{ '{' }}")
            .replace("\r", "{{ '\\r' }}")
            .replace("\n", "{{ '\\n' }}")
            // BashOperator takes a string with such an ending for the name of a template file.
            .replaceFirst("\\.(sh|bash)$", "{{ '.$1' }}"));
  }

  static String timedelta(Duration length) {
    return "timedelta(seconds="
        + BigDecimal.valueOf(length.toMillis(), 3).stripTrailingZeros().toPlainString()
        + ")";
  }

  /** The items of a list or dict, one to a line. */
  static String lines(Stream<String> items, String indent) {
    return items.map(item -> indent + item + ",\n").collect(joining());
  }
}
