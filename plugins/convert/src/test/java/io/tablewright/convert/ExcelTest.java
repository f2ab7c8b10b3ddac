package io.tablewright.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.ConvertFixture;
import io.tablewright.testing.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExcelTest extends ConvertFixture {
  private record Styled(double value, String format) {}

  /** Fills a row from its first column. Null is a gap, and text that starts with = a formula. */
  private static void row(Sheet sheet, int index, Object... values) {
    var row = sheet.createRow(index);
    for (int column = 0; column < values.length; column++) {
      if (values[column] != null) {
        set(row.createCell(column), values[column]);
      }
    }
  }

  private static void set(Cell cell, Object value) {
    if (value instanceof Styled styled) {
      Workbook book = cell.getSheet().getWorkbook();
      CellStyle style = book.createCellStyle();
      style.setDataFormat(book.createDataFormat().getFormat(styled.format()));
      cell.setCellStyle(style);
      cell.setCellValue(styled.value());
    } else if (value instanceof Number number) {
      cell.setCellValue(number.doubleValue());
    } else if (value instanceof Boolean truth) {
      cell.setCellValue(truth);
    } else if (value.toString().startsWith("=")) {
      cell.setCellFormula(value.toString().substring(1));
    } else {
      cell.setCellValue(value.toString());
    }
  }

  private Path save(Workbook book) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    book.write(bytes);
    return write(book instanceof HSSFWorkbook ? "in.xls" : "in.xlsx", bytes.toByteArray());
  }

  static Stream<Workbook> books() {
    return Stream.of(new XSSFWorkbook(), new HSSFWorkbook());
  }

  @ParameterizedTest
  @MethodSource("books")
  void readsStoredValuesFromTheSheetThatFits(Workbook book) throws IOException {
    row(book.createSheet("Notes"), 0, "About this id list");
    Sheet sheet = book.createSheet("Staff");
    row(sheet, 0, "Staff list");
    row(sheet, 2, null, "id", "pay", "day", "code", "ok");
    row(
        sheet,
        3,
        null,
        1,
        new Styled(84.789, "0.00"),
        new Styled(44259, "yyyy\"年\"m\"月\"d\"日\""),
        12_345_678_901L,
        true);
    row(sheet, 5, null, "=1+1", "=0.1+0.2", null, "=\"a\"&\"b\"");
    row(sheet, 6, null, 3, "1,234.5", "4 Mar 2021", new Styled(44259.5, "m/d/yy h:mm"), "no");
    row(sheet, 7, null, 4, "=1/0");
    row(sheet, 8, null, 5, new Styled(2, "0 \"days\""), new Styled(44259.5, "d-mmm-yy"));
    book.getCreationHelper().createFormulaEvaluator().evaluateAll();
    Run run =
        convert(
                save(book),
                "id:int pay:decimal(9,4) day:date code:string ok:boolean",
                "--max-rejects",
                2)
            .ok();
    assertThat(rows())
        .containsExactly(
            "1|84.7890|2021-03-04|12345678901|true",
            "2|0.3000|NULL|ab|NULL",
            "3|1234.5000|2021-03-04|2021-03-04 12:00:00|false");
    assertThat(run.columns("line", "cell", "value", "reason"))
        .containsExactly(
            "8 Staff!C8 #DIV/0! an error cell (--null-value makes it NULL)",
            "9 Staff!D9 2021-03-04 12:00:00 a time of day in a date");
  }

  @ParameterizedTest
  @MethodSource("books")
  void asksWhichSheetWhereSeveralFit(Workbook book) throws IOException {
    for (String name : List.of("Jan", "Feb")) {
      row(book.createSheet(name), 0, "month");
      row(book.getSheet(name), 1, name);
    }
    Path file = save(book);
    assertThat(convert(file, "month:string").exits(2).err()).contains("Jan, Feb", "--sheet");
    assertThat(convert(file, "", "--sheet", "Mar").exits(2).err()).contains("no sheet Mar");
    for (String sheet : List.of("feb", "2")) {
      convert(file, "", "--sheet", sheet).ok();
      assertThat(rows()).containsExactly("Feb");
    }
  }

  @Test
  void followsTheDateSystemAndRejectsAFormulaThatWasNeverComputed() throws IOException {
    XSSFWorkbook book = new XSSFWorkbook();
    book.getCTWorkbook().getWorkbookPr().setDate1904(true);
    Sheet sheet = book.createSheet();
    row(sheet, 0, "day", "note");
    row(sheet, 1, new Styled(42797, "yyyy-mm-dd"), "a_x000D_b");
    row(sheet, 2, null, "=1+1");
    assertThat(convert(save(book), "day:date", "--max-rejects", 1).ok().columns("reason").get(0))
        .startsWith("a formula without a stored result");
    assertThat(rows()).containsExactly("2021-03-04|a\rb");
  }

  @Test
  void refusesADamagedWorkbook() throws IOException {
    Workbook book = new XSSFWorkbook();
    row(book.createSheet(), 0, "id");
    byte[] whole = Files.readAllBytes(save(book));
    for (byte[] bytes : List.of(Arrays.copyOf(whole, whole.length / 2), "<html>".getBytes(UTF_8))) {
      assertThat(convert(write("in.xlsx", bytes), "id:int").exits(2).err())
          .contains("in.xlsx", "cannot be read as a workbook");
    }
  }
}
