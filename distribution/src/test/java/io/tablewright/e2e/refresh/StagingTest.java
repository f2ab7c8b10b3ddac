package io.tablewright.e2e.refresh;

import static io.tablewright.testing.Lake.people;
import static io.tablewright.testing.Lake.sql;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.FaultInjection;
import io.tablewright.testing.Lake;
import io.tablewright.testing.RefreshedTable;
import io.tablewright.testing.RefreshedTable.Kind;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From each kind of source into the staged files. */
@Tag("once")
class StagingTest {
  @TempDir Path folder;

  @AfterEach
  void heal() {
    FaultInjection.hook = FaultInjection.NONE;
  }

  @Test
  void aWorkbookIsASourceLikeItsExport() {
    Lake lake = new Lake(folder);
    Path schema = Shell.EXAMPLES.resolve("emp.json");
    Path workbook = Shell.EXAMPLES.resolve("emp.xlsx");
    lake.run("convert", workbook, "--schema", schema, "--to=expected").ok();
    lake.run("convert", Shell.EXAMPLES.resolve("refresh/emp.csv"), "--schema", schema, "--to=t")
        .ok();
    lake.run("diff", "t", "expected").exits(1);

    lake.run("refresh", "t", "--from", workbook, "--key=emp_id").ok();

    lake.run("diff", "t", "expected").ok();
  }

  @Test
  void manySmallFilesBecomeAFewInTheSourcesOrder() {
    Lake lake = new Lake(folder);
    lake.parquet("t", people(1, "old"));
    Shell.spark()
        .range(0, 200, 1, 200)
        .selectExpr("int(id) AS id", "'new' AS name")
        .write()
        .parquet(folder + "/s");

    lake.run("refresh", "t", "--from=s", "--conf=spark.master=local[2]").ok();

    File[] files = folder.resolve("t").toFile().listFiles();
    assertThat(files).hasSizeBetween(2, 8);
    assertThat(Stream.of(files).sorted())
        .flatMap(file -> Shell.spark().read().parquet(file.getPath()).collectAsList())
        .map(row -> row.getInt(0))
        .containsExactlyElementsOf(IntStream.range(0, 200).boxed().toList());
  }

  /** Batches are written here, and the others by Spark. */
  @ParameterizedTest
  @CsvSource({"PARQUET, csv", "DELTA, parquet", "HIVE, csv", "PARQUET, view"})
  void filesThatGiveOtherValuesBackAreNeverShown(Kind kind, String source) throws IOException {
    RefreshedTable subject = new RefreshedTable(kind, folder);
    Lake lake = subject.lake;
    lake.parquet("source", people(2, "new"));
    lake.parquet("other", people(2, "now"));
    Path other = folder.resolve("other").toFile().listFiles()[0].toPath();
    sql(
        "CREATE DATABASE IF NOT EXISTS refresh_staging",
        "CREATE OR REPLACE VIEW refresh_staging.v AS SELECT * FROM parquet.`"
            + folder
            + "/source`");
    FaultInjection.hook =
        (name, changes, operation) -> {
          Object result = operation.call();
          if (name.matches("rename .* faulty:\\S*/staged/t/part-\\S*")) {
            Path staged = Path.of(name.substring(name.lastIndexOf(':') + 1));
            Files.copy(other, staged, StandardCopyOption.REPLACE_EXISTING);
          }
          return result;
        };
    String from =
        Map.of("csv", lake.file(people(2, "new")), "view", "hive:refresh_staging.v")
            .getOrDefault(source, "source");

    Run run = lake.run("refresh", subject.table, "--from", from, "--grace=0");

    heal();
    sql("DROP VIEW refresh_staging.v");
    assertThat(run.exits(3).err()).contains("do not give back the rows");
    assertThat(subject.recover(source)).isFalse();
  }
}
