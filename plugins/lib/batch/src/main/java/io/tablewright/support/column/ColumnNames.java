package io.tablewright.support.column;

import static java.util.stream.Collectors.toList;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** How names match: those of a header, a schema, a table and an option. */
public final class ColumnNames {
  private ColumnNames() {}

  /** A name without the spaces around it, of whatever kind. */
  public static String stripped(String name) {
    int start = 0;
    int end = name.length();
    while (start < end && isSpace(name.charAt(start))) {
      start++;
    }
    while (end > start && isSpace(name.charAt(end - 1))) {
      end--;
    }
    return name.substring(start, end);
  }

  /** Equal for names that differ only in letter case, outer spaces or how accents are stored. */
  public static String key(String name) {
    return Normalizer.normalize(stripped(name), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  /** Where a column stands, or -1. One of just that spelling comes first. */
  public static int indexOf(StructType schema, String name) {
    List<String> names = List.of(schema.fieldNames());
    int exact = names.indexOf(name);
    return exact >= 0
        ? exact
        : names.stream().map(ColumnNames::key).collect(toList()).indexOf(key(name));
  }

  public static Optional<StructField> find(StructType schema, String name) {
    return Optional.of(indexOf(schema, name)).filter(at -> at >= 0).map(schema::apply);
  }

  private static boolean isSpace(char letter) {
    return Character.isWhitespace(letter) || Character.isSpaceChar(letter) || letter == '\uFEFF';
  }
}
