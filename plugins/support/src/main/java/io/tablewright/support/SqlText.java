package io.tablewright.support;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.option.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Spark SQL as text: where its statements end, and how a value is written into one. */
public final class SqlText {
  /** The syntax of an option that holds Spark SQL. */
  public static final Syntax SYNTAX =
      new Syntax() {
        @Override
        public String embed(String before, String value, String after) {
          return SqlText.embed(before, value, after);
        }

        @Override
        public List<String> paths(String sql) {
          return PATH.matcher(sql)
              .results()
              .map(
                  path ->
                      Objects.toString(
                          path.group(1), Objects.toString(path.group(2), path.group(3))))
              .collect(toList());
        }
      };

  /** As in {@code csv.`a.csv`}, {@code FROM `a.csv`} and {@code OPTIONS (path 'a.csv')}. */
  private static final Pattern PATH =
      Pattern.compile(
          "(?i)\\b(?:csv|json|parquet|orc|avro|xml|text|binaryFile|delta)\\s*\\.\\s*`([^`]+)`"
              + "|[(,]\\s*['\"]?path['\"]?\\s*=?\\s*['\"]([^'\"]+)['\"]"
              + "|\\b(?:FROM|JOIN)\\s*`([^`:]*[./][^`:]*)`");

  /** What a character of SQL is part of. */
  private enum Place {
    CODE,
    STRING,
    RAW_STRING,
    QUOTED_NAME,
    COMMENT
  }

  private SqlText() {}

  /** Splits at the semicolons that stand outside quotes and comments. */
  public static List<String> statements(String script) {
    List<String> statements = new ArrayList<>();
    String code = code(script) + ";";
    for (int start = 0, end; (end = code.indexOf(';', start)) >= 0; start = end + 1) {
      if (!code.substring(start, end).isBlank()) {
        statements.add(script.substring(start, end).strip());
      }
    }
    return statements;
  }

  /** The text at the same length, with comments blanked and all that is quoted turned to '?'. */
  public static String code(String sql) {
    StringBuilder code = new StringBuilder(sql);
    for (int at = 0; at < sql.length(); ) {
      Place place = opening(sql, at);
      for (int end = Math.min(end(sql, at), sql.length()); at < end; at++) {
        if (place != Place.CODE) {
          code.setCharAt(at, place == Place.COMMENT ? ' ' : '?');
        }
      }
    }
    return code.toString();
  }

  private static String embed(String before, String value, String after) {
    switch (placeAfter(before)) {
      case STRING:
        if (isEscaping(before)) {
          throw new IllegalArgumentException("a value cannot follow a backslash; double it");
        }
        return escaped(value);
      case RAW_STRING:
        return matching(value, "[^'\"${]*", "a raw string; drop the r before its quote");
      case QUOTED_NAME:
        return matching(value, "[^${]+", "a name in backticks").replace("`", "``");
      case COMMENT:
        return value.replaceAll("\\W", "_");
      default:
        return inCode(before, value, after);
    }
  }

  private static String inCode(String before, String value, String after) {
    boolean extendsName = !before.isEmpty() && isNamePart(before.charAt(before.length() - 1));
    if (extendsName || (!after.isEmpty() && isNamePart(after.charAt(0)))) {
      return matching(value, "\\w+", "a name; put the whole name in backticks");
    }
    if (value.matches("-?(0|[1-9]\\d*)(\\.\\d+)?")) {
      // After a minus, a second one would start a comment.
      return before.endsWith("-") ? " " + value : value;
    }
    return "'" + escaped(value) + "'";
  }

  /** Dollars and braces too, or Spark would take {@code ${env:NAME}} in a value for a variable. */
  private static String escaped(String value) {
    return value
        .replace("\\", "\\\\")
        .replace("'", "\\'")
        .replace("\"", "\\u0022")
        .replace("$", "\\u0024")
        .replace("{", "\\u007B");
  }

  private static String matching(String value, String allowed, String place) {
    if (!value.matches(allowed)) {
      throw new IllegalArgumentException("'" + value + "' cannot be part of " + place);
    }
    return value;
  }

  private static boolean isNamePart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '.';
  }

  private static boolean isEscaping(String before) {
    int at = before.length();
    while (before.charAt(at - 1) == '\\') {
      at--;
    }
    return (before.length() - at) % 2 == 1;
  }

  private static Place placeAfter(String sql) {
    for (int at = 0; at < sql.length(); ) {
      int end = end(sql, at);
      if (end > sql.length()) {
        return opening(sql, at);
      }
      at = end;
    }
    return Place.CODE;
  }

  /** What begins at a position that lies outside quotes and comments. */
  private static Place opening(String sql, int at) {
    char c = sql.charAt(at);
    if (c == '\'' || c == '"') {
      boolean raw =
          at > 0
              && Character.toLowerCase(sql.charAt(at - 1)) == 'r'
              && (at == 1 || !isNamePart(sql.charAt(at - 2)));
      return raw ? Place.RAW_STRING : Place.STRING;
    }
    if (c == '`') {
      return Place.QUOTED_NAME;
    }
    return sql.startsWith("--", at) || sql.startsWith("/*", at) ? Place.COMMENT : Place.CODE;
  }

  /** Where what begins at {@code start} ends: past the text's length, if it is left open. */
  private static int end(String sql, int start) {
    Place place = opening(sql, start);
    if (place == Place.CODE) {
      return start + 1;
    }
    if (sql.startsWith("/*", start)) {
      return endOfBlockComment(sql, start);
    }
    String closers = place == Place.COMMENT ? "\r\n" : sql.substring(start, start + 1);
    int at = start + 1;
    while (at < sql.length() && closers.indexOf(sql.charAt(at)) < 0) {
      boolean escapes =
          place == Place.STRING
              ? sql.charAt(at) == '\\'
              : place == Place.COMMENT && sql.startsWith("\\\n", at);
      at += escapes ? 2 : 1;
    }
    return at + 1;
  }

  /** Spark's block comments nest. */
  private static int endOfBlockComment(String sql, int start) {
    int depth = 0;
    int at = start;
    do {
      int change = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
      depth += change;
      at += change == 0 ? 1 : 2;
    } while (depth > 0 && at < sql.length());
    return depth > 0 ? sql.length() + 1 : at;
  }
}
