package io.tablewright.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Reject;
import io.tablewright.files.csv.CsvSource;
import io.tablewright.files.excel.SheetSource;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.RecordSource;
import io.tablewright.support.text.ValueParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the records of one file into rows, or into rejects. One thread uses it. */
final class RowTyper {
  private static final String STRAY_TOTALS =
      "a row of totals that is not the last, or does not hold the sums of the rows above (--skip-footer drops last lines)";

  private static final Pattern DISGUISED = Pattern.compile("=\"[^\"]*\"");

  final boolean isCsv;
  private final ColumnLayout layout;
  private final Header header;
  private final int[] positions;
  private final ValueParser[] parsers;
  private final ValueParser[] canonicalParsers;
  private final boolean undoesDisguises;
  private final boolean isHives;
  private final int width;
  private final List<Reject> rejects = new ArrayList<>();

  RowTyper(ColumnLayout layout, Storage storage, Currencies currencies) {
    this.layout = layout;
    header = layout.header();
    positions = layout.positions();
    String file = header.source().describe();
    parsers = layout.parsers(storage, (column, sign) -> currencies.add(column, sign, file));
    isCsv = header.source().sheet().isEmpty() && !header.isJson();
    canonicalParsers = isCsv ? parsers : layout.canonicalParsers();
    isHives = isCsv && ((CsvSource) header.source()).dialect().delimiter().equals("\001");
    undoesDisguises = isCsv && !header.options.get(FilesConnectorFactory.VERBATIM);
    width = header.width();
  }

  /**
   * Adds the reader's last record to a batch, or else returns why not. A column of the batch beyond
   * the layout's takes the line.
   */
  List<Reject> add(Cells cells, Body reader, Batch batch) {
    rejects.clear();
    String fault = header.faultOf(cells);
    if (fault != null) {
      rejects.add(reject(cells, null, reader.raw(), fault, ""));
      return rejects;
    }
    int rows = batch.rows();
    for (int column = 0; column < positions.length; column++) {
      String reason = parse(cells, column, batch.column(column));
      if (reason != null) {
        int at = positions[column];
        String cause = at == Trailer.label(cells) ? STRAY_TOTALS : reason;
        String value =
            at < width || at == ColumnLayout.ABSENT
                ? cells.text(at)
                : Objects.toString(header.partitionValue(at), "");
        boolean mayBeHeader =
            cells.line() == header.end + 1
                && header.end > 0
                && !layout.isText(column)
                && cells.texts().stream().map(CellKind::of).noneMatch(CellKind::isValue);
        String hint =
            mayBeHeader
                ? " (if this line is part of the header, pass --header-row "
                    + header.end
                    + "-"
                    + cells.line()
                    + ")"
                : "";
        rejects.add(
            reject(
                cells,
                layout.name(column),
                value,
                cause + hint,
                at < width ? SheetSource.letters(at) : ""));
      }
    }
    if (!rejects.isEmpty()) {
      batch.truncate(rows);
    } else if (batch.width() > positions.length) {
      batch.column(positions.length).add(cells.line());
    }
    return rejects;
  }

  ValueParser parser(int column) {
    return parsers[column];
  }

  private @Nullable String parse(Cells cells, int column, Vector out) {
    int at = positions[column];
    if (at >= width) {
      return parseConstant(column, out);
    }
    if (at >= cells.size()) {
      return parsers[column].parseNull(out);
    }
    return cells.kind(at) >= Cells.STORED && cells.start(at) < cells.end(at)
        ? parseStored(cells, column, out)
        : parseText(column, cells.bytes(), cells.start(at), cells.end(at), cells.kind(at), out);
  }

  /** Adds the value of a column that records have no cell for, or returns why not. */
  @Nullable String parseConstant(int column, Vector out) {
    int at = positions[column];
    return parse(
        parsers[column], at == ColumnLayout.ABSENT ? null : header.partitionValue(at), out);
  }

  /** Adds the value of a cell of text, or returns why not. */
  @Nullable String parseText(int column, byte[] bytes, int start, int end, byte kind, Vector out) {
    ValueParser parser = parsers[column];
    if (isLiteral(bytes, start, end)) {
      return parser.parse(bytes, start, end, out);
    }
    if (start == end) {
      return kind == Cells.TEXT ? parser.parseNull(out) : parser.parse(bytes, start, end, out);
    }
    String text = new String(bytes, start, end - start, UTF_8);
    if (isHives && text.equals("\\N")) {
      return parser.parseNull(out);
    }
    // bcp writes a NUL for empty text, and ="007" keeps a spreadsheet from dropping the zeros.
    if (undoesDisguises && text.equals("\0")) {
      return parser.parse(bytes, start, start, out);
    }
    return undoesDisguises && DISGUISED.matcher(text).matches()
        ? parser.parse(bytes, start + 2, end - 1, out)
        : parser.parse(bytes, start, end, out);
  }

  /** Whether a cell is sure to stand for its own text, and not for NULL or another. */
  static boolean isLiteral(byte[] bytes, int start, int end) {
    return start < end && bytes[start] != '\\' && bytes[start] != 0 && bytes[start] != '=';
  }

  private @Nullable String parseStored(Cells cells, int column, Vector out) {
    int at = positions[column];
    if (cells.kind(at) == Cells.FORMULA) {
      return "a formula without a stored result (open and save the workbook in Excel)";
    }
    if (cells.kind(at) == Cells.ERROR) {
      return parsers[column].standsForNull(cells.bytes(), cells.start(at), cells.end(at))
          ? parsers[column].parseNull(out)
          : "an error cell (--null-value makes it NULL)";
    }
    String shown = cells.shown(at);
    return shown != null && layout.isText(column)
        ? parse(canonicalParsers[column], shown, out)
        : canonicalParsers[column].parse(cells.bytes(), cells.start(at), cells.end(at), out);
  }

  private static @Nullable String parse(ValueParser parser, @Nullable String text, Vector out) {
    byte[] bytes = text == null ? null : text.getBytes(UTF_8);
    return bytes == null ? parser.parseNull(out) : parser.parse(bytes, 0, bytes.length, out);
  }

  private Reject reject(
      Cells cells, @Nullable String column, String value, String reason, String letters) {
    RecordSource source = header.source();
    String cell = source.sheet().map(sheet -> sheet + "!" + letters + cells.line()).orElse(null);
    return Reject.of(
        source.sheet().isPresent() ? source.file().toString() : source.describe(),
        cells.line(),
        column,
        value,
        reason,
        cell);
  }
}
