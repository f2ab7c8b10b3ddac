package io.tablewright.core.output;

import static java.util.stream.Collectors.joining;

import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneId;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;

/** The ways to print a result. */
public enum Format {
  TABLE,
  JSON,
  CSV;

  /** Writes {@code result}, with its times in {@code zone}. */
  public void print(Result result, ZoneId zone, Writer out) throws IOException {
    ValueText values = new ValueText(zone);
    switch (this) {
      case TABLE:
        new TablePrinter(values, out).print(result);
        break;
      case JSON:
        values.writeJson(result, out);
        break;
      case CSV:
        printCsv(result.rows(), values, out);
        break;
    }
    out.flush();
  }

  /** RFC 4180, with a bare empty field for NULL and a quoted one for empty text. */
  private static void printCsv(Rows rows, ValueText values, Writer out) throws IOException {
    String[] names = rows.schema().fieldNames();
    if (names.length == 0) {
      return;
    }
    out.write(Stream.of(names).map(Format::csvField).collect(joining(",", "", "\n")));
    for (Row row : rows.values()) {
      for (int i = 0; i < names.length; i++) {
        out.write(row.isNullAt(i) ? "" : csvField(values.text(row.get(i))));
        out.write(i + 1 < names.length ? ',' : '\n');
      }
    }
  }

  private static String csvField(String text) {
    boolean plain = !text.isEmpty();
    for (int i = 0; plain && i < text.length(); i++) {
      plain = ",\"\r\n".indexOf(text.charAt(i)) < 0;
    }
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }
}
