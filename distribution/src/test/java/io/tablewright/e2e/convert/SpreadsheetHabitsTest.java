package io.tablewright.e2e.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.ConvertFixture;
import io.tablewright.testing.Run;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Headers as words, amounts with a sign, and totals. In the tables here, ~ ends a line. */
class SpreadsheetHabitsTest extends ConvertFixture {
  private static final String COLUMNS = "emp_name:string net_pay:decimal(6,2)";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Emp Name,Net-Pay:~a,1200.5~b,9000
          empName;NET.PAY~a;1.200,50 €~b;9000 €
          emp_name,net_pay~a,"$1,200.50"~b,9000
          emp_name,net_pay~a,1200.5~b,9000~~Total,10200.5~
          emp_name;net_pay~a;1200,5~b;9000~GRAND TOTAL:;10.200,50 €
          emp_name,net_pay~a,1200.5~b,9000~合计,"¥10,201"
          """)
  void giveTheRowsOfACleanFile(String csv) throws IOException {
    Run run = convertText(csv.replace('~', '\n'), COLUMNS).ok();

    assertThat(names()).containsExactly("emp_name", "net_pay");
    assertThat(rows()).containsExactly("a|1200.50", "b|9000.00");
    assertThat(run.number("rows_read")).isEqualTo(2);
    assertThat(shell().json("count", "in.csv").ok().columns("row_count")).containsExactly("2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a_b:int          | A B,a-b~1,2        | it has no column a_b
          a_b:int ab:int   | A B,x~1,2          | it has no column a_b, ab
          bonus:int        | Bonus %~1          | it has no column bonus
          q11:int          | Q1.1~1             | it has no column q11
          pay:int          | pay~$1~2~3 €       | column pay mixes currencies, € with $
          a:int pay:double | a,pay~1,1.500 €    | --decimal
          """)
  void areRefusedWhereTheyCouldMeanSomethingElse(String columns, String csv, String message)
      throws IOException {
    assertThat(convertText(csv.replace('~', '\n'), columns).exits(2).err()).contains(message);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void everyCommandSaysThatItLeftTheTotalsOut() throws IOException {
    String note = "in.csv, line 4: left out, as it only holds the totals";
    write("clean.csv", "firm,n\nShell,1\nBP,2\n");

    assertThat(convertText("firm,n\nShell,1\nBP,2\nTotal,3\n", "n:int").ok().err())
        .containsOnlyOnce(note);
    assertThat(shell().run("diff", "in.csv", "clean.csv").ok().err()).containsOnlyOnce(note);
    assertThat(shell().run("refresh", "out", "--from", "in.csv").ok().err()).containsOnlyOnce(note);
    assertThat(shell().json("count", "in.csv").ok().columns("row_count", "detail").get(0))
        .startsWith("2 ")
        .contains(note);
    assertThat(shell().run("count", "in.csv").ok().out()).contains("line 4");
  }

  @Test
  void anExactNameWinsAndTheOtherColumnStays() throws IOException {
    convertText("A B,a_b\nx,2\n", "a_b:int").ok();

    assertThat(names()).containsExactly("a_b", "A B");
    assertThat(rows()).containsExactly("2|x");
  }

  @Test
  void currenciesAreComparedAcrossFilesAndPieces() throws IOException {
    write("in/a.csv", "pay\n$1\n" + "1234567\n".repeat(1_200_000));
    write("in/b.csv", "pay\n£1\n");

    assertThat(convert("in", "pay:int").exits(2).err()).contains("b.csv", "£ with $ in", "a.csv");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Shell,1~BP,2~Total,4      | 3
          Shell,1~BP,2~Total,3~Eni,4 | 4
          Shell,1~Total,1           | 2
          Shell,1~BP,2~Total,       | 3
          Shell,1~BP,2~Eni,3        | 3
          """)
  void aRowThatIsNotProvablyTheTotalsIsData(String rows, long count) throws IOException {
    Run run = convertText("firm,n\n" + rows.replace('~', '\n'), "firm:string n:int").ok();

    assertThat(run.number("rows_written")).isEqualTo(count);
  }

  @Test
  void theTotalsOfASplitFileAreThoseOfAllItsRowsAndSubtotalsAreNamed() throws IOException {
    String rows = "1,0000000002\n".repeat(400_000);

    Run run =
        convertText(
            "id,n\n" + rows + "Total,\n" + rows + "Total,1600000\n",
            "id:int n:int",
            "--max-rejects",
            1);

    assertThat(run.ok().number("rows_written")).isEqualTo(800_000);
    assertThat(run.columns("line", "reason"))
        .singleElement()
        .asString()
        .startsWith("400002 a row of totals");
  }
}
