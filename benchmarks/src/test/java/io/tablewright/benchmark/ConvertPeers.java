package io.tablewright.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/**
 * What teams run instead. As a program: {@code spark|spark-json|duckdb|poi INPUT_FOLDER
 * OUTPUT_FOLDER}.
 */
final class ConvertPeers {
  private ConvertPeers() {}

  public static void main(String[] args) throws Exception {
    Path input = Path.of(args[1]);
    Path output = Path.of(args[2]);
    switch (args[0]) {
      case "spark" -> spark(session(), input, output);
      case "spark-json" -> sparkJson(input, output);
      case "duckdb" -> duckDb(input, output);
      default -> poi(input);
    }
    System.exit(0);
  }

  static SparkSession session() {
    return SparkSession.builder()
        .master("local[*]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.sql.session.timeZone", "UTC")
        .getOrCreate();
  }

  /** Reads text and try_casts it. Line breaks in values need multiLine, which cannot be split. */
  static void spark(SparkSession spark, Path input, Path output) throws IOException {
    Map<String, String> types = types(input);
    spark
        .read()
        .schema(types.keySet().stream().map(name -> name + " string").collect(joining(",")))
        .option("header", true)
        .option("escape", "\"")
        .option("multiLine", types.containsKey("body"))
        .csv(input.resolve("data*.csv").toString())
        .selectExpr(
            types.entrySet().stream()
                .map(
                    column ->
                        "try_cast(%1$s AS %2$s) AS %1$s"
                            .formatted(column.getKey(), column.getValue()))
                .toArray(String[]::new))
        .write()
        .mode(SaveMode.Overwrite)
        .parquet(output.toString());
  }

  /**
   * It is given the types, so it needs no pass to infer them, and is told how times are written.
   */
  private static void sparkJson(Path input, Path output) throws IOException {
    session()
        .read()
        .schema(
            types(input).entrySet().stream()
                .map(column -> column.getKey() + " " + column.getValue())
                .collect(joining(",")))
        .option("timestampFormat", "yyyy-MM-dd HH:mm:ss")
        .json(input.resolve("data.jsonl").toString())
        .write()
        .mode(SaveMode.Overwrite)
        .parquet(output.toString());
  }

  static void duckDb(Path input, Path output) throws IOException, SQLException {
    String columns =
        types(input).entrySet().stream()
            .map(column -> "'" + column.getKey() + "': '" + column.getValue() + "'")
            .collect(joining(","));
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
      duck.createStatement()
          .execute(
              "COPY (FROM read_csv('%s/data*.csv', header = true, auto_detect = false, columns = {%s})) TO '%s/data.parquet'"
                  .formatted(input, columns, output));
    }
  }

  /** Only reads, and prints how many rows have the sum of which ids. */
  private static void poi(Path input) throws IOException {
    org.apache.poi.util.IOUtils.setByteArrayMaxOverride(Integer.MAX_VALUE);
    long rows = 0;
    long ids = 0;
    long characters = 0;
    try (Workbook book = WorkbookFactory.create(input.resolve("data.xlsx").toFile(), null, true)) {
      for (var row : book.getSheetAt(0)) {
        rows++;
        for (Cell cell : row) {
          if (cell.getCellType() == CellType.NUMERIC) {
            double number = cell.getNumericCellValue();
            ids += cell.getColumnIndex() == 0 ? (long) number : 0;
          } else if (cell.getCellType() == CellType.STRING && rows > 1) {
            characters += cell.getStringCellValue().length();
          }
        }
      }
    }
    System.out.print((rows - 1) + "|" + ids + "|" + characters);
  }

  static Map<String, String> types(Path input) throws IOException {
    Map<String, String> types = new LinkedHashMap<>();
    Pattern.compile("\"(\\w+)\":\"([^\"]+)\"")
        .matcher(Files.readString(input.resolve("schema.json")))
        .results()
        .forEach(
            column -> types.put(column.group(1), column.group(2).replace("string(50)", "string")));
    return types;
  }
}
