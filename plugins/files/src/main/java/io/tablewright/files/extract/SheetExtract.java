package io.tablewright.files.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.TablewrightException;
import io.tablewright.support.JoinedFile;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** A workbook of one sheet. It has no formulas, whatever a text starts with. */
final class SheetExtract implements ExtractFormat {
  private static final long serialVersionUID = 1;
  private static final int MAX_ROWS = Worksheet.MAX_ROWS - 1;
  private static final int CELLS_IN_MEMORY = 10_000;
  private static final int NARROWEST = 14;
  private static final int TIME_WIDTH = 24;
  private static final int WIDEST = 60;

  /** What XML cannot hold, and what would be read as the code for such a character. */
  private static final Pattern ESCAPED =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

  private final String file;
  private final StructType columns;
  private final ZoneId zone;

  SheetExtract(String file, StructType columns, ZoneId zone) {
    if (columns.size() > Worksheet.MAX_COLS) {
      throw TablewrightException.refused(
          file,
          "a sheet holds " + Worksheet.MAX_COLS + " columns",
          "Choose some with --columns, or write CSV");
    }
    this.file = file;
    this.columns = columns;
    this.zone = zone;
  }

  @Override
  public Encoder encoder(Set<String> cautions) {
    return new SheetCells(columns, zone, cautions);
  }

  @Override
  public void requireRoom(long rows) {
    if (rows > MAX_ROWS) {
      throw TablewrightException.refused(
          file,
          "there are more than the 1,048,575 rows that a sheet holds",
          "Choose some with --where, or write CSV");
    }
  }

  @Override
  public void join(JoinedFile parts, OutputStream out) throws IOException {
    try (OutputStream buffered = new BufferedOutputStream(CloseShieldOutputStream.wrap(out));
        Workbook workbook =
            new Workbook(buffered, io.tablewright.files.excel.Workbook.OWN_APPLICATION, null)) {
      Worksheet sheet = workbook.newWorksheet("Sheet1");
      for (int i = 0; i < columns.size(); i++) {
        StructField column = columns.apply(i);
        int least = column.dataType().typeName().startsWith("timestamp") ? TIME_WIDTH : NARROWEST;
        putText(sheet, 0, i, column.name());
        sheet.style(0, i).bold().set();
        sheet.width(i, Math.min(WIDEST, Math.max(least, column.name().length() + 2)));
      }
      sheet.freezePane(0, 1);
      int[] next = {1};
      parts.readParts(
          part ->
              next[0] = copy(new DataInputStream(new BufferedInputStream(part)), sheet, next[0]));
    }
  }

  /** Returns the number of the next row. */
  private int copy(DataInputStream cells, Worksheet sheet, int first) throws IOException {
    int row = first;
    for (int kind = cells.read(); kind >= 0; kind = cells.read(), row++) {
      for (int column = 0; column < columns.size(); column++) {
        put(sheet, row, column, column == 0 ? kind : cells.readByte(), cells);
      }
      if (row % (1 + CELLS_IN_MEMORY / columns.size()) == 0) {
        sheet.flush();
      }
    }
    return row;
  }

  private static void put(Worksheet sheet, int row, int column, int kind, DataInputStream cells)
      throws IOException {
    if (kind == SheetCells.BLANK) {
      // It makes the row, which may have nothing else.
      sheet.value(row, column, (Number) null);
      return;
    }
    String text = new String(cells.readNBytes(cells.readInt()), UTF_8);
    switch (kind) {
      case SheetCells.NUMBER:
        BigDecimal number = new BigDecimal(text);
        sheet.value(row, column, number);
        if (number.scale() == 0 && number.precision() > 11) {
          // The general format shows an id of twelve digits with an exponent.
          sheet.style(row, column).format("0").set();
        }
        break;
      case SheetCells.BOOLEAN:
        sheet.value(row, column, Boolean.valueOf(text));
        break;
      case SheetCells.TEXT:
        putText(sheet, row, column, text);
        break;
      default:
        LocalDateTime time = LocalDateTime.parse(text);
        sheet.value(row, column, time);
        String clock = time.withNano(0).equals(time) ? " hh:mm:ss" : " hh:mm:ss.000";
        sheet
            .style(row, column)
            .format("yyyy-mm-dd" + (kind == SheetCells.DATE ? "" : clock))
            .set();
    }
  }

  private static void putText(Worksheet sheet, int row, int column, String text) {
    String escaped =
        ESCAPED
            .matcher(text)
            .replaceAll(
                code -> String.format(Locale.ROOT, "_x%04X_", (int) code.group().charAt(0)));
    if (escaped.equals(escaped.strip())) {
      sheet.inlineString(row, column, escaped);
    } else {
      // Only this form tells Excel to keep the spaces.
      sheet.inlineString(row, column, RichText.builder().run(escaped).end().build());
    }
  }
}
