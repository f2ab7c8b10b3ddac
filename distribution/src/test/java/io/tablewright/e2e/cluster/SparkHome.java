package io.tablewright.e2e.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A real distribution of Spark with Delta and Iceberg, and nothing of Tablewright's. */
public record SparkHome(Path folder) {
  static final String LINE = System.getProperty("tablewright.spark", "3.5");
  static final Path JARS = Shell.ROOT.resolve("spark-submit/target");

  /** A run of chosen tests builds it only with {@code -Pcluster}. */
  public static final Path JAR = JARS.resolve("tablewright-spark-" + LINE + ".jar");

  private static final Path JVM_OPTIONS = Shell.ROOT.resolve("distribution/src/main/jvm.options");

  /** Tests want JVMs that start fast, and benchmarks ones that compile well. */
  static final String QUICK = "-XX:TieredStopAtLevel=1";

  public static SparkHome install(Path folder) throws IOException {
    return install(folder, QUICK, Map.of());
  }

  static SparkHome install(Path folder, String jvmOption, Map<String, String> defaults)
      throws IOException {
    SparkHome home = new SparkHome(folder);
    List<Path> provided =
        Stream.of(Files.readString(JARS.resolve("spark-" + LINE + ".classpath")).split(":"))
            .map(Path::of)
            .toList();
    home.linkToDistribution(provided);
    Files.createFile(folder.resolve("RELEASE"));
    Files.writeString(
        Files.createDirectories(folder.resolve("conf")).resolve("spark-defaults.conf"),
        """
        spark.sql.extensions io.delta.sql.DeltaSparkSessionExtension
        spark.sql.catalog.spark_catalog org.apache.spark.sql.delta.catalog.DeltaCatalog
        spark.sql.shuffle.partitions 4
        spark.ui.enabled false
        spark.eventLog.compress false
        spark.eventLog.rolling.enabled false
        spark.master.rest.enabled false
        spark.driver.host 127.0.0.1
        spark.driver.bindAddress 127.0.0.1
        spark.driver.extraJavaOptions @%s %s
        spark.executor.extraJavaOptions -XX:+UseParallelGC %2$s
        """
                .formatted(JVM_OPTIONS, jvmOption)
            + defaults.entrySet().stream()
                .map(setting -> setting.getKey() + " " + setting.getValue() + "\n")
                .collect(joining()));
    return home;
  }

  private void linkToDistribution(List<Path> provided) throws IOException {
    String all = System.getenv("TABLEWRIGHT_SPARK_DISTRIBUTIONS");
    assertThat(all).as("what .ci/services/spark.sh exports").isNotNull();
    String distribution = all + "/" + LINE;
    link(List.of(Path.of(distribution, "bin"), Path.of(distribution, "python")), folder);
    try (Stream<Path> own = Files.list(Path.of(distribution, "jars"))) {
      Stream<Path> formats =
          provided.stream()
              .filter(
                  jar ->
                      jar.toString()
                          .matches(".*/(io/delta|io/unitycatalog|org/apache/iceberg)/.*"));
      link(Stream.concat(own, formats).toList(), folder.resolve("jars"));
    }
  }

  private static void link(List<Path> targets, Path folder) throws IOException {
    Files.createDirectories(folder);
    for (Path target : targets) {
      Files.createSymbolicLink(folder.resolve(target.getFileName()), target);
    }
  }

  void script(String name, String body) throws IOException {
    Path script = Files.createDirectories(folder.resolve("bin")).resolve(name);
    Files.writeString(script, "#!/bin/sh\n" + body);
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
  }

  /** What Spark's scripts and {@code --master} need. */
  public Map<String, String> environment() {
    return Map.of(
        "JAVA_HOME", System.getProperty("java.home"),
        "SPARK_HOME", folder.toString(),
        "SPARK_LAUNCHER_OPTS", QUICK,
        "SPARK_LOCAL_IP", "127.0.0.1",
        "SPARK_SCALA_VERSION", LINE.equals("3.5") ? "2.12" : "2.13",
        "HADOOP_CONF_DIR", folder.resolve("conf").toString(),
        "TABLEWRIGHT_JARS", JARS.toString());
  }

  /** Runs the jar under spark-submit, with Spark's options and then Tablewright's. */
  public Run submit(Path workingFolder, List<?> options, Object... args)
      throws IOException, InterruptedException {
    Stream<?> words = Stream.of(options, List.of(JAR), List.of(args)).flatMap(List::stream);
    return Shell.finish(command("spark-submit", words).directory(workingFolder.toFile()).start());
  }

  public ProcessBuilder command(String script, Stream<?> args) {
    ProcessBuilder process =
        new ProcessBuilder(
            Stream.concat(Stream.of(folder.resolve("bin").resolve(script)), args)
                .map(String::valueOf)
                .toList());
    process.environment().putAll(environment());
    return process;
  }
}
