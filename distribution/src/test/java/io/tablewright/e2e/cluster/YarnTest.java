package io.tablewright.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Cluster mode on a real resource manager and node manager, which try an application twice. */
@OnCluster
class YarnTest {
  @TempDir static Path folder;
  private static Hdfs hdfs;
  private static MiniYARNCluster yarn;
  private static SparkHome spark;

  @BeforeAll
  static void start() throws Exception {
    hdfs = new Hdfs(folder.resolve("hdfs"));
    YarnConfiguration settings = new YarnConfiguration();
    settings.set("fs.defaultFS", hdfs.uri(""));
    settings.set("yarn.resourcemanager.bind-host", "127.0.0.1");
    settings.set("yarn.nodemanager.bind-host", "127.0.0.1");
    settings.set("yarn.nodemanager.disk-health-checker.enable", "false");
    settings.set("yarn.minicluster.yarn.nodemanager.resource.memory-mb", "8192");
    settings.set("yarn.scheduler.capacity.root.queues", "default");
    settings.set("yarn.scheduler.capacity.root.default.capacity", "100");
    yarn = new MiniYARNCluster("yarn", 1, 1, 1);
    yarn.init(settings);
    yarn.start();
    Path home = folder.resolve("spark");
    spark =
        SparkHome.install(
            home,
            SparkHome.QUICK,
            Map.of(
                "spark.master", "yarn",
                "spark.submit.deployMode", "cluster",
                "spark.executor.instances", "1",
                "spark.yarn.jars", "local:" + home + "/jars/*",
                "spark.yarn.appMasterEnv.SPARK_LOCAL_IP", "127.0.0.1",
                "spark.yarn.appMasterEnv.JAVA_HOME", System.getProperty("java.home"),
                "spark.executorEnv.JAVA_HOME", System.getProperty("java.home")));
    try (OutputStream site = Files.newOutputStream(home.resolve("conf/yarn-site.xml"))) {
      yarn.getConfig().writeXml(site);
    }
  }

  @AfterAll
  static void stop() {
    yarn.stop();
    hdfs.close();
  }

  @Test
  void secondAttemptCarriesAPipelineOnAndAppendsNothingTwice() throws Exception {
    hdfs.put(Orders.write(folder.resolve("o.csv"), 100, 1), "in/first.csv");
    hdfs.put(folder.resolve("o.csv"), "in/second.csv");
    Files.writeString(
        folder.resolve("load.yaml"),
        """
        steps:
          - {id: first, task: convert, with: {files: [/in/first.csv], to: /lake/t, mode: append}}
          - {id: second, needs: [first], task: convert, with: {files: [/in/second.csv], to: /lake/t, mode: append}}
        """);
    AtomicBoolean killed = new AtomicBoolean();
    hdfs.watch(
        (operation, path) -> {
          if (path.equals("/in/second.csv") && !killed.getAndSet(true)) {
            ProcessHandle.current()
                .descendants()
                .filter(
                    process ->
                        process.info().commandLine().orElse("").contains("yarn.ApplicationMaster"))
                .forEach(ProcessHandle::destroyForcibly);
          }
        });

    spark
        .submit(
            folder,
            List.of("--name", "killed", "--files", "load.yaml"),
            "run",
            "load.yaml",
            "--state",
            hdfs.uri("state"))
        .ok();

    assertThat(application("killed").getAppAttempts()).hasSize(2);
    assertThat(application("killed").getFinalApplicationStatus()).hasToString("SUCCEEDED");
    assertThat(Shell.spark().read().parquet(hdfs.uri("lake/t")).count()).isEqualTo(200);
  }

  @Test
  @Tag("once")
  void masterBringsBackTheResultOfAFailedApplicationWhichIsNotRepeated() throws Exception {
    Run run =
        new Shell(folder, spark.environment(), Clock.systemUTC())
            .json(
                "count",
                "file:" + Shell.EXAMPLES.resolve("lake"),
                "--master=yarn",
                "--conf=spark.submit.deployMode=cluster",
                "--conf=spark.app.name=local",
                "--conf=spark.hadoop.fs.defaultFS=" + hdfs.uri(""),
                "--output=" + hdfs.uri("result.json"));

    assertThat(run.exits(2).json().get("message").asText()).contains("executors cannot see");
    assertThat(hdfs.read("result.json")).isEqualTo(run.out());
    assertThat(run.err()).containsSubsequence("executors cannot see", "is not repeated");
    RMApp application = application("local");
    assertThat(application.getFinalApplicationStatus()).hasToString("FAILED");
    assertThat(application.getDiagnostics()).contains("Exit status 2", "is not repeated");
  }

  private static RMApp application(String name) {
    return yarn.getResourceManager().getRMContext().getRMApps().values().stream()
        .filter(application -> application.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
