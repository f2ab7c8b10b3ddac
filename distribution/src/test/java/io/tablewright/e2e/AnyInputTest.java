package io.tablewright.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablewright.core.Tablewright;
import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DataFrames as the input of commands, and the tables of commands as the input of SQL. */
class AnyInputTest {
  @TempDir Path folder;

  @Test
  void aDataFrameOrAViewIsAnyCommandsInput() {
    SparkSession spark = Shell.spark().newSession();
    Tablewright tablewright = Tablewright.on(spark);
    Dataset<Row> rows = Shell.spark().range(5).selectExpr("id", "id % 4 AS k").cache();
    String table = folder.resolve("t").toString();
    spark.range(4).selectExpr("id", "id AS k").createOrReplaceTempView("four");

    assertThat(tablewright.run("convert", Map.of("files", rows, "to", table)).summary())
        .containsEntry("rows_written", 5L);
    assertThat(tablewright.run("count", Map.of("tables", List.of(rows, "view:four"))).summary())
        .containsEntry("rows", 9L);
    assertThat(
            tablewright
                .run("diff", Map.of("left", table, "right", "view:four", "key", "id"))
                .summary())
        .containsEntry("removed", 1L);
    Tablewright.Run check =
        tablewright.run("check", Map.of("tables", rows, "key", "k", "check", "id < 3"));
    assertThat(check.rows().select("value").collectAsList())
        .extracting(row -> row.getDouble(0))
        .containsExactly(1.0, 0.0, 2.0);
    assertThat(
            tablewright
                .run("refresh", Map.of("table", table, "from", rows.where("id > 0"), "grace", "0"))
                .summary())
        .containsEntry("rows_after", 4L);
    assertThatThrownBy(
            () ->
                tablewright.run(
                    "convert",
                    Map.of("files", spark.read().parquet(table), "to", table, "mode", "overwrite")))
        .hasMessageContaining("holds the input");

    assertThat(spark.sql("SHOW VIEWS").where("isTemporary").count()).isEqualTo(1);
    assertThat(rows.storageLevel().useMemory()).isTrue();
    rows.unpersist();
  }

  @Test
  void sqlReadsWhatCommandsCanNameWithTheConfiguredLogin() throws Exception {
    String url = "jdbc:h2:" + folder.resolve("erp");
    try (Connection erp = DriverManager.getConnection(url, "etl", "hunter2");
        Statement statement = erp.createStatement()) {
      statement.execute(
          "CREATE TABLE rates (id int, rate int); INSERT INTO rates VALUES (1, 10), (2, 20)");
    }
    Files.writeString(
        folder.resolve("tablewright.yaml"),
        "connections: {erp: {type: jdbc, url: '" + url + "', user: etl, password: hunter2}}");
    Files.writeString(folder.resolve("a.csv"), "id;name\n2;Bo\n");
    String past = Shell.EXAMPLES.resolve("lake/sales/orders@0").toString();

    Run run =
        Shell.in(folder)
            .json(
                "sql",
                "SELECT name, rate, (SELECT count(*) > 0 FROM `"
                    + past
                    + "`) old FROM `a.csv` a JOIN `erp:PUBLIC.RATES` r ON int(a.id) = r.id");

    assertThat(run.ok().rows().toString())
        .isEqualToIgnoringCase("[{\"name\":\"Bo\",\"rate\":20,\"old\":true}]");
    assertThat(
            Shell.in(folder)
                .run("sql", "SELECT * FROM `a.csv`", "--output", "a.csv")
                .exits(2)
                .err())
        .contains("a.csv");
    assertThat(folder.resolve("a.csv")).hasContent("id;name\n2;Bo\n");
  }

  @Test
  void aQuerySaysWhichLinesOfAFileItLeftOutAndAMistypedIncludeIsAnError(@TempDir Path own) {
    Lake lake = new Lake(own);
    lake.write("t.csv", "id,amount\n1,5\n2,7\nTotal,12\n");

    assertThat(lake.run("sql", "SELECT * FROM `t.csv`").ok().number("lines_skipped")).isEqualTo(1);
    assertThat(lake.run("count", "t.csv", "--include=t.csv,typo").exits(2).err())
        .contains("--include typo");
  }
}
