package io.tablewright.e2e.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.engine.Storage;
import io.tablewright.core.config.Config;
import io.tablewright.core.platform.Platform;
import io.tablewright.core.platform.PlatformSetup;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.secret.Secrets;
import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Races on an S3 server, where neither a rename nor a create excludes another. */
@Tag("ci")
@Timeout(300)
class S3Test {
  private static final int RIVALS = 6;

  @TempDir static Path folder;
  private static Servers servers;
  private static URLClassLoader connector;
  private static Map<String, String> settings;

  @BeforeAll
  static void start() throws Exception {
    String jars = System.getenv("TABLEWRIGHT_S3_JARS");
    assertThat(jars).as("TABLEWRIGHT_S3_JARS, from .ci/services/s3.sh").isNotNull();
    connector =
        new URLClassLoader(
            new URL[] {
              Path.of(jars, "hadoop-aws.jar").toUri().toURL(),
              Path.of(jars, "aws-java-sdk-bundle.jar").toUri().toURL()
            });
    servers = new Servers();
    settings =
        Map.of(
            "spark.hadoop.fs.s3a.endpoint", servers.s3(folder, Path.of(jars, "s3proxy.jar")),
            "spark.hadoop.fs.s3a.endpoint.region", "us-east-1",
            "spark.hadoop.fs.s3a.path.style.access", "true",
            "spark.hadoop.fs.s3a.access.key", "test",
            "spark.hadoop.fs.s3a.secret.key", "test",
            "spark.hadoop.fs.s3a.aws.credentials.provider",
                "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider");
    Shell.spark();
  }

  @AfterAll
  static void stop() {
    servers.close();
  }

  /** Starts all at one moment, on threads that see the connector. */
  private static <T> List<T> race(int rivals, IntFunction<Callable<T>> work) throws Exception {
    CyclicBarrier line = new CyclicBarrier(rivals);
    List<FutureTask<T>> runs = new ArrayList<>();
    for (int i = 0; i < rivals; i++) {
      Callable<T> rival = work.apply(i);
      FutureTask<T> run =
          new FutureTask<>(
              () -> {
                line.await();
                return rival.call();
              });
      Thread thread = new Thread(run);
      thread.setContextClassLoader(connector);
      thread.start();
      runs.add(run);
    }
    List<T> results = new ArrayList<>();
    for (FutureTask<T> run : runs) {
      results.add(run.get());
    }
    return results;
  }

  private static Callable<Run> command(Object... args) {
    Object[] conf = settings.entrySet().stream().map(setting -> "--conf=" + setting).toArray();
    return () -> new Lake(folder).run(Lake.with(conf, args));
  }

  private static Run run(Object... args) throws Exception {
    return race(1, any -> command(args)).get(0);
  }

  @Test
  void ofThoseWhoMakeOneFileOneSucceeds() throws Exception {
    PlatformSetup setup =
        PlatformSetup.builder()
            .plugins(Plugins.discover())
            .secrets(new Secrets(Map.of(), folder))
            .config(Config.EMPTY.withSpark(settings))
            .workingFolder(folder)
            .build();
    Storage storage = race(1, any -> () -> Platform.start(setup).engine().storage()).get(0);
    for (int round = 0; round < 3; round++) {
      var file = storage.path("s3a://lake/race-" + round + "/lease.json");
      List<Boolean> made =
          race(RIVALS, i -> () -> storage.create(file, file.suffix("." + i), out -> out.write(i)));

      assertThat(made).containsOnlyOnce(true);
      try (InputStream in = storage.fileSystem(file).open(file)) {
        assertThat(in.read()).isEqualTo(made.indexOf(true));
      }
      assertThat(storage.list(file.getParent())).hasSize(1);
    }
  }

  @Test
  void firstAppendsThatRaceAllArriveOnce() throws Exception {
    Lake lake = new Lake(folder);
    race(
            3,
            i ->
                command(
                    "convert",
                    lake.file("id,name\n" + i + ",a\n" + (i + 3) + ",b\n"),
                    "--to=s3a://lake/t",
                    "--mode=append",
                    "--partition-by=name"))
        .forEach(Run::ok);

    run("convert", "s3a://lake/t", "--to=copy").ok();
    assertThat(Lake.sql("SELECT id FROM parquet.`" + folder + "/copy`"))
        .containsExactly("0", "1", "2", "3", "4", "5");
  }

  @Test
  void ofThoseWhoCarryOnOneRunOneMakesItsAppend() throws Exception {
    Lake lake = new Lake(folder);
    lake.parquet("log", "id,name\n1,a\n");
    String pipeline =
        lake.write(
            "p.yaml",
            "steps:\n- {id: add, task: convert, with: {files: '%s', to: log, mode: append}}\n"
                .formatted(lake.file("id,name\n2,b\n")));

    List<Run> runs =
        race(3, any -> command("run", pipeline, "--run-id=night", "--state=s3a://lake/state"));

    assertThat(runs).anyMatch(run -> run.exit() == 0);
    assertThat(Lake.sql("SELECT id FROM parquet.`" + folder + "/log`")).containsExactly("1", "2");
  }
}
