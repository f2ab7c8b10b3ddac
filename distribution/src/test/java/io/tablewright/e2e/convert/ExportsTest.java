package io.tablewright.e2e.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import io.tablewright.testing.ConvertFixture;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as other systems export them. Each folder of {@code file-cases} stands for one habit. */
class ExportsTest extends ConvertFixture {
  private static final Path CASES =
      Shell.ROOT.resolve("distribution/src/test/resources/file-cases");

  /**
   * Runs a command in a case's folder. A bare file name stands for {@code convert} with its schema.
   */
  private Run run(String name, String line) throws IOException {
    FileUtils.copyDirectory(CASES.resolve(name).toFile(), folder.toFile());
    List<String> args = new ArrayList<>(List.of(line.split(" ")));
    if (!args.get(0).matches("count|diff|refresh|convert")) {
      args.addAll(line.contains("--schema") ? List.of() : List.of("--schema=s.json"));
      args.add(0, "convert");
    }
    args.addAll(args.get(0).equals("convert") ? List.of("--to=out") : List.of());
    return shell().json(args.toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " : ",
      quoteCharacter = '`',
      textBlock =
          """
      continuation-sheet : in.xlsx --sheet=* : 1|bolt|5;2|nut|7;3|pin|9;4|cap|2
      all-sheets : in.xlsx --sheet=* : 1|bolt|5;2|nut|7
      tsv-quote-merges-rows : merge.tsv --quote=none : 1|"Heavy bolt|5;2|nut|7;3|pipe 12"|9;4|washer|2
      tsv-leading-quote : in.tsv --quote=none : 1|"Best" bolt|5;2|nut|7
      no-header-loses-row : convert in.csv --no-header : 399.19|74.37;401.12|73.73;403.05|72.10
      title-as-header : convert plain.csv : 2024-03-04|rent|-800.00
      zone-abbreviations : in.csv --max-rejects=3 : 3|2024-11-03 05:30:00+00;4|2024-11-03 06:30:00+00;6|2024-11-03 09:30:00+00
      zone-abbreviations : in.csv --max-rejects=2 --time-zone=Europe/London : 1|2024-07-04 08:30:00+00;3|2024-11-03 05:30:00+00;4|2024-11-03 06:30:00+00;6|2024-11-03 09:30:00+00
      excel-long-id : in.xlsx --max-rejects=2 : 4006381333931|4006381333931
      merged-cells : in.xlsx : North|bolt|5;North|nut|7;South|pin|9
      excel-time-duration : in.xlsx : 1|12:00:00|36:00:00;2|12:18:00|230:00:00;3|00:00:00|1686:00:00
      csv-partition-folders : t : 1|bolt|5|2024-03-04;1|bolt|6|2024-03-05
      csv-partition-folders : t/*/*.csv --schema=d.json : 1|bolt|5|2024-03-04;1|bolt|6|2024-03-05
      hex-binary : in.csv : 1|\\xAB\\xBA\\xFF;2|\\xAB\\xBA\\xFF
      bcp-nul : in.csv --no-header : 1||5;2|NULL|7;3|nut|9
      schema-ignored-keys : p.csv --schema=adf.json --max-rejects=1 : 2|1.50
      schema-ignored-keys : p.csv --schema=bq.json --max-rejects=1 : 2|1.5
      far-timestamps : in.csv : 1|9999-12-31 23:59:59+00;2|0001-01-01 00:00:00+00;3|2024-03-04 09:30:00+00
      excel-table-total : in.xlsx : bolt|5|1.50;nut|7|2.50
      repeated-header : in.csv : A|bolt;B|nut
      repeated-header : n.csv --schema=n.json : 1|bolt|5;2|nut|7
      trailing-delimiter : all.csv : 1|bolt|5;2|nut|7
      trailing-delimiter : rows.csv : 1|bolt|5;2|nut|7
      trailing-delimiter : nohead.csv --no-header : 1|bolt|5;2|nut|7
      sqlcmd-footer : in.csv --null-value=NULL : 1|bolt|5;2|NULL|7;3|nut|9
      sqlcmd-footer : convert one.csv : bolt;nut
      units-row : in.csv --header-row=1-2 : 1|bolt|5
      two-row-header : in.xlsx --header-row=1-2 : bolt|5|6;nut|7|8
      duplicate-header : in.csv : 1|bolt|5|a|b
      equals-quote : in.csv : 1|01234|5;2|00987|7
      ragged-short-rows : in.csv --pad-short-rows : 1|bolt|5;2|nut|NULL;3|NULL|NULL
      multi-char-delimiter : in.csv --delimiter=|| : 1|bolt|5;2|a|b|7
      multi-char-delimiter : tilde.csv --delimiter=~|~ : 1|bolt|5;2|nut|7
      hive-ctrl-a : head.csv --delimiter=\\001 : 1|bolt|5
      hive-ctrl-a : files:export --delimiter=\\001 --no-header : 1|bolt|5;2|NULL|NULL
      mysql-backslash : in.csv --no-header --escape=\\ : 1|a 5" nail|5;2|C:\\tmp|NULL
      mysql-backslash : tab.tsv --no-header --escape=\\ --delimiter=\\t : 1|a\tb|5;2|C:\\tmp|NULL
      excel-na : in.xlsx --null-value=#N/A : 1|bolt|5;2|nut|NULL
      excel-float-noise : in.xlsx : 2016-04-28 11:30:00+00|0.3000;2014-03-24 09:50:00+00|0.0632;2022-06-17 23:59:59+00|0.1000;2023-03-15 00:00:00+00|0.0600
      thousands-in-int : in.csv : 1|5|1234.50;2|1500|7.25
      zipped-csv : in.csv.zip : 1|bolt|5
      zipped-csv : in.csv.bz2 : 1|bolt|5
      percent-text : in.csv --schema=f.json : 1|0.1250;2|0.0800
      schema-forms : in.csv --schema=avro.avsc : 1|bolt|2024-03-04
      schema-forms : in.csv --schema=bq.json : 1|bolt|2024-03-04
      schema-forms : in.csv --schema=ddl.sql : 1|bolt|2024-03-04
      schema-forms : in.csv --schema=glue.json : 1|bolt|2024-03-04
      schema-forms : in.csv --schema=jsonschema.json : 1|bolt|2024-03-04
      schema-forms : in.csv --schema=pg.json : 1|bolt|2024-03-04 00:00:00
      """)
  void givesItsRows(String name, String line, String rows) throws IOException {
    run(name, line).ok();
    assertThat(rows()).containsExactly(rows.split(";"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " : ",
      quoteCharacter = '`',
      textBlock =
          """
      continuation-sheet : in.xlsx : 2 : --sheet '*'
      continuation-sheet : diff live.csv in.xlsx : 2 : --sheet
      continuation-sheet : count in.xlsx : 3 : --sheet
      tsv-quote-merges-rows : merge.tsv : 2 : --quote none
      tsv-leading-quote : in.tsv : 1 : --quote none
      no-header-loses-row : convert in.csv : 2 : --no-header
      zone-abbreviations : in.csv : 1 : the zone BST has no one meaning
      sci-notation-id : in.csv : 1 : 3 of 3 rows were rejected
      schema-ignored-keys : p.csv --schema=adf.json : 1 : null in a required column
      far-timestamps : max.csv --round : 1 : year 10000
      html-as-xls : convert in.xls : 2 : a web page
      html-as-xls : convert mime.xls : 2 : a web page
      units-row : in.csv : 1 : --header-row 1-2
      ragged-short-rows : in.csv : 1 : --pad-short-rows
      percent-text : in.csv : 1 : 0.0%
      epoch-times : in.csv : 1 : epoch-seconds
      """)
  void stopsWithTheRemedy(String name, String line, int exit, String message) throws IOException {
    Run run = run(name, line).exits(exit);
    assertThat(run.out() + run.err()).contains(message);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aRefreshDoesNotDropTheRowsOfASecondSheet() throws IOException {
    run("continuation-sheet", "live.csv").ok();
    shell().run("refresh", "out", "--from=in.xlsx").exits(2);
    shell()
        .run("refresh", "out", "--from=in.xlsx", "--sheet=*", "--key=id", "--max-changed=0")
        .ok();
    assertThat(rows()).hasSize(4);
  }

  @Test
  void everyLineIsAccountedFor() throws IOException {
    String csv =
        "Stock\n\nitem,qty\n----,---\nbolt,5\n,\nitem,qty\nnut,7\nTotal,12\nPrinted today\n";
    Run run = convertText(csv, "item:string qty:int", "--metrics-file=m.prom").ok();
    assertThat(rows()).containsExactly("bolt|5", "nut|7");
    assertThat(run.number("lines_skipped")).isEqualTo(7);
    assertThat(Files.readString(folder.resolve("m.prom")))
        .contains("lines_skipped", "repeated_header");
    assertThat(shell().json("count", "in.csv").ok().number("lines_skipped")).isEqualTo(7);
    assertThat(shell().json("diff", "in.csv", "out").ok().number("lines_skipped")).isEqualTo(7);
    assertThat(shell().json("refresh", "out", "--from=in.csv").ok().number("lines_skipped"))
        .isEqualTo(7);

    convertText(csv, "item:string qty:int", "--keep-empty-rows", "--keep-totals").ok();
    assertThat(rows()).containsExactly("bolt|5", "NULL|NULL", "nut|7", "Total|12");
  }

  @Test
  void aFooterIsDroppedOnRequestAndARowCountIsHeldTo() throws IOException {
    convertText("item,qty\nbolt,5\nEND,OF,FILE\n", "item:string qty:int", "--skip-footer=1").ok();
    assertThat(rows()).containsExactly("bolt|5");
    assertThat(convertText("item,qty\nbolt,5\n\n(2 rows affected)\n", "").exits(2).out())
        .contains("its footer says 2 rows");
  }

  @Test
  void aWordBelowTheTotalsMayBeARow() throws IOException {
    String csv = "firm,n\nShell,1\nBP,2\nTotal,3\n";
    assertThat(convertText(csv + "Source: us,\n", "").ok().number("rows_written")).isEqualTo(2);
    assertThat(convertText(csv + "Eni,\n", "").exits(2).out()).contains("--skip-footer 2");
    assertThat(convertText(csv + "Eni,\n", "", "--keep-totals").ok().number("rows_written"))
        .isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " : ",
      quoteCharacter = '`',
      textBlock =
          """
      ,name,score~a,Ann,absent~b,Bob,2~c,Cy,3 : --header-row
      ,score~a,absent~b,2~c,3 : --header-row
      time,temp,press~s,degC,bar~1,20.5,1.1~2,21,1.2 : --header-row
      ,Q1,,Q2,~region,units,rev,units,rev~N,1,10,2,20~S,3,30,4,40 : --header-row
      Account,DE1,x~Owner,Ann,y~~day,text,amount~2024-03-01,rent,-12~2024-03-02,pay,30 : --header-row
      id,name,city~1,Ann,Rome~id,city,name~2,Oslo,Bob : another order
      name,amt~A,1000000.00~B,2000000.00~Total,3000250.00 : rows are missing
      'name','city'~'Ann','Rome' : --quote
      """)
  void aLayoutThatHasTwoReadingsStops(String lines, String remedy) throws IOException {
    assertThat(convertText(lines.replace('~', '\n'), "").exits(2).out()).contains(remedy);
  }

  @Test
  void aBanksPreambleIsNoHeaderHoweverWide() throws IOException {
    convertText(
            "Konto:;DE123;\nZeit:;01.03.2024;31.03.2024\n\nTag;Text;Betrag\n01.03.2024;Miete;-12,00\n",
            "")
        .ok();
    assertThat(names()).containsExactly("Tag", "Text", "Betrag");
  }

  /** Writes a workbook of texts. A sheet whose name starts with a dot is hidden. */
  private void writeSheets(String... namesAndRows) throws IOException {
    try (var book = new XSSFWorkbook();
        var out = Files.newOutputStream(folder.resolve("in.xlsx"))) {
      for (int at = 0; at < namesAndRows.length; at += 2) {
        var sheet = book.createSheet(namesAndRows[at]);
        book.setSheetHidden(at / 2, namesAndRows[at].startsWith("."));
        for (String line : namesAndRows[at + 1].split("~")) {
          var row = sheet.createRow(sheet.getLastRowNum() + 1);
          for (String cell : line.split(",")) {
            row.createCell(row.getPhysicalNumberOfCells()).setCellValue(cell);
          }
        }
      }
      book.write(out);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Page 2~~3,C,5", "3,C"})
  void aContinuationMayHaveATitleOrEmptyLastColumns(String rest) throws IOException {
    writeSheets("a", "id,name,n~1,A,10~2,B,20", "b", rest);
    convert("in.xlsx", "id:int name:string n:int").exits(2);
    convert("in.xlsx", "id:int name:string n:int", "--sheet=*").ok();
    assertThat(query("SELECT id FROM %s")).containsExactly("1", "2", "3");
  }

  @Test
  void aHiddenSheetNeverWinsUnseenAndUnreadSheetsAreNamed() throws IOException {
    writeSheets("now", "id,name,amount~1,A,10", ".old", "id,name,amt~3,C,5");
    assertThat(convert("in.xlsx", "id:int name:string amt:int").exits(2).out())
        .contains("hidden sheet .old");
    assertThat(convert("in.xlsx", "").ok().err()).contains("not the sheets .old");
  }

  @Test
  void zerosThatAddUpToZeroAreNoTotal() throws IOException {
    convertText("firm,debt\nShell,0\nTotal,0\n", "firm:string debt:int").ok();
    assertThat(rows()).containsExactly("Shell|0", "Total|0");
  }

  @ParameterizedTest
  @CsvSource({"epoch-seconds,1709544615.5", "epoch-millis,1709544615500"})
  void aFormatCountsFrom1970(String format, String value) throws IOException {
    write(
        "s.json", "[{\"name\": \"at\", \"type\": \"timestamp\", \"format\": \"" + format + "\"}]");
    for (Path file :
        List.of(
            write("in.csv", "at\n" + value + "\n"), write("in.jsonl", "{\"at\": " + value + "}"))) {
      convert(file, "", "--schema=s.json").ok();
      assertThat(rows()).containsExactly("2024-03-04 09:30:15.5+00");
    }
  }

  @Test
  void zstandardIsUnpacked() throws IOException {
    convert(write("in.csv.zst", Zstd.compress("n\n1.5E3\n".getBytes(UTF_8))), "n:int").ok();
    assertThat(rows()).containsExactly("1500");
  }
}
