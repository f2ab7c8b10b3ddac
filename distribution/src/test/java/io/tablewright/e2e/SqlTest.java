package io.tablewright.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlTest {
  @TempDir Path folder;

  @Test
  void printsTheLastStatementsRowsWithTheirTypes() {
    Run run =
        Shell.in(folder)
            .json(
                "sql",
                "-- a comment; with a semicolon\nCREATE TEMP VIEW v AS SELECT ';' AS s; SET a=b",
                """
                SELECT s, 1.50 AS d, 9007199254740993 AS big, double('NaN') AS nan, NULL AS nothing,
                  DATE'0001-01-01' AS day, TIMESTAMP'2024-05-01 10:00:00' AS at, X'FF' AS bytes,
                  array(1, NULL) AS list, map('k', named_struct('x', true)) AS nested, 1 AS s FROM v
                """,
                "--time-zone",
                "Asia/Shanghai");

    assertThat(run.ok().out())
        .isEqualTo(
            """
            {"status":"ok","summary":{"statements":3},"rows":[{"s":";","d":1.50,\
            "big":9007199254740993,"nan":"NaN","nothing":null,"day":"0001-01-01",\
            "at":"2024-05-01T10:00:00+08:00","bytes":"/w==","list":[1,null],\
            "nested":{"k":{"x":true}},"s_2":1}]}
            """);
  }

  @Test
  void csvTellsNullFromEmptyTextAndIsNeverShortened() {
    Shell shell = Shell.in(folder);
    assertThat(shell.run("sql", "SELECT NULL a, '' b, 'x\"\\n,y' c", "--format=csv").ok().out())
        .isEqualTo("a,b,c\n,\"\",\"x\"\"\n,y\"\n");
    assertThat(shell.run("sql", "SELECT * FROM range(2500)", "--format=csv").out().lines())
        .hasSize(2501);
    assertThat(shell.run("sql", "SELECT * FROM range(2500)").out())
        .contains("Only the first 1,000 rows");
  }

  @Test
  void aLongNoteAtTheEndDoesNotLengthenTheRule() {
    Run run = Shell.in(folder).run("sql", "SELECT 1 AS n, repeat('x', 300) AS note");

    assertThat(run.ok().out().lines())
        .startsWith("n  note", "─  " + "─".repeat(40), "1  " + "x".repeat(300));
  }

  @Test
  void theTableLinesUpWideCharactersAndShowsControlCharactersAsText() {
    Run run = Shell.in(folder).run("sql", "VALUES ('表格', 1), ('\\u001b[2J', 200) AS t(name, n)");

    assertThat(run.ok().out())
        .startsWith(
            """
            name       n
            ───────  ───
            表格       1
            \\x1b[2J  200
            """);
  }

  @Test
  void aWrongStatementIsTheCallersFaultAndIsNamed() {
    Run run = Shell.in(folder).json("sql", "SELECT 1", "SELECT * FROM nowhere").exits(2);

    assertThat(run.err()).startsWith("Statement 2: ").contains("`nowhere` cannot be found");
    assertThat(run.json().get("status").asText()).isEqualTo("error");
  }

  @Test
  void aQueryThatFailsMidwayPrintsNoRows() {
    Run run =
        Shell.in(folder)
            .json("sql", "SELECT if(id < 9999, id, raise_error('late')) FROM range(10000)");

    assertThat(run.exit()).isGreaterThan(1);
    assertThat(run.rows()).isEmpty();
    assertThat(run.err()).contains("late");
  }

  @Test
  void aRelativeDeltaPathIsInTheWorkingFolder() {
    Shell shell = Shell.in(folder);
    Run run =
        shell.json(
            "sql",
            """
            CREATE TABLE delta.`lake/a b` USING delta AS SELECT 1 AS t;
            CREATE TABLE DELTA.`t` (t INT) USING delta TBLPROPERTIES (delta.appendOnly = true);
            INSERT INTO delta.t WITH old AS (TABLE delta.`./lake/a b`) SELECT t + 1 FROM old;
            DESCRIBE HISTORY delta.`t`;
            SELECT (SELECT max(t) FROM delta.`t`) AS t, 'delta.`t`' AS text
            """);

    assertThat(run.ok().columns("t", "text")).containsExactly("2 delta.`t`");
    assertThat(folder.resolve("lake/a b/_delta_log")).isDirectory();
    assertThat(shell.json("sql", "SELECT delta.`t` FROM VALUES (5) delta(t)").ok().columns("t"))
        .containsExactly("5");
    assertThat(shell.json("sql", "SET base=" + folder, "TABLE delta.`${base}/t`").ok().columns("t"))
        .containsExactly("2");
    assertThat(shell.json("sql", "TABLE delta.`lost`").exits(2).err())
        .contains(folder.resolve("lost").toString())
        .doesNotContain("Unsupported");
  }

  @Test
  void aDatabaseNamedDeltaKeepsItsTables() {
    Shell shell = Shell.in(folder);
    shell.run("sql", "SELECT 1 AS id", "--to", "delta:t").ok();
    shell.run("sql", "CREATE DATABASE delta; CREATE VIEW delta.t AS SELECT 2 AS id").ok();
    try {
      assertThat(shell.json("sql", "TABLE delta.`t`").ok().columns("id")).containsExactly("2");
      assertThat(shell.json("sql", "TABLE delta.`./t`").ok().columns("id")).containsExactly("1");
    } finally {
      shell.run("sql", "DROP DATABASE delta CASCADE").ok();
    }
  }
}
