package io.tablewright.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.Status;
import io.tablewright.core.Tablewright;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"--help", "--version", "plugins", "count --help", "count lake"})
  void startsNoSparkAndLeavesNoState(String command) throws Exception {
    org.apache.commons.io.FileUtils.copyDirectory(
        Shell.EXAMPLES.resolve("lake").toFile(), folder.resolve("lake").toFile());
    Process process =
        Shell.in(folder)
            .process(List.of("-Xlog:class+load:file=classes.txt"), (Object[]) command.split(" "))
            .start();

    Run run = Shell.finish(process).ok();

    assertThat(run.out()).isNotBlank();
    assertThat(run.err()).isEmpty();
    List<String> loaded = Files.readAllLines(folder.resolve("classes.txt"));
    assertThat(loaded).anyMatch(line -> line.contains("io.tablewright.core.cli.Cli "));
    assertThat(loaded).noneMatch(line -> line.contains("org.apache.spark.SparkContext "));
    assertThat(folder.resolve(".tablewright")).doesNotExist();
  }

  @Test
  void reportsEveryFaultOfACallAtOnceAndInTheFormatAskedFor() {
    Run run =
        Shell.in(folder)
            .json("count", "--verions=all", "--versions", "some", "--time-zone", "Mars")
            .exits(2);

    assertThat(run.err())
        .contains(
            "4 faults",
            "--verions is not known. The nearest is --versions.",
            "TABLES... is required",
            "--versions 'some': expected one of all, latest.",
            "--time-zone 'Mars'");
    assertThat(run.json().get("status").asText()).isEqualTo("error");
    assertThat(run.rows()).isEmpty();
    assertThat(Shell.in(folder).run("cuont").exits(2).err()).contains("The nearest is count");
  }

  @Test
  void reportsEveryFaultOfTheConfigurationWithItsLine() throws IOException {
    Files.writeString(
        folder.resolve("tablewright.yaml"),
        """
        connections:
          hive: {metastore-url: x}
          lake: {type: delat}
        spark: {a: "${env:UNSET}"}
        timezone: UTC
        """);

    assertThat(Shell.in(folder).run("count", ".").exits(2).err())
        .contains(
            "line 2: metastore-url is not known. The nearest is metastore-uri.",
            "line 3: lake needs the type of a connector. The nearest is delta.",
            "line 4: ${env:UNSET}: the variable is not set",
            "line 5: timezone is not known. The nearest is time-zone.");
  }

  @Test
  void readsAConfigurationByItsUriAndKeepsTheLibrariesQuiet() throws Exception {
    Path config = Files.writeString(folder.resolve("c.yaml"), "connections: {lake: {type: delta}}");

    Run run =
        Shell.in(folder)
            .fork(
                "count",
                "lake:" + Shell.EXAMPLES.resolve("lake/sales/orders"),
                "--config",
                config.toUri(),
                "--format=json");

    assertThat(run.ok().columns("connection")).containsOnly("lake");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void javaCallersGetConnectionsAndFurtherTables() throws IOException {
    Path config = Files.writeString(folder.resolve("c.yaml"), "connections: {lake: {type: files}}");
    Path left = Files.writeString(folder.resolve("l.csv"), "id,v\n1,a\n");
    Path right = Files.writeString(folder.resolve("r.csv"), "id,v\n1,a\n2,b\n");

    Tablewright.Run run =
        Tablewright.on(Shell.spark())
            .withConfig(config.toString())
            .run("diff", Map.of("left", "lake:" + left, "right", right, "key", "id"));

    assertThat(run.status()).isEqualTo(Status.REFUSED);
    assertThat(run.extras().values())
        .anyMatch(rows -> rows.collectAsList().toString().contains("2,b"));
  }

  @Test
  void aSecretReachesNeitherOutputNorLog() throws Exception {
    Files.writeString(folder.resolve("key.txt"), "hunter2-from-file\n");
    Files.writeString(
        folder.resolve("tablewright.yaml"),
        "spark: {spark.a: '${env:KEY}', spark.b: 'x${file:key.txt}'}");
    Shell shell = Shell.in(folder).with("KEY", "hunter2-from-env");

    Run settings = shell.fork("sql", "SET", "--verbose").ok();
    Run failure = shell.json("sql", "SELECT raise_error('hunter2-from-env, hunter2-from-file')");

    assertThat(settings.out()).contains("spark.a", "spark.b");
    assertThat(settings.err()).contains("Running Spark version");
    assertThat(failure.err()).contains("***, ***");
    assertThat(settings.toString() + failure).doesNotContain("hunter2");
  }
}
