package io.tablewright.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Manual;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the shell blocks of each page, in order, with the release. */
@Tag("ci")
class ManualTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)");

  @ParameterizedTest
  @MethodSource("io.tablewright.testing.Manual#pages")
  void everyLinkLeadsSomewhere(String name) throws Exception {
    Path page = Shell.ROOT.resolve(name);
    LINK.matcher(Files.readString(page))
        .results()
        .forEach(link -> assertThat(page.resolveSibling(link.group(1))).exists());
  }

  /** The plugin guide needs Maven, and has a test of its own. */
  static Stream<String> pagesForTheRelease() throws IOException {
    return Manual.pages().filter(page -> !page.equals(PluginGuideTest.GUIDE));
  }

  @ParameterizedTest
  @MethodSource("pagesForTheRelease")
  void everyCommandEndsAsThePageSays(String page) throws Exception {
    Release.bash(Release.workingFolder(), Manual.script(page)).ok();
  }
}
