package io.tablewright.core.launcher;

import io.tablewright.api.TablewrightException;
import io.tablewright.core.host.Host;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The Spark that {@code SPARK_HOME} names, and the jars of this machine that go with it. */
final class SparkInstallation {
  private final Host host;
  private final Path home;
  private final Path jar;

  /** Takes what asked for a cluster, for the message if there is no Spark. */
  SparkInstallation(Host host, String asker) throws IOException {
    this.host = host;
    this.home =
        folder("SPARK_HOME")
            .filter(folder -> Files.isRegularFile(folder.resolve("bin/spark-submit")))
            .orElseThrow(
                () ->
                    TablewrightException.invalid(
                        asker,
                        "SPARK_HOME does not name a folder with bin/spark-submit",
                        "Set it to the Spark that the cluster runs, or use local[*]"));
    this.jar = jarFor(home);
  }

  Path home() {
    return home;
  }

  /** Tablewright's, for this version of Spark. */
  Path jar() {
    return jar;
  }

  List<Path> plugins() throws IOException {
    return find(folder("TABLEWRIGHT_PLUGINS"), "*.jar");
  }

  private Path jarFor(Path sparkHome) throws IOException {
    String line =
        find(Optional.of(sparkHome.resolve("jars")), "spark-core_*.jar").stream()
            .map(
                core ->
                    core.getFileName().toString().replaceFirst(".*?_[\\d.]+-(\\d+\\.\\d+).*", "$1"))
            .findFirst()
            .orElse("(unknown)");
    String name = "tablewright-spark-" + line + ".jar";
    return folder("TABLEWRIGHT_JARS")
        .map(folder -> folder.resolve(name))
        .filter(Files::isRegularFile)
        .orElseThrow(
            () ->
                TablewrightException.invalid(
                    sparkHome,
                    "it is Spark " + line + ", and TABLEWRIGHT_JARS has no " + name,
                    "Use Spark 3.5, or for 4.1 build the jar: ./mvnw -Pspark-4.1 -DskipTests package"));
  }

  private Optional<Path> folder(String variable) {
    return Optional.ofNullable(host.environment().get(variable))
        .filter(name -> !name.isEmpty())
        .map(host.workingFolder()::resolve)
        .filter(Files::isDirectory);
  }

  private static List<Path> find(Optional<Path> folder, String glob) throws IOException {
    List<Path> found = new ArrayList<>();
    if (folder.filter(Files::isDirectory).isPresent()) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder.get(), glob)) {
        entries.forEach(found::add);
      }
    }
    return found;
  }
}
