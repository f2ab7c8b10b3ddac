package io.tablewright.files.excel;

import io.tablewright.files.source.Cells;
import io.tablewright.files.source.InputFile;
import io.tablewright.files.source.RecordSource;
import java.io.IOException;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a sheet. */
final class XlsxSheet implements RecordSource.Reader {
  private final InputFile file;
  private final XlsxWorkbook workbook;
  private final XmlPart xml;
  private final SheetRow values;
  private long row;

  XlsxSheet(InputFile file, XlsxWorkbook workbook, XmlPart xml, SheetRow values) {
    this.file = file;
    this.workbook = workbook;
    this.xml = xml;
    this.values = values;
  }

  @Override
  public @Nullable Cells next() {
    try {
      if (!xml.find("row", "sheetData")) {
        return null;
      }
      // Rows and cells that give no position follow the ones before.
      String number = xml.attribute("r", "");
      row = number.isEmpty() ? row + 1 : Long.parseLong(number);
      values.start(row);
      for (int column = 0; xml.find("c", "row"); column++) {
        column = columnOf(xml.attribute("r", ""), column);
        readCell(column);
      }
      return values.finish();
    } catch (XMLStreamException | RuntimeException malformed) {
      throw Workbook.unreadable(file, malformed);
    }
  }

  static int columnOf(String reference, int fallback) {
    int column = 0;
    for (int i = 0; i < reference.length() && Character.isLetter(reference.charAt(i)); i++) {
      column = Math.multiplyExact(column, 26) + (reference.charAt(i) & 0x1F);
    }
    return column == 0 ? fallback : column - 1;
  }

  private void readCell(int column) throws XMLStreamException {
    String type = xml.attribute("t", "n");
    int style = type.equals("n") ? Integer.parseInt(xml.attribute("s", "0")) : 0;
    String value = null;
    String formula = null;
    for (String next = xml.nextWithin("c"); next != null; next = xml.nextWithin("c")) {
      if (next.equals("v")) {
        value = xml.text();
      } else if (next.equals("is")) {
        value = xml.richText("is");
      } else if (next.equals("f")) {
        formula = xml.text();
      }
    }
    if (value != null && type.equals("inlineStr") && workbook.isExtract()) {
      values.put(column, value, Cells.QUOTED);
    } else if (value != null && !value.isEmpty()) {
      put(column, type, style, value);
    } else if (formula != null && (value == null || !type.equals("str"))) {
      values.put(column, "=" + formula, Cells.FORMULA);
    }
  }

  private void put(int column, String type, int style, String value) throws XMLStreamException {
    switch (type) {
      case "n":
        values.putNumber(column, value.strip(), workbook.format(style));
        break;
      case "s":
        workbook.putSharedText(Integer.parseInt(value.strip()), column, values);
        break;
      case "b":
        values.put(column, String.valueOf(value.equals("1") || value.equals("true")), Cells.STORED);
        break;
      case "d":
        values.put(column, value, Cells.STORED);
        break;
      case "e":
        values.put(column, value, Cells.ERROR);
        break;
      case "str":
        values.put(column, XmlPart.unescape(value), Cells.TEXT);
        break;
      default:
        values.put(column, value, Cells.TEXT);
    }
  }

  @Override
  public String raw() {
    return values.raw();
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
