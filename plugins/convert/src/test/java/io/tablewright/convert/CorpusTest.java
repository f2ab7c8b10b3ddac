package io.tablewright.convert;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tablewright.testing.ConvertFixture;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.NumberToTextConverter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("corpus")
class CorpusTest extends ConvertFixture {
  private static List<Path> filesIn(String folder) throws IOException {
    try (Stream<Path> files = Files.list(Shell.CORPUS.resolve(folder))) {
      return files.sorted().toList();
    }
  }

  static List<Path> spectrum() throws IOException {
    return filesIn("csv/csv-spectrum/csvs");
  }

  static List<Path> openData() throws IOException {
    return filesIn("csv/vega");
  }

  static List<Path> workbooks() throws IOException {
    return filesIn("xlsx");
  }

  @ParameterizedTest
  @MethodSource
  void spectrum(Path csv) throws IOException {
    convert(csv, "").ok();
    List<String> names = names();
    List<String> expected = new ArrayList<>();
    new ObjectMapper()
        .readTree(
            csv.resolveSibling("../json/" + csv.getFileName().toString().replace(".csv", ".json"))
                .toFile())
        .forEach(
            row ->
                expected.add(
                    names.stream().map(name -> row.get(name).asText()).collect(joining("|"))));
    if (!Files.readString(csv).contains("\r")) {
      // A checkout that converts line ends leaves the CR in the JSON only.
      expected.replaceAll(row -> row.replace("\r\n", "\n"));
    }
    assertThat(rows()).isEqualTo(expected);
  }

  /** DuckDB chooses the types, and must then read the same values. */
  @ParameterizedTest
  @MethodSource
  void openData(Path csv) throws IOException {
    String source = "read_csv('" + csv + "', sample_size = -1)";
    String json =
        query(
                "SELECT '{' || string_agg('\"' || column_name || '\":\"' || column_type || '\"', ',') || '}' FROM (DESCRIBE FROM "
                    + source
                    + ")")
            .get(0);
    assertThat(json).containsAnyOf("DOUBLE", "DATE");
    shell().json("convert", csv, "--schema", write("s.json", json), "--to", "out").ok();
    assertThat(rows())
        .isEqualTo(query("WITH typed AS MATERIALIZED (FROM " + source + ") FROM typed"));
  }

  /** Every cell of every sheet, as text, against what POI's object model has in it. */
  @ParameterizedTest
  @MethodSource
  void workbooks(Path file) throws IOException {
    try (Workbook book = WorkbookFactory.create(file.toFile(), null, true)) {
      for (Sheet sheet : book) {
        List<String> expected = new ArrayList<>();
        for (var row : sheet) {
          String cells =
              IntStream.range(0, row.getLastCellNum())
                  .mapToObj(at -> text(row.getCell(at)))
                  .collect(joining("|"));
          expected.add(cells.replaceFirst("(\\|?NULL)+$", ""));
        }
        expected.removeIf(String::isEmpty);
        Run run =
            convert(
                file, "", "--sheet", sheet.getSheetName(), "--no-header", "--max-rejects", "100%");
        if (expected.isEmpty()) {
          assertThat(run.exits(2).err()).contains("it is empty");
          continue;
        }
        assertThat(run.ok().number("rows_read")).isEqualTo(expected.size());
        expected.removeIf(row -> row.contains("ERROR CELL"));
        // POI has no 29 February 1900, and gives 1 March for it.
        assertThat(
                rows().stream()
                    .map(
                        row ->
                            row.replaceFirst("(\\|NULL)+$", "")
                                .replaceFirst("^1900-02-29", "1900-03-01")))
            .as(sheet.getSheetName())
            .containsExactlyElementsOf(expected);
      }
    }
  }

  private static String text(Cell cell) {
    CellType type = cell == null ? CellType.BLANK : cell.getCellType();
    return switch (type == CellType.FORMULA ? cell.getCachedFormulaResultType() : type) {
      case STRING -> cell.getStringCellValue().isEmpty() ? "NULL" : cell.getStringCellValue();
      case BOOLEAN -> "" + cell.getBooleanCellValue();
      case ERROR -> "ERROR CELL";
      case NUMERIC ->
          DateUtil.isCellDateFormatted(cell)
              ? DateTimeFormatter.ISO_LOCAL_DATE_TIME
                  .format(cell.getLocalDateTimeCellValue())
                  .replace('T', ' ')
                  .replace(" 00:00:00", "")
                  .replace("1899-12-31 ", "")
              : new BigDecimal(NumberToTextConverter.toText(cell.getNumericCellValue()))
                  .toPlainString();
      default -> "NULL";
    };
  }

  @Test
  void findsAHeaderBelowNotesInBothFormats() throws IOException {
    for (String name : List.of("deaths.xlsx", "deaths.xls")) {
      Run run =
          convert(
                  Shell.CORPUS.resolve("xlsx/" + name),
                  "Name:string Age:int!",
                  "--sheet",
                  "arts",
                  "--max-rejects",
                  4)
              .ok();
      assertThat(run.number("rows_written")).isEqualTo(10);
      assertThat(rows()).startsWith("David Bowie|69|musician|true|1947-01-08|2016-01-10");
    }
  }
}
