package io.tablewright.convert;

import static io.tablewright.testing.ParquetSamples.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.ConvertFixture;
import io.tablewright.testing.DuckDb;
import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import io.tablewright.testing.SqlFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables as one CSV, JSON Lines or Excel file. */
class ExtractTest extends ConvertFixture {
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          " a ",
          "a,b",
          "a;b",
          "a|b",
          "\"",
          "\"a\"",
          "a\nb",
          "a\r\nb",
          "\r",
          "\t",
          "=1+1",
          "=\"007\"",
          "@SUM(A1)",
          "007",
          "1e5",
          "NULL",
          "\\N",
          "\0",
          "\1",
          "_x0041_",
          "_x005F_",
          "é😀",
          "\uFEFFa",
          "\uFFFF",
          "Total",
          "(3 rows affected)",
          "---",
          "c0",
          "c1",
          "2024-01-01",
          "true",
          "{\"a\": 1}");

  private static final Map<String, List<String>> VALUES =
      Map.ofEntries(
          Map.entry("boolean", List.of("true", "false")),
          Map.entry("int", List.of("0", "-2147483648", "44259", "1500")),
          Map.entry(
              "bigint",
              List.of(
                  "-9223372036854775808",
                  "9007199254740993",
                  "999999999999999",
                  "1000000000000000000")),
          Map.entry("decimal(9,3)", List.of("1.5", "-0.001", "0", "999999.999", "1.234")),
          Map.entry("decimal(18,18)", List.of("0.000000000000000001", "-0.123456789012345678")),
          Map.entry("decimal(38,10)", List.of("1.5", "-1234567890123456789012345678.0123456789")),
          Map.entry("float", List.of("0.1", "NaN", "3.4028235e38", "1.4e-45", "16777216")),
          Map.entry(
              "double",
              List.of("0.30000000000000004", "-Infinity", "4.9e-324", "1e300", "1.234", "1e15")),
          Map.entry(
              "date",
              List.of(
                  "0001-01-01",
                  "1582-10-20",
                  "1900-02-28",
                  "1900-03-01",
                  "2024-02-29",
                  "9999-12-31")),
          Map.entry(
              "timestamp",
              List.of(
                  "1850-01-01 00:00:00Z",
                  "2024-10-27 00:30:00Z",
                  "2024-10-27 01:30:00Z",
                  "1969-12-31 23:59:59.999999Z",
                  "2024-05-01 10:00:00.25Z")),
          Map.entry(
              "timestamp_ntz",
              List.of(
                  "2024-03-31 02:30:00",
                  "2024-05-01 00:00:00",
                  "9999-12-31 23:59:59.999",
                  "0001-01-01 00:00:00.000001")),
          Map.entry("binary", List.of("", "0x", "a,b")));

  private static final Map<String, String> NESTED =
      Map.of(
          "array<string>", "array('a\"b', '', NULL)",
          "map<int,date>", "map(1, DATE '2024-01-01', 2, NULL)",
          "struct<a:double,b:array<binary>>",
              "named_struct('a', double('NaN'), 'b', array(X'00FF'))");

  private void table(String query) {
    SparkSession spark = SqlFixture.spark();
    spark.conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
    spark.sql(query).write().mode("overwrite").parquet(folder + "/t");
  }

  private static String value(String type, Random random) {
    if (NESTED.containsKey(type)) {
      return NESTED.get(type);
    }
    List<String> choices = VALUES.getOrDefault(type, TEXTS);
    String hex =
        HexFormat.of().formatHex(choices.get(random.nextInt(choices.size())).getBytes(UTF_8));
    return "CAST(CAST(X'" + hex + "' AS string) AS " + type + ")";
  }

  @Test
  void everyFormatReadsBackEqualOrSaysHow() throws IOException {
    List<String> all = new ArrayList<>(new TreeSet<>(VALUES.keySet()));
    all.addAll(new TreeSet<>(NESTED.keySet()));
    for (int seed = 0; seed < 24; seed++) {
      Random random = new Random(seed);
      // The first tables have every type. The others are narrow, as rows then look like titles and
      // totals.
      List<String> types = new ArrayList<>(seed < 3 ? all : List.of());
      for (int more = 1 + seed % 3; more > 0; more--) {
        types.add(
            seed % 2 == 0 || random.nextBoolean() ? "string" : all.get(random.nextInt(all.size())));
      }
      StringJoiner rows = new StringJoiner(", ", "SELECT * FROM VALUES ", "");
      for (int row = seed < 3 ? 40 : 1 + random.nextInt(12); row > 0; row--) {
        boolean isEmpty = random.nextInt(12) == 0;
        rows.add(
            types.stream()
                .map(
                    type ->
                        isEmpty || random.nextInt(6) == 0
                            ? "CAST(NULL AS " + type + ")"
                            : value(type, random))
                .collect(joining(", ", "(", ")")));
      }
      table(
          rows
              + IntStream.range(0, types.size())
                  .mapToObj(i -> "c" + i)
                  .collect(joining(", ", " AS t(", ")")));
      Path schema =
          write(
              "s.json",
              IntStream.range(0, types.size())
                  .mapToObj(i -> "\"c%d\": \"%s\"".formatted(i, types.get(i)))
                  .collect(joining(",", "{", "}")));
      List<String> expected = DuckDb.query("FROM '" + folder + "/t/*.parquet'");
      for (String file : List.of("x.csv", "x.csv.gz", "x.jsonl", "x.xlsx")) {
        Run export =
            shell()
                .json("convert", "t", "--to", file, "--mode=overwrite", "--time-zone=Europe/Berlin")
                .ok();
        Object[] how =
            export.err().contains("--verbatim") ? new Object[] {"--verbatim"} : new Object[0];
        assertThat(how.length == 0 || file.contains("csv")).isTrue();
        Run back =
            convert(file, "", Lake.with(how, "--schema", schema, "--time-zone=Europe/Berlin"));
        assertThat(back.exit()).as("seed %d, %s: %s", seed, file, back.err()).isZero();
        assertThat(rows())
            .as("seed %d, %s", seed, file)
            .containsExactlyInAnyOrderElementsOf(expected);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"x.csv", "x.csv.gz", "x.jsonl"})
  void anotherProgramReadsTheSameRows(String file) {
    table(
        "SELECT id, CAST(id - 500 AS decimal(9, 0)) / 100 AS amount, date_add(DATE '2024-01-01', CAST(id AS int)) AS day,"
            + " timestamp_micros(id * 1234567) AS at, IF(id % 3 = 0, NULL, IF(id % 3 = 1, '', 'a,\"\\n')) AS note FROM range(0, 1000, 1, 3)");
    assertThat(shell().json("convert", "t", "--to", file).ok().number("rows_published"))
        .isEqualTo(1000);
    String read =
        file.contains("csv") ? "read_csv('%s', allow_quoted_nulls = false)" : "read_json('%s')";
    String columns = "SELECT id, amount::DECIMAL(9, 2), day::DATE, \"at\"::TIMESTAMPTZ, note FROM ";
    assertThat(DuckDb.query(columns + read.formatted(folder.resolve(file))))
        .containsExactlyInAnyOrderElementsOf(
            DuckDb.query(columns + "'" + folder + "/t/*.parquet'"));
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("t", file);
  }

  @Test
  void aWorkbookHasNoFormulasAndLongNumbersAreText() throws IOException {
    table(
        "SELECT '=1+1' AS a, 1234567890123456 AS b, 123456789012345 AS c, DATE '2024-01-01' AS d, ' x' AS e");
    shell().json("convert", "t", "--to", "x.xlsx").ok();
    try (ZipFile zip = new ZipFile(folder.resolve("x.xlsx").toFile())) {
      String sheet =
          new String(
              zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")).readAllBytes(), UTF_8);
      assertThat(sheet)
          .contains(
              "<t>=1+1</t>",
              "<t>1234567890123456</t>",
              "<v>123456789012345</v>",
              "<v>45292.0</v>",
              "xml:space=\"preserve\"> x<")
          .doesNotContain("<f>");
    }
  }

  @Test
  void whatASheetCannotHoldIsRefusedAndTheOldFileStays() throws IOException {
    table("SELECT 1 AS id");
    shell().json("convert", "t", "--to", "x.xlsx").ok();
    byte[] old = Files.readAllBytes(folder.resolve("x.xlsx"));
    assertThat(shell().json("convert", "t", "--to", "x.xlsx").exits(2).err())
        .contains("already exists");
    Object[] again = {"convert", "t", "--to", "x.xlsx", "--mode=overwrite"};
    table("SELECT id FROM range(1048576)");
    assertThat(shell().json(again).exits(1).err()).contains("1,048,575");
    assertThat(shell().json(Lake.with(new Object[] {"--where", "id >= 0"}, again)).exits(1).err())
        .contains("1,048,575");
    table("SELECT repeat('x', 32768) AS long");
    assertThat(shell().json(again).exits(1).err()).contains("32767");
    table("SELECT CAST(X'C328' AS string) AS broken");
    assertThat(shell().json(again).exits(1).err()).contains("not UTF-8");
    assertThat(folder.resolve("x.xlsx")).hasBinaryContent(old);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("t", "x.xlsx");
  }

  @Test
  void whereAndColumnsChooseWhatIsWritten() throws IOException {
    write("in.csv", "id,amount,note\n1,0.5,a\n2,0,b\n3,7,c\n");
    Run run =
        shell()
            .json(
                "convert",
                "in.csv",
                "--to",
                "x.csv",
                "--where",
                "amount > 0",
                "--columns",
                "NOTE,id")
            .ok();
    assertThat(folder.resolve("x.csv")).hasContent("note,id\na,1\nc,3\n");
    assertThat(List.of(run.number("rows_read"), run.number("rows_written"))).containsOnly(2L);
    assertThat(convert("in.csv", "", "--columns", "nope").exits(2).err())
        .contains("no column nope");
    assertThat(convert("in.csv", "", "--where", "nope > 1").exits(2).err())
        .contains("--where", "nope");

    convert("in.csv", "id:int", "--columns", "id").ok();
    shell()
        .json(
            "convert", "in.csv", "--to=out", "--mode=append", "--columns=id", "--where=note = 'b'")
        .ok();
    assertThat(rows()).containsExactlyInAnyOrder("1", "2", "2", "3");
  }

  @Test
  void aConditionNeverDropsATextThatItCannotReadAndComparesEveryDigit() throws IOException {
    write(
        "in.csv",
        "amount,day,id\n5,2024-03-05,12345678901234567890123\n$300,05/03/2024,12345678901234567890124\n");
    assertThat(convert("in.csv", "", "--where=amount > 1").exits(2).err())
        .contains("$300", "--schema");
    assertThat(convert("in.csv", "", "--where=day >= DATE '2024-01-01'").exits(2).err())
        .contains("05/03/2024");
    assertThat(
            convert("in.csv", "", "--where=id = 12345678901234567890123")
                .ok()
                .number("rows_written"))
        .isEqualTo(1);
    assertThat(
            convert("in.csv", "", "--where=try_cast(amount AS int) > 1")
                .ok()
                .number("rows_written"))
        .isEqualTo(1);
    assertThat(convert("in.csv", "", "--rename=day=id").exits(2).err()).contains("one name");
  }

  @Test
  void aRejectOrAnOptionForParquetLeavesNoFile() throws IOException {
    write("in.csv", "id\n1\nx\n");
    shell().json("convert", "in.csv", "--schema", schema("id:int"), "--to", "x.jsonl").exits(1);
    assertThat(
            shell().json("convert", "in.csv", "--to", "x.csv", "--partition-by=id").exits(2).err())
        .contains("no effect");
    assertThat(shell().json("convert", "in.csv", "--to", "x.xls").exits(2).err()).contains(".xlsx");
    shell().json("convert", "in.csv", "--to", "in.csv", "--mode=overwrite").exits(2);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "schema.json");
  }
}
