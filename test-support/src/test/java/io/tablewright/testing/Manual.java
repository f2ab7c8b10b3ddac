package io.tablewright.testing;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The commands in the README and under docs. */
public final class Manual {
  /** What follows the command's name, or its jar under spark-submit; or a job's bare arguments. */
  private static final Pattern ARGUMENTS =
      Pattern.compile(
          "(?m)^(?:tablewright |spark-submit .*tablewright-spark-\\S+\\.jar |(?=run ))(.*)");

  private Manual() {}

  /** Their paths in a checkout. */
  public static Stream<String> pages() throws IOException {
    try (Stream<Path> files = Files.list(Shell.ROOT.resolve("docs"))) {
      List<String> pages =
          files
              .map(file -> "docs/" + file.getFileName())
              .filter(name -> name.endsWith(".md"))
              .sorted()
              .toList();
      return Stream.concat(Stream.of("README.md"), pages.stream());
    }
  }

  /** A page's sh blocks as one script, which fails unless each command ends as the page says. */
  public static String script(String page) throws IOException {
    return "set -x\n"
        + blocks(page, "sh")
            // The test command is what runs this test.
            .replaceAll("(?m)^\\./mvnw verify.*", "")
            .replaceAll("(?m)\\s+# exit (\\d).*", " && exit 99 || test \\$? = $1");
  }

  /** The arguments of the commands in a page's text blocks, which need more than the release. */
  public static List<List<String>> commandsForAService(String page) throws IOException {
    return ARGUMENTS
        .matcher(blocks(page, "text").replace("\\\n", " "))
        .results()
        .map(command -> words(command.group(1)))
        .toList();
  }

  /** A command line as a shell splits it, up to a redirection or a comment. */
  public static List<String> words(String line) {
    return Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+")
        .matcher(line)
        .results()
        .map(word -> word.group().replaceAll("'([^']*)'|\"([^\"]*)\"", "$1$2"))
        .takeWhile(word -> !word.equals(">") && !word.equals("#"))
        .toList();
  }

  private static String blocks(String page, String language) throws IOException {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
        .matcher(Files.readString(Shell.ROOT.resolve(page)))
        .results()
        .map(block -> block.group(1))
        .collect(joining());
  }
}
