package io.tablewright.e2e.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pipelines of the real tasks. */
class NightlyTest {
  @TempDir Path folder;

  @Test
  void theExampleRunsTwiceAndABadExportLeavesItsTableAlone() throws Exception {
    Shell shell = Shell.in(folder);
    Path nightly = Shell.EXAMPLES.resolve("nightly.yaml");
    assertThat(shell.json("run", nightly).ok().number("succeeded")).isEqualTo(4);
    assertThat(shell.json("run", nightly).ok().number("succeeded")).isEqualTo(4);

    writeBadExports();
    assertThat(
            shell
                .json("run", nightly, "--param=exports=exports")
                .exits(1)
                .columns("step", "status"))
        .containsExactly(
            "load.emp.exchange refused",
            "load.dept.exchange ok",
            "contract skipped",
            "census skipped");
    shell.run("diff", "out/lake/hr/dept", "exports/dept.csv").ok();
    shell.run("diff", "out/lake/hr/emp", Shell.EXAMPLES.resolve("emp.csv")).ok();
  }

  @Test
  void aBadFirstExportMakesNoTableAndOnceMendedIsResumed() throws Exception {
    Shell shell = Shell.in(folder);
    Path nightly = Shell.EXAMPLES.resolve("nightly.yaml");
    writeBadExports();
    shell.json("run", nightly, "--param=exports=exports").exits(1);
    assertThat(folder.resolve("out/lake/hr/emp")).doesNotExist();

    Files.writeString(
        folder.resolve("exports/emp.csv"), Files.readString(Shell.EXAMPLES.resolve("emp.csv")));
    assertThat(shell.json("run", nightly, "--resume").ok().columns("attempts"))
        .containsExactly("1", "0", "1", "1");
    shell.run("diff", "out/lake/hr/emp", "exports/emp.csv").ok();
  }

  private void writeBadExports() throws Exception {
    Path exports = Files.createDirectory(folder.resolve("exports"));
    for (String file : List.of("emp.csv", "emp.json", "dept.csv", "dept.json")) {
      String text = Files.readString(Shell.EXAMPLES.resolve(file));
      Files.writeString(
          exports.resolve(file), text.replace("84.789", "-84.789").replace("1250000", "1"));
    }
  }

  @Test
  void theRunsDateIsTheDateOfItsCounts() throws Exception {
    Workbench bench = Workbench.in(folder).write("t.csv", "id\n1\n");
    bench.write("p.yaml", "steps: [{id: a, task: count, with: {tables: t.csv, history: h}}]");
    bench.go("--date=2024-02-29").ok();
    assertThat(
            bench
                .json("sql", "SELECT stat_date FROM delta.`" + folder + "/h`")
                .columns("stat_date"))
        .containsExactly("2024-02-29");
  }

  /** Without its last record, a step is as a kill right after its commit leaves it. */
  @ParameterizedTest
  @CsvSource({"delta:t, 0, ok", "parquet:t, 3, unknown"})
  void anAppendThatWasKilledAfterItsCommitIsNotMadeAgain(String table, int exit, String status)
      throws Exception {
    Workbench bench = Workbench.in(folder);
    bench.run("sql", "SELECT 1 AS n", "--to", table).ok();
    bench.write(
        "p.yaml",
        "steps: [{id: a, task: sql, with: {statements: SELECT 2 AS n, to: '%s', mode: append}}]"
            .formatted(table));
    bench.go("--run-id=r").ok();
    try (Stream<Path> records = Files.list(bench.path(".tablewright/runs/p/r"))) {
      Files.delete(
          records.filter(file -> file.toString().endsWith(".json")).max(Path::compareTo).get());
    }
    assertThat(bench.go("--resume").exits(exit).columns("status")).containsExactly(status);
    assertThat(bench.json("count", table, "--versions=latest").columns("row_count"))
        .containsExactly("2");
    bench.go("--rerun=a").ok();
    assertThat(bench.json("count", table, "--versions=latest").columns("row_count"))
        .containsExactly("3");
  }
}
