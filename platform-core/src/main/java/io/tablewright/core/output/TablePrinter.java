package io.tablewright.core.output;

import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.jline.utils.WCWidth;

/** A result for people: aligned columns, then the summary on one line. */
final class TablePrinter {
  /** A task that builds its rows in memory has chosen how many to show. A query's have no end. */
  private static final int MAX_STREAMED_ROWS = 1000;

  /** The last column is often a note, and one long note should not make the rule wrap. */
  private static final int MAX_LAST_RULE = 40;

  private static final String GAP = "  ";

  private final ValueText values;
  private final Writer out;

  TablePrinter(ValueText values, Writer out) {
    this.values = values;
    this.out = out;
  }

  void print(Result result) throws IOException {
    if (result.text().isPresent()) {
      out.write(result.text().get());
      return;
    }
    Rows main = result.overview().map(Supplier::get).orElse(result.rows());
    boolean any = print("", main);
    for (Map.Entry<String, Rows> extra : result.extras().entrySet()) {
      any |= print((any ? "\n" : "") + words(extra.getKey()) + ":\n", extra.getValue());
    }
    if (!result.summary().isEmpty()) {
      StringJoiner line = new StringJoiner(", ", any ? "\n" : "", "\n");
      result.summary().forEach((name, number) -> line.add(words(name) + ": " + grouped(number)));
      out.write(line.toString());
    }
  }

  /** Returns whether there was anything to print. */
  private boolean print(String title, Rows rows) throws IOException {
    Iterator<Row> source = rows.values().iterator();
    if (!source.hasNext()) {
      return false;
    }
    int limit = rows.values() instanceof Collection ? Integer.MAX_VALUE : MAX_STREAMED_ROWS;
    StructField[] fields = rows.schema().fields();
    List<String[]> lines = new ArrayList<>();
    lines.add(Stream.of(fields).map(field -> printable(field.name())).toArray(String[]::new));
    while (source.hasNext() && lines.size() <= limit) {
      Row row = source.next();
      String[] cells = new String[fields.length];
      Arrays.setAll(cells, i -> row.isNullAt(i) ? "NULL" : printable(shown(row.get(i), fields[i])));
      lines.add(cells);
    }
    int[] widths = new int[fields.length];
    Arrays.setAll(widths, i -> lines.stream().mapToInt(cells -> width(cells[i])).max().orElse(0));
    int last = fields.length - 1;
    if (last >= 0 && !isNumeric(fields[last])) {
      widths[last] = Math.max(width(lines.get(0)[last]), Math.min(widths[last], MAX_LAST_RULE));
    }
    lines.add(1, IntStream.of(widths).mapToObj("─"::repeat).toArray(String[]::new));
    out.write(title);
    for (String[] cells : lines) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < cells.length; i++) {
        String padding = " ".repeat(Math.max(0, widths[i] - width(cells[i])));
        line.append(isNumeric(fields[i]) ? padding + cells[i] : cells[i] + padding).append(GAP);
      }
      out.write(line.toString().stripTrailing() + "\n");
    }
    if (source.hasNext()) {
      out.write("Only the first " + grouped(limit) + " rows; --format csv or json gives all.\n");
    }
    return true;
  }

  private static boolean isNumeric(StructField field) {
    return field.dataType() instanceof NumericType || field.metadata().contains(Rows.ALIGN_RIGHT);
  }

  /**
   * In an exact column, text is quoted where its ends cannot be seen, or it could pass for NULL.
   */
  private String shown(Object value, StructField field) {
    String text = values.text(value);
    if (!field.metadata().contains(Rows.EXACT)) {
      return text;
    }
    String visible =
        Rows.INVISIBLE
            .matcher(text)
            .replaceAll(
                mark -> String.format(Locale.ROOT, "<U+%04X>", mark.group().codePointAt(0)));
    return text.matches("(?s)|NULL|[ '].*|.* ") ? "'" + visible + "'" : visible;
  }

  /** Text from a table must not move the cursor or recolor the terminal. */
  private static String printable(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int named = "\n\r\t".indexOf(c);
      if (named >= 0) {
        shown.append('\\').append("nrt".charAt(named));
      } else if (Character.isISOControl(c)) {
        shown.append(String.format(Locale.ROOT, "\\x%02x", (int) c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  private static int width(String text) {
    return text.codePoints().map(c -> c < 0x300 ? 1 : Math.max(0, WCWidth.wcwidth(c))).sum();
  }

  private static String words(String name) {
    // What stands before a dot is a step's id.
    int own = name.lastIndexOf('.') + 1;
    return name.substring(0, own) + name.substring(own).replace('_', ' ');
  }

  private static String grouped(Number number) {
    boolean whole = number instanceof Long || number instanceof Integer;
    return whole ? String.format(Locale.ROOT, "%,d", number.longValue()) : number.toString();
  }
}
