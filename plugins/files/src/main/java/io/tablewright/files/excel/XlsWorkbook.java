package io.tablewright.files.excel;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.engine.Storage;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.InputFile;
import io.tablewright.files.source.RecordSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** A workbook of Excel 97 to 2003. It is read whole, as a sheet has 65,536 rows at most. */
final class XlsWorkbook implements Workbook {
  private final HSSFWorkbook book;
  private final Map<Short, CellFormat> formats = new HashMap<>();

  private XlsWorkbook(HSSFWorkbook book) {
    this.book = book;
  }

  static Workbook open(InputFile file, Storage storage) throws IOException {
    try (InputStream in = file.open(storage)) {
      byte[] bytes = in.readAllBytes();
      try {
        return new XlsWorkbook(new HSSFWorkbook(new ByteArrayInputStream(bytes)));
      } catch (IOException | RuntimeException malformed) {
        throw Workbook.unreadable(file, malformed);
      }
    }
  }

  @Override
  public List<String> sheets() {
    return IntStream.range(0, book.getNumberOfSheets())
        .mapToObj(book::getSheetName)
        .collect(toList());
  }

  @Override
  public RecordSource.Reader read(String sheet) {
    Iterator<Row> rows = book.getSheet(sheet).rowIterator();
    SheetRow values = new SheetRow(book.getInternalWorkbook().isUsing1904DateWindowing());
    return new RecordSource.Reader() {
      @Override
      public @Nullable Cells next() {
        if (!rows.hasNext()) {
          return null;
        }
        Row row = rows.next();
        values.start(row.getRowNum() + 1L);
        row.forEach(cell -> put(cell, values));
        return values.finish();
      }

      @Override
      public String raw() {
        return values.raw();
      }

      @Override
      public void close() {}
    };
  }

  private void put(Cell cell, SheetRow row) {
    int column = cell.getColumnIndex();
    CellType type = cell.getCellType();
    switch (type == CellType.FORMULA ? cell.getCachedFormulaResultType() : type) {
      case STRING:
        row.put(column, cell.getStringCellValue(), Cells.TEXT);
        break;
      case NUMERIC:
        row.putNumber(column, Double.toString(cell.getNumericCellValue()), format(cell));
        break;
      case BOOLEAN:
        row.put(column, String.valueOf(cell.getBooleanCellValue()), Cells.STORED);
        break;
      case ERROR:
        row.put(column, FormulaError.forInt(cell.getErrorCellValue()).getString(), Cells.ERROR);
        break;
      default:
        break;
    }
  }

  private CellFormat format(Cell cell) {
    CellStyle style = cell.getCellStyle();
    return formats.computeIfAbsent(
        style.getDataFormat(), id -> new CellFormat(id, style.getDataFormatString()));
  }

  @Override
  public boolean isHidden(String sheet) {
    return book.getSheetVisibility(book.getSheetIndex(sheet)) != SheetVisibility.VISIBLE;
  }

  @Override
  public List<String> mergedCells(String sheet) {
    return book.getSheet(sheet).getMergedRegions().stream()
        .map(CellRangeAddress::formatAsString)
        .collect(toList());
  }

  @Override
  public Set<Long> totalsRows(String sheet) {
    return Set.of();
  }

  @Override
  public void close() throws IOException {
    book.close();
  }
}
