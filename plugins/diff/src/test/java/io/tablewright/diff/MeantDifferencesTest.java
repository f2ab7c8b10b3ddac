package io.tablewright.diff;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.DuckDb;
import io.tablewright.testing.Lake;
import io.tablewright.testing.Manual;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options that allow a difference, and the hints that name them. */
class MeantDifferencesTest {
  @TempDir Path folder;

  private Run diff(String left, String right, Object... more) {
    for (String side : List.of("l", "r")) {
      Shell.spark()
          .sql("SELECT id, " + (side.equals("l") ? left : right) + " FROM range(1, 41, 1, 1)")
          .write()
          .mode("overwrite")
          .parquet(folder + "/" + side);
    }
    return again(more);
  }

  private Run again(Object... more) {
    return Shell.in(folder).json(Lake.with(more, "diff", "l", "r"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          concat('Bolt', id) | concat('Bolt', id, '  ') | --trim
          concat('Straße', id) | concat('STRASSE', id) | --ignore-case
          IF(id < 5, '', 'a') | IF(id < 5, NULL, 'a') | --empty-as-null
          timestamp_micros(id * 1000123) | timestamp_millis(id * 1000 + id * 123 div 1000) | --tolerance v=1ms
          CAST(id / 7 + 0.001 AS decimal(9, 4)) | CAST(id / 7 + 0.001 AS decimal(9, 2)) | --tolerance v=0.01
          CAST(id + 0.1 AS float) | CAST(id + 0.1 AS double) | --tolerance v=0.0001%
          timestamp_seconds(id) | timestamp_seconds(id + 7200) | --right-expression "v=v - INTERVAL 120 MINUTES"
          CAST(id % 2 AS tinyint) | id % 2 = 1 | --left-expression "v=CAST(v AS boolean)"
          """)
  void aHintNamesTheOptionThatMakesTheTablesEqual(String left, String right, String option) {
    assertThat(diff(left + " AS v", right + " AS v", "--key=id").exits(1).err()).contains(option);
    assertThat(
            again(Lake.with(Manual.words(option).toArray(), "--key=id")).ok().number("unchanged"))
        .isEqualTo(40);
  }

  @Test
  void aFewChangesOrUnlikeOnesGetNoHint() {
    assertThat(
            diff("'a' AS v, id AS n", "IF(id = 1, 'A', 'a') AS v, id * 3 AS n", "--key=id")
                .exits(1)
                .err())
        .doesNotContain("--");
  }

  @Test
  void looseKeysMatchAndRowsKeepTheirSpelling() {
    String left = "concat('Key', id) AS k, IF(id = 1, 'Old', '') AS v";
    String right = "concat('KEY', id) AS k, IF(id = 1, 'New', NULL) AS v";
    assertThat(diff(left, right, "--key=k").exits(1).err()).contains("--ignore-case");
    Run keyed =
        again("--key=k", "--ignore-case", "--empty-as-null", "--where=k = 'Key1' OR k = 'KEY2'")
            .exits(1);
    assertThat(List.of(keyed.number("changed"), keyed.number("unchanged"), keyed.number("added")))
        .containsExactly(1L, 1L, 0L);
    assertThat(keyed.json().get("changed_rows").toString()).contains("Key1", "Old", "New");

    again("--ignore-case", "--empty-as-null", "--to=changes").exits(1);
    assertThat(DuckDb.query("FROM '" + folder + "/changes/*.parquet'"))
        .containsExactlyInAnyOrder("removed|1|Key1|Old", "added|1|KEY1|New");
  }

  @Test
  void whatIsAllowedHidesNothingElse() {
    diff("CAST(X'FF' AS string) AS v", "CAST(X'FE' AS string) AS v", "--ignore-case").exits(1);
    diff("'é' AS v", "'E' AS v", "--ignore-case").exits(1);
    diff("' ' AS v", "CAST(NULL AS string) AS v", "--empty-as-null").exits(1);
    Run times =
        diff(
            "timestamp_micros(0) AS v",
            "timestamp_micros(980 + id) AS v",
            "--key=id",
            "--tolerance=v=1ms");
    assertThat(times.exits(1).number("changed")).isEqualTo(20);
    assertThat(again("--key=id", "--tolerance=v=1").exits(2).err()).contains("1ms");
    assertThat(
            diff("'x' AS v", "CAST(NULL AS int) AS v", "--left-expression=v=CAST(v AS int)")
                .exits(2)
                .err())
        .contains("'x'");
    assertThat(again("--expression=v=nope").exits(2).err()).contains("nope");
  }

  @Test
  void expressionsSeeTheColumnsAsTheyWere() {
    diff(
            "id AS a, -id AS b",
            "-id AS a, id AS b, 0L AS c",
            "--left-expression=a=b",
            "--left-expression=b=a",
            "--left-expression=c=a + b")
        .ok();
  }

  @Test
  void aSchemaGivesTwoFilesTheirTypes() throws IOException {
    Files.writeString(
        folder.resolve("l.csv"), "id,price,day,flag\n1,5.10,03/04/2024,Y\n2,0.5,04/04/2024,N\n");
    Files.writeString(
        folder.resolve("r.csv"),
        "id;price;day;flag\n01;5.1;03/04/2024;true\n2;0.6;04/04/2024;false\n");
    Files.writeString(
        folder.resolve("s.json"),
        """
        [{"name": "id", "type": "int"}, {"name": "price", "type": "decimal(5,2)"},
         {"name": "day", "type": "date", "format": "dd/MM/yyyy"}]
        """);
    Object[] diff = {
      "diff", "l.csv", "r.csv", "--key=id", "--left-expression=flag=string(flag = 'Y')"
    };
    Shell shell = Shell.in(folder);
    assertThat(
            shell
                .json(Lake.with(new Object[] {"--schema=s.json"}, diff))
                .exits(1)
                .number("changed"))
        .isEqualTo(1);
    shell.json(Lake.with(new Object[] {"--schema=s.json", "--tolerance=price=0.1"}, diff)).ok();
    assertThat(
            shell
                .json(Lake.with(new Object[] {"--where=price > 0 AND price < 1"}, diff))
                .exits(1)
                .number("changed"))
        .isEqualTo(1);
  }

  @Test
  void samplesShowWhatCannotBeSeen() throws IOException {
    diff(
        "'bolt' AS v",
        "CASE id WHEN 1 THEN 'bolt ' WHEN 2 THEN 'bo\u200Blt' WHEN 3 THEN 'NULL' ELSE 'bolt' END AS v");
    Run run = Shell.in(folder).run("diff", "l", "r", "--key=id", "--report=d.html").exits(1);
    assertThat(run.out()).contains("'bolt '", "bo<U+200B>lt", "'NULL'");
    assertThat(Files.readString(folder.resolve("d.html")))
        .contains("bolt<span class=\"unseen\">·<", ">U+200B<");
    assertThat(again("--key=id").json().get("changed_rows").get(0).get("right").asText())
        .isEqualTo("bolt ");
  }
}
