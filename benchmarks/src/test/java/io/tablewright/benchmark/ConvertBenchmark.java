package io.tablewright.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.DuckDb;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** CSV and Excel to Parquet, beside Spark's try_cast recipe, DuckDB and POI. */
final class ConvertBenchmark implements Benchmark {
  private static final int RUNS = 3;

  @Override
  public Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("mixed", bench -> csv(bench, ConvertInput.mixed(5_000_000), 1));
    cases.put("20m-rows", ConvertBenchmark::fourfold);
    cases.put("wide", bench -> csv(bench, ConvertInput.wide(150_000), 1));
    cases.put("quoted", bench -> csv(bench, ConvertInput.quoted(1_000_000), 1));
    cases.put("tiny", bench -> csv(bench, ConvertInput.mixed(100), 1));
    cases.put("many", bench -> csv(bench, ConvertInput.mixed(50), 2000));
    cases.put("json", ConvertBenchmark::json);
    cases.put("excel", ConvertBenchmark::excel);
    cases.put("large", ConvertBenchmark::large);
    return cases;
  }

  private static Object[] command(Path file, Path output) {
    return new Object[] {
      "convert",
      file,
      "--schema",
      file.resolveSibling("schema.json"),
      "--to",
      output.resolve("t"),
      "--mode",
      "overwrite",
      "--format",
      "json"
    };
  }

  private static void csv(Bench bench, ConvertInput shape, int files) throws Exception {
    Path input = bench.input("convert-" + shape.name(), folder -> shape.writeCopies(folder, files));
    Path ours = bench.scratch("ours");
    Path bySpark = bench.scratch("spark");
    Path byDuckDb = bench.scratch("duckdb");
    Object[] command = command(input.resolve("data*.csv"), ours);

    double process = Bench.seconds(RUNS, () -> bench.tablewright("", command).ok());
    bench.report(
        "process",
        process,
        "Spark",
        Bench.seconds(1, () -> bench.peer(ConvertPeers.class, "spark", input, bySpark)));
    bench.report(
        "process",
        process,
        "DuckDB",
        Bench.seconds(RUNS, () -> bench.peer(ConvertPeers.class, "duckdb", input, byDuckDb)));

    double warm = warm(RUNS, () -> Shell.in(ours).run(command).ok());
    bench.report(
        "warm", warm, "Spark", warm(1, () -> ConvertPeers.spark(Shell.spark(), input, bySpark)));
    bench.report("warm", warm, "DuckDB", warm(RUNS, () -> ConvertPeers.duckDb(input, byDuckDb)));

    String digest = "count(*) || '|' || sum(hash(t))";
    assertThat(query(digest, ours))
        .startsWith(shape.rows() * files + "|")
        .isEqualTo(query(digest, bySpark))
        .isEqualTo(query(digest, byDuckDb));
  }

  /** The mixed rows four times over, beside DuckDB alone. */
  private static void fourfold(Bench bench) throws Exception {
    ConvertInput shape = ConvertInput.mixed(5_000_000);
    Path once = bench.input("convert-" + shape.name(), shape::writeCsv);
    Path input = bench.input("convert-fourfold", folder -> repeat(once, folder, 4));
    Path ours = bench.scratch("ours");
    Path byDuckDb = bench.scratch("duckdb");
    bench.report(
        "process",
        Bench.seconds(
            RUNS, () -> bench.tablewright("", command(input.resolve("data.csv"), ours)).ok()),
        "DuckDB",
        Bench.seconds(RUNS, () -> bench.peer(ConvertPeers.class, "duckdb", input, byDuckDb)));
    String digest = "count(*) || '|' || sum(hash(t))";
    assertThat(query(digest, ours))
        .startsWith(4 * shape.rows() + "|")
        .isEqualTo(query(digest, byDuckDb));
  }

  /** The mixed rows, as DuckDB writes them. */
  private static void json(Bench bench) throws Exception {
    ConvertInput shape = ConvertInput.mixed(5_000_000);
    Path csv = bench.input("convert-" + shape.name(), shape::writeCsv);
    Path input =
        bench.input(
            "convert-json",
            folder -> {
              Files.copy(csv.resolve("schema.json"), folder.resolve("schema.json"));
              DuckDb.execute(
                  "COPY (FROM '%s/data*.csv') TO '%s/data.jsonl' (FORMAT json)"
                      .formatted(csv, folder));
            });
    Path ours = bench.scratch("ours");
    Path bySpark = bench.scratch("spark");
    double process =
        Bench.seconds(
            RUNS, () -> bench.tablewright("", command(input.resolve("data.jsonl"), ours)).ok());
    bench.report(
        "process",
        process,
        "Spark",
        Bench.seconds(1, () -> bench.peer(ConvertPeers.class, "spark-json", input, bySpark)));
    String digest = "count(*) || '|' || sum(hash(t))";
    assertThat(query(digest, ours))
        .startsWith(shape.rows() + "|")
        .isEqualTo(query(digest, bySpark));
  }

  private static double warm(int runs, Bench.Action action) throws Exception {
    action.run();
    return Bench.seconds(runs, action);
  }

  private static void excel(Bench bench) throws Exception {
    Path input = bench.input("convert-excel", ConvertBenchmark::writeWorkbook);
    Path ours = bench.scratch("ours");
    double process =
        Bench.seconds(
            RUNS,
            () -> bench.tablewright("-Xmx1g", command(input.resolve("data.xlsx"), ours)).ok());
    String digest =
        query("count(*) || '|' || sum(id) || '|' || sum(length(name || city || note))", ours);
    double poi =
        Bench.seconds(
            1,
            () ->
                assertThat(bench.peer(ConvertPeers.class, "poi", input, ours).out())
                    .isEqualTo(digest));
    bench.report("process", process, "POI's usermodel, reading only", poi);
  }

  /** 500,000 rows of the mixed shape, with shared texts and styled dates as Excel writes them. */
  private static void writeWorkbook(Path folder) throws IOException {
    try (SXSSFWorkbook book = new SXSSFWorkbook(new XSSFWorkbook(), 100, false, true);
        OutputStream out = Files.newOutputStream(folder.resolve("data.xlsx"))) {
      Sheet sheet = book.createSheet();
      CellStyle dates = book.createCellStyle();
      dates.setDataFormat((short) 22);
      ConvertInput.mixed(500_000)
          .generate(
              folder,
              values -> {
                var row = sheet.createRow(sheet.getPhysicalNumberOfRows());
                for (int column = 0; column < values.size(); column++) {
                  if (!values.get(column).equals("")) {
                    set(row.createCell(column), values.get(column), dates);
                  }
                }
              });
      book.write(out);
      book.dispose();
    }
  }

  private static void set(Cell cell, Object value, CellStyle dates) {
    if (value instanceof Number number) {
      cell.setCellValue(number.doubleValue());
    } else if (value instanceof Boolean truth) {
      cell.setCellValue(truth);
    } else if (Character.isDigit(value.toString().charAt(0))) {
      String time =
          value instanceof LocalDate ? value + "T00:00" : value.toString().replace(' ', 'T');
      cell.setCellValue(LocalDateTime.parse(time));
      cell.setCellStyle(dates);
    } else {
      cell.setCellValue(value.toString());
    }
  }

  /** The mixed file, and its rows ten times over, each in a heap of 1 GB. */
  private static void large(Bench bench) throws Exception {
    ConvertInput shape = ConvertInput.mixed(5_000_000);
    Path once = bench.input("convert-" + shape.name(), shape::writeCsv);
    Path tenfold = bench.input("convert-large", folder -> repeat(once, folder, 10));
    for (Path input : List.of(once, tenfold)) {
      Path ours = bench.scratch("ours");
      Path file = input.resolve("data.csv");
      double seconds =
          Bench.seconds(RUNS, () -> bench.tablewright("-Xmx1g", command(file, ours)).ok());
      assertThat(query("count(*)", ours)).isEqualTo("" + shape.rows() * (input == once ? 1L : 10L));
      bench.report(Files.size(file) / 1_000_000 + " MB in a 1 GB heap", seconds);
    }
  }

  private static void repeat(Path from, Path to, int copies) throws IOException {
    Files.copy(from.resolve("schema.json"), to.resolve("schema.json"));
    try (OutputStream out = Files.newOutputStream(to.resolve("data.csv"))) {
      for (int copy = 0; copy < copies; copy++) {
        try (InputStream in = Files.newInputStream(from.resolve("data.csv"))) {
          int skipped = copy == 0 ? '\n' : 0;
          while (skipped != '\n') {
            skipped = in.read();
          }
          in.transferTo(out);
        }
      }
    }
  }

  private static String query(String expression, Path folder) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet result =
            duck.createStatement()
                .executeQuery("SELECT " + expression + " FROM '" + folder + "/**/*.parquet' t")) {
      result.next();
      return result.getString(1);
    }
  }
}
