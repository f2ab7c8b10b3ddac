package io.tablewright.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.e2e.cluster.SparkHome;
import io.tablewright.testing.Manual;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the plugin guide to the letter, as an author who has only the release and Maven. */
@Tag("ci")
class PluginGuideTest {
  static final String GUIDE = "docs/plugins.md";
  private static final String JAR = "my-plugin-1.jar";

  @TempDir static Path home;
  private static Run guide;

  @BeforeAll
  static void followTheGuide() throws Exception {
    Path repository = home.resolve(".m2/repository");
    Path usual = Path.of(System.getProperty("localRepository"));
    linkAllBut("io", usual, repository);
    linkAllBut("tablewright", usual.resolve("io"), repository.resolve("io"));
    ProcessBuilder author = Release.process(List.of(), home, Manual.script(GUIDE));
    author.environment().merge("PATH", System.getenv("PATH"), (own, more) -> own + ":" + more);
    author.environment().put("XDG_CACHE_HOME", author.environment().get("HOME") + "/.cache");
    author.environment().put("HOME", home.toString());
    author.environment().put("MAVEN_OPTS", "-Dmaven.repo.local=" + repository);
    author.environment().put("TABLEWRIGHT_HOME", Release.home().toString());
    guide = Shell.finish(author.start()).ok();
  }

  /**
   * Spark need not be downloaded again, and Tablewright neither comes from there nor goes there.
   */
  private static void linkAllBut(String name, Path from, Path to) throws IOException {
    Files.createDirectories(to);
    try (Stream<Path> entries = Files.list(from)) {
      for (Path entry : entries.filter(each -> !each.endsWith(name)).toList()) {
        Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
      }
    }
  }

  @AfterAll
  static void uninstall() throws Exception {
    Files.deleteIfExists(Release.home().resolve("plugins/" + JAR));
  }

  @Test
  void aConnectorOfUnderAHundredLinesPassesItsContracts() throws IOException {
    Path sources = home.resolve("my-plugin/src/main/java/io/tablewright/example");
    String connector =
        Files.readString(sources.resolve("PropertiesConnector.java"))
            + Files.readString(sources.resolve("PropertiesTable.java"));

    assertThat(connector.lines()).hasSizeLessThan(100);
    assertThat(guide.out()).contains("Tests run: 10, Failures: 0, Errors: 0, Skipped: 0");
  }

  @Test
  void itsTablesAreCountedComparedAndExported() {
    assertThat(guide.out())
        .containsPattern("a\\.properties +2")
        .containsPattern("b\\.properties +3")
        .contains("added: 1, removed: 0, changed: 1, unchanged: 1", "nulls: 0");
    assertHasTheRowsOfB("out/b");
  }

  @Test
  void alsoUnderSparkSubmitWithAnExecutorOfItsOwn() throws Exception {
    Files.writeString(
        home.resolve("all.yaml"),
        """
        name: all
        steps:
          - {id: count, task: count, with: {tables: ["properties:*.properties"]}}
          - {id: export, needs: [count], task: convert, with: {files: ["properties:b.properties"], to: there}}
          - {id: diff, needs: [export], task: diff, with: {left: "properties:a.properties", right: there, key: key}}
        """);
    List<Object> options =
        List.of(
            "--master",
            "local-cluster[1,1,1024]",
            "--conf",
            "spark.tablewright.sharedFolders=" + home,
            "--jars",
            home.resolve("my-plugin/target/" + JAR));

    Run run =
        SparkHome.install(home.resolve("spark"))
            .submit(home, options, "run", "all.yaml", "--state", home + "/state", "--format=json");

    assertThat(run.exits(1).columns("step", "status"))
        .containsExactly("count ok", "export ok", "diff refused");
    assertThat(run.out()).contains("1 row added; 1 row changed");
    assertHasTheRowsOfB("there");
  }

  private static void assertHasTheRowsOfB(String folder) {
    assertThat(Shell.spark().read().parquet(home + "/" + folder).collectAsList())
        .map(Object::toString)
        .containsExactlyInAnyOrder("[x,1]", "[y,3]", "[z,4]");
  }
}
