package io.tablewright.release;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drops in jars that cannot be used. */
@Tag("ci")
class PluginFolderTest {
  private static final String SERVICE = "META-INF/services/io.tablewright.api.Plugin";

  @TempDir Path scratch;
  private Path folder;
  private Path plugins;

  @BeforeEach
  void makePluginsFolder() throws Exception {
    folder = Release.workingFolder();
    plugins = Files.createDirectory(folder.resolve("my plugins"));
  }

  private Run tablewright(String arguments) throws Exception {
    return Release.bash(
        folder, "TABLEWRIGHT_PLUGINS='my plugins' tablewright " + arguments + " --format json");
  }

  @Test
  void aDuplicateNameNamesBothJars() throws Exception {
    Path built = Shell.ROOT.resolve("plugins/example/target");
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(built, "*.jar")) {
      Files.copy(jars.iterator().next(), plugins.resolve("example.jar"));
    }
    buildPlugin(
        "rival.jar",
        "public int apiVersion() { return API_VERSION; }"
            + " public java.util.List<io.tablewright.api.task.TaskFactory> tasks() { return java.util.List.of(new Rival()); }"
            + " static class Rival implements io.tablewright.api.task.TaskFactory { public String name() { return \"nulls\"; }"
            + " public String summary() { return \"\"; }"
            + " public io.tablewright.api.task.Task create(io.tablewright.api.option.Options options) { return null; } }");

    assertThat(tablewright("plugins").exits(2).err())
        .contains("task nulls", "example.jar", "rival.jar");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "public int apiVersion() { return 99; } | API version 99",
        "public int apiVersion() { return 1; } static { Integer.parseInt(\"x\"); } | cannot be loaded"
      })
  void aPluginThatCannotBeUsedIsNamed(String members, String cause) throws Exception {
    buildPlugin("odd.jar", members);

    assertThat(tablewright("plugins").exits(2).err()).contains("my plugins/odd.jar: ", cause);
  }

  @Test
  void aDamagedJarIsNamed() throws Exception {
    Files.writeString(plugins.resolve("half.jar"), "PK and no more");

    assertThat(tablewright("plugins").exits(2).err())
        .contains("my plugins/half.jar: it cannot be read as a jar");
  }

  private void buildPlugin(String jar, String members) throws Exception {
    String source = "public class Odd implements io.tablewright.api.Plugin { " + members + " }";
    Path odd = Files.writeString(scratch.resolve("Odd.java"), source);
    Path classes = scratch.resolve(jar + ".classes");
    Files.createDirectories(classes.resolve(SERVICE).getParent());
    Files.writeString(classes.resolve(SERVICE), "Odd");
    String classPath;
    try (Stream<Path> jars = Files.list(Release.home().resolve("lib"))) {
      classPath =
          jars.filter(
                  file ->
                      file.getFileName()
                          .toString()
                          .matches(
                              "(tablewright-api|spark-|scala-|hadoop-|jspecify|json4s|slf4j).*jar"))
              .map(Path::toString)
              .collect(joining(":"));
    }
    tool("javac", "-proc:none", "-cp", classPath, "-d", classes.toString(), odd.toString());
    tool("jar", "cf", plugins.resolve(jar).toString(), "-C", classes.toString(), ".");
  }

  private static void tool(String name, String... arguments) {
    StringWriter said = new StringWriter();
    PrintWriter out = new PrintWriter(said);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(out, out, arguments))
        .as("%s", said)
        .isZero();
  }
}
