package io.tablewright.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.ConvertFixture;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RejectsTest extends ConvertFixture {
  private static final String COLUMNS = "id:int! name:string(3) pay:decimal(7,4)";
  private static final String CSV =
      """
      id,name,pay
      1,"a
      b",1.5
      2,abcd,1234.5
      ,x,1
      4,x
      5,x,1,
      6,"x"y,1
      =1+1,x,2
      8,x,3
      """;

  @Test
  void publishesNothingByDefaultAndSaysWhy() throws IOException {
    convertText("id,name,pay\n9,old,9\n", COLUMNS).ok();
    Run run = convertText(CSV, COLUMNS).exits(1);
    assertThat(run.json().get("status").asText()).isEqualTo("refused");
    assertThat(
            Stream.of("read", "written", "rejected", "published")
                .map(name -> run.number("rows_" + name)))
        .containsExactly(8L, 2L, 6L, 0L);
    assertThat(run.columns("line", "column", "value", "reason"))
        .containsExactly(
            "4 name abcd longer than 3 characters (--truncate cuts it)",
            "4 pay 1234.5 overflows decimal(7,4)",
            "5 id  null in a required column",
            "6 null 4,x too few fields: 2 instead of 3 (--pad-short-rows takes the rest for NULL; --skip-footer drops last lines)",
            "7 null 5,x,1, too many fields: 4 instead of 3",
            "8 null 6,\"x\"y,1 text after a closing quote (if quotes are ordinary characters here, pass --quote none; if a backslash escapes them, --escape)",
            "9 id =1+1 not a number");
    assertThat(run.err()).contains("6 of 8 rows", "1 x pay: overflows decimal(7,4)");
    assertThat(rows()).containsExactly("9|old|9.0000");
  }

  @ParameterizedTest
  @CsvSource({"5,1", "6,0", "74.9%,1", "75%,0"})
  void holdsTheBudgetExactly(String budget, int exit) throws IOException {
    convertText(CSV, COLUMNS, "--max-rejects", budget).exits(exit);
    assertThat(Files.exists(folder.resolve("out"))).isEqualTo(exit == 0);
  }

  @Test
  void storesEveryRejectWithItsRecord() throws IOException {
    String many = CSV + "x,x,1\n".repeat(10_000);
    assertThat(convertText(many, COLUMNS, "--rejects", "bad").exits(1).rows()).hasSize(100);
    String bad = "'" + folder + "/bad/*.parquet'";
    assertThat(query("SELECT count(*), max(line) FROM " + bad)).containsExactly("10007|10010");
    assertThat(query("SELECT record FROM " + bad + " WHERE line = 8"))
        .containsExactly("6,\"x\"y,1");
    convertText("id,name,pay\n1,a,1\n", COLUMNS, "--rejects", "bad").ok();
    assertThat(query("SELECT count(*) FROM " + bad)).containsExactly("0");
  }

  @Test
  void aSpreadsheetRunsNoStoredReject() throws IOException {
    for (int run = 0; run < 2; run++) {
      convertText(CSV, COLUMNS, "--rejects", "bad.csv").exits(1);
    }
    assertThat(Files.readAllLines(folder.resolve("bad.csv")))
        .hasSize(8)
        .startsWith("file,line,column,value,reason,cell,record")
        .endsWith(folder + "/in.csv,9,id,'=1+1,not a number,,\"'=1+1,x,2\"");
  }

  @Test
  void rejectsReplaceNothingElse() throws IOException {
    assertThat(convertText(CSV, COLUMNS, "--rejects", "in.csv").exits(2).err())
        .contains("holds the input");
    assertThat(folder.resolve("in.csv")).hasContent(CSV);
    assertThat(convertText(CSV, COLUMNS, "--rejects", "out/bad").exits(2).err())
        .contains("overlaps");
    shell().json("convert", write("t.csv", "a\n1\n"), "--to", "table").ok();
    assertThat(convertText(CSV, COLUMNS, "--rejects", "table").exits(2).err())
        .contains("other than rejects");
  }

  @Test
  void theAccountIsTheSameThroughSpark() throws IOException {
    // Only Spark names the folders of a timestamp, so these rows go through its scan.
    write("in.csv", CSV.replaceAll("(?m)^(?!id|b)", "2021-03-04,").replace("id,", "at,id,"));
    Run run =
        shell()
            .json(
                "convert",
                "in.csv",
                "--schema",
                schema(COLUMNS + " at:timestamp"),
                "--to",
                "d",
                "--partition-by",
                "at",
                "--max-rejects",
                6)
            .ok();
    assertThat(run.number("rows_rejected")).isEqualTo(6);
    assertThat(run.rows()).hasSize(7);
    assertThat(query("SELECT id, name, pay FROM '" + folder + "/d/*/*.parquet'"))
        .containsExactly("1|a\nb|1.5000", "8|x|3.0000");
  }

  @Test
  void aTypedSourceTakesAnotherSchemaByTheSameRules() throws IOException {
    Shell.spark()
        .sql(
            """
            SELECT * FROM VALUES (1L, 2.5D, '03/04/2021', array(1)), (2L, 0.125D, '13/04/2021', array(2)),
              (3000000000L, 1D, NULL, NULL) AS t(id, pay, day, tags)""")
        .coalesce(1)
        .write()
        .parquet(folder.resolve("typed").toString());
    Run run =
        convert(
                "typed",
                "day:date id:int pay:decimal(5,2)",
                "--max-rejects",
                2,
                "--rejects",
                "bad.csv")
            .ok();
    assertThat(run.columns("column", "value")).containsExactly("pay 0.125", "id 3000000000");
    assertThat(rows()).containsExactly("2021-04-03|1|2.50|[1]");
    assertThat(folder.resolve("bad.csv")).content().contains("\"\"id\"\":3000000000");
  }
}
