package io.tablewright.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code --master} hands to spark-submit, which here is a script that records it. */
class MasterTest {
  private static final String CLUSTER_MODE = "--conf=spark.submit.deployMode=cluster";

  @TempDir Path folder;
  private SparkHome spark;
  private Shell shell;

  @BeforeEach
  void install() throws IOException {
    spark = new SparkHome(folder.resolve("spark"));
    spark.script(
        "spark-submit", "printf '%s\\n' \"$@\" >arguments; echo 'tablewright ended: OK' >&2");
    Files.createFile(
        Files.createDirectory(folder.resolve("spark/jars")).resolve("spark-core_2.13-4.1.2.jar"));
    Files.createFile(folder.resolve("tablewright-spark-4.1.jar"));
    shell =
        Shell.in(folder)
            .with("SPARK_HOME", "spark")
            .with("TABLEWRIGHT_JARS", ".")
            .with("KEY", "hunter2");
  }

  @Test
  void passesArgumentsAsTheyAreAndKeepsSecretsOffTheCommandLine() throws IOException {
    Files.writeString(
        folder.resolve("tablewright.yaml"),
        """
        spark:
          spark.master: yarn
          spark.driver.memory: 3g
          spark.hadoop.fs.s3a.secret.key: typed-in
          spark.hadoop.fs.s3a.access.key: "${env:KEY}"
        """);

    shell.run("sql", "SELECT '$HOME; \"x\"'").ok();

    List<String> arguments = Files.readAllLines(folder.resolve("arguments"));
    assertThat(arguments)
        .contains("spark.master=yarn", "spark.driver.memory=3g")
        .endsWith("sql", "SELECT '$HOME; \"x\"'");
    assertThat(arguments.toString())
        .contains("tablewright-spark-4.1.jar")
        .doesNotContain("hunter2", "typed-in");
  }

  @Test
  void sparksOwnFailureIsNoRefusal() throws IOException {
    spark.script("spark-submit", "echo 'Exception in thread \"main\": no such queue' >&2; exit 1");

    Run run = shell.json("count", "lake", "--master=yarn").exits(3);

    assertThat(run.json().get("status").asText()).isEqualTo("error");
    assertThat(run.err()).contains("no such queue");
  }

  @Test
  void clusterModeShipsTheConfigurationAndSaysWhenNoDriverHasAnswered() throws IOException {
    Files.writeString(
        folder.resolve("tablewright.yaml"),
        "spark: {spark.yarn.queue: etl, spark.hadoop.key: '${env:KEY}'}");
    Path state = folder.resolve("state");

    Run run = shell.run("count", "lake", "--master=yarn", CLUSTER_MODE, "--state", state.toUri());

    assertThat(run.exits(3).err()).contains("may still be running", state.toString());
    List<String> arguments = Files.readAllLines(folder.resolve("arguments"));
    assertThat(arguments)
        .contains("spark.yarn.queue=etl")
        .containsSequence("--deploy-mode", "cluster");
    String config = arguments.get(arguments.indexOf("count") + 1).replace("--config=file:", "");
    assertThat(Path.of(config))
        .startsWith(state)
        .hasSameTextualContentAs(folder.resolve("tablewright.yaml"));
    assertThat(arguments.toString()).doesNotContain("hunter2");
  }

  @Test
  void aPlanAndTheListOfPluginsNeedNoCluster() {
    Shell bare = Shell.in(folder);

    assertThat(bare.run("plugins", "--master=yarn").ok().out()).contains("convert");
    assertThat(
            bare.run("run", Shell.EXAMPLES.resolve("nightly.yaml"), "--dry-run", "--master=yarn")
                .ok()
                .out())
        .contains("census");
  }

  @Test
  void refusesWhatItCannotLaunch() {
    assertThat(Shell.in(folder).run("count", "lake", "--master=yarn").exits(2).err())
        .contains("SPARK_HOME");
    assertThat(
            shell
                .with("TABLEWRIGHT_JARS", "spark")
                .run("count", "lake", "--master=yarn")
                .exits(2)
                .err())
        .contains("has no tablewright-spark-4.1.jar");
    assertThat(shell.run("count", "lake", "--master=yarn", CLUSTER_MODE).exits(2).err())
        .contains("Add --state");
    assertThat(
            shell
                .run("run", "p.yaml", "--master=yarn", CLUSTER_MODE, "--state", folder.toUri())
                .exits(2)
                .err())
        .contains("p.yaml: in cluster mode, the driver cannot see this disk");
    assertThat(
            shell
                .run(
                    "count",
                    "lake",
                    "--master=yarn",
                    "--conf=spark.driver.extraJavaOptions=-Dk=${env:KEY}")
                .exits(2)
                .err())
        .contains("holds a secret");
    assertThat(folder.resolve("arguments")).doesNotExist();
  }
}
