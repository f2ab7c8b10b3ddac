package io.tablewright.count;

import static io.tablewright.testing.DeltaLog.add;
import static io.tablewright.testing.DeltaLog.operation;
import static io.tablewright.testing.DeltaLog.remove;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.DeltaLog;
import io.tablewright.testing.ParquetSamples;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertsTest {
  @TempDir Path folder;

  @Test
  void namesWhatWentWrongAndTheCommitThatDidIt() throws IOException {
    DeltaLog orders =
        DeltaLog.create(folder.resolve("lake/orders"))
            .commit(add("a", 90), add("b", 9), add("c", 1));
    DeltaLog.create(folder.resolve("lake/steady")).commit(add("a", 5));
    Path going = ParquetSamples.write(folder.resolve("lake/going/part-0.parquet"), 3);
    Path breaking = ParquetSamples.write(folder.resolve("lake/breaking/part-0.parquet"), 3);
    Shell shell = Shell.in(folder);
    shell.at("2024-05-07T02:00Z").run("count", "lake", "--history", "history").ok();
    // The six days before, without six more runs.
    Shell.spark()
        .read()
        .format("delta")
        .load(folder + "/history")
        .where("kind = 'daily'")
        .selectExpr("*", "explode(sequence(1, 6)) AS back")
        .withColumn("stat_date", org.apache.spark.sql.functions.expr("stat_date - back"))
        .drop("back")
        .write()
        .format("delta")
        .mode("append")
        .save(folder + "/history");
    assertThat(shell.json("alerts", "history", "--days=7").ok().number("alerts")).isZero();

    orders
        .commit(operation("UPDATE"), remove("c", ""))
        .commit(operation("DELETE"), remove("a", ""))
        .commit(operation("WRITE"), add("d", 1));
    Files.delete(going);
    Files.writeString(breaking, "damaged, and long enough");
    shell
        .at("2024-05-08T02:00Z")
        .run("count", "lake", "--history", "history", "--report", "lake.html")
        .exits(3);
    Run run = shell.json("alerts", "history").exits(1);

    assertThat(
            run.columns(
                "table", "alert", "row_count", "previous", "expected", "version", "operation"))
        .containsExactly(
            folder + "/lake/breaking failed null null null null null",
            folder + "/lake/going vanished null 3 null null null",
            folder + "/lake/orders shrank 10 100 100 3 DELETE");
    assertThat(run.number("shrank")).isEqualTo(1);
    // Only Spark reads a table with column mapping.
    Shell.spark()
        .sql(
            "ALTER TABLE delta.`"
                + folder
                + "/history` SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name')");
    assertThat(shell.json("alerts", "history").exits(1).rows()).isEqualTo(run.rows());
    assertThat(Files.readString(folder.resolve("lake.html")))
        .containsSubsequence("3 findings", "failed", "vanished", "shrank", "(-90 rows)", "steady");
  }

  @Test
  void aShortHistoryShowsALossOfMostRowsAndSaysWhatItCannotJudge() throws IOException {
    DeltaLog orders =
        DeltaLog.create(folder.resolve("lake/orders")).commit(add("a", 51_998), add("b", 2));
    DeltaLog.create(folder.resolve("lake/steady")).commit(add("a", 5));
    Shell shell = Shell.in(folder);
    shell.at("2024-05-07T02:00Z").run("count", "lake", "--history=h", "--report=r.html").ok();
    assertThat(shell.json("alerts", "h").ok().number("not_judged")).isEqualTo(2);
    assertThat(folder.resolve("r.html")).content().contains("Not yet judged");

    orders.commit(operation("DELETE"), remove("a", ""));
    shell.at("2024-05-08T02:00Z").run("count", "lake", "--history=h").ok();

    assertThat(
            shell
                .json("alerts", "h")
                .exits(1)
                .columns("alert", "previous", "row_count", "operation"))
        .containsExactly("shrank 52000 2 DELETE");
  }
}
