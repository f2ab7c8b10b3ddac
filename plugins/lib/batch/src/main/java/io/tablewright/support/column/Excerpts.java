package io.tablewright.support.column;

import java.util.Arrays;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.jspecify.annotations.Nullable;

/** Shortens long values for samples, messages and reports. */
public final class Excerpts {
  private static final int SHOWN = 200;

  /** How much of what two texts have in common is shown before they differ. */
  private static final int CONTEXT = 40;

  private Excerpts() {}

  /** The start of a text. */
  public static String of(String text) {
    return from(text, 0);
  }

  /** The part of a text in which it begins to differ from another. */
  public static String beside(String text, String other) {
    int same = StringUtils.indexOfDifference(text, other);
    return from(text, same < SHOWN ? 0 : same - CONTEXT);
  }

  /** A row with the starts of its texts and binary values. */
  public static Row of(Row row) {
    @Nullable Object[] values = new Object[row.size()];
    for (int i = 0; i < values.length; i++) {
      Object value = row.get(i);
      if (value instanceof byte[] && ((byte[]) value).length > SHOWN) {
        value = Arrays.copyOf((byte[]) value, SHOWN);
      }
      values[i] = value instanceof String ? of((String) value) : value;
    }
    return new GenericRowWithSchema(values, row.schema());
  }

  private static String from(String text, int position) {
    int start = whole(text, position);
    int end = whole(text, start + SHOWN);
    return (start > 0 ? "..." : "")
        + text.substring(start, end)
        + (end < text.length() ? "..." : "");
  }

  /** The nearest position that does not cut a character in two. */
  private static int whole(String text, int position) {
    if (position >= text.length()) {
      return text.length();
    }
    return position > 0 && Character.isLowSurrogate(text.charAt(position))
        ? position + 1
        : position;
  }
}
