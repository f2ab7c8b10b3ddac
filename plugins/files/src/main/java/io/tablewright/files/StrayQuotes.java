package io.tablewright.files;

import io.tablewright.api.TablewrightException;
import io.tablewright.files.csv.CsvSource;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.RecordSource;
import java.util.List;
import java.util.regex.Pattern;

/** Notices where two quotes that are ordinary characters, as in 12", have made several rows one. */
final class StrayQuotes {
  private StrayQuotes() {}

  /**
   * Refuses a record each of whose lines is a whole record, unless the user has named the quote.
   */
  static void refuse(Header header, Cells cells, RecordSource.Reader reader) {
    if (header.options.has(FilesConnectorFactory.QUOTE)
        || header.options.has(FilesConnectorFactory.ESCAPE)
        || header.width() < 2) {
      return;
    }
    String delimiter = ((CsvSource) header.source()).dialect().delimiter();
    // Prose has commas and semicolons, so there it takes a number at each line's start to tell.
    if ((",;".contains(delimiter) && !header.looks.get(0).isValue())
        || !hasWholeFirstLine(cells, header.width(), (byte) delimiter.charAt(0))) {
      return;
    }
    if (reader
        .raw()
        .lines()
        .map(text -> new Line(0, List.of(text.split(Pattern.quote(delimiter), -1)), false))
        .allMatch(line -> line.cells.size() == header.width() && line.fits(header.looks))) {
      throw TablewrightException.invalid(
          header.source().describe() + ", line " + cells.line(),
          "a quote joins " + cells.lines() + " lines that are each a whole record",
          "Pass --quote none if quotes are ordinary characters here, or else --quote '\"'");
    }
  }

  /** A quick look, which nearly every record with a line break in a value fails. */
  private static boolean hasWholeFirstLine(Cells cells, int width, byte delimiter) {
    int fields = 0;
    for (int cell = 0; cell < cells.size(); cell++) {
      fields++;
      for (int at = cells.start(cell);
          at < cells.end(cell) && cells.kind(cell) == Cells.QUOTED;
          at++) {
        byte next = cells.bytes()[at];
        if (next == '\n' || next == '\r') {
          return fields >= width;
        }
        fields += next == delimiter ? 1 : 0;
      }
    }
    return false;
  }
}
