package io.tablewright.synapse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Has sqlfluff parse the T-SQL that the stand-ins were sent. It does so where the environment asks
 * for it, as CI's does, and then fails if the program is missing.
 */
final class Sqlfluff {
  private static final boolean WANTED = System.getenv("TABLEWRIGHT_SQLFLUFF") != null;
  private static final Set<String> PARSED = new HashSet<>();
  private static final Set<String> COLLECTED = new TreeSet<>();

  /** The driver's own statements, and those that only tests send. */
  private static final Pattern FOREIGN =
      Pattern.compile(
          "(?is)\\s*(LOGIN|INSERT BULK|sp_executesql|set implicit|CREATE EXTERNAL|DROP SCHEMA).*");

  /**
   * What Debian's sqlfluff 1.4 has no grammar for, and what is parsed in its place. The stand-in
   * holds these clauses to Microsoft's reference.
   */
  private static final String[][] GAPS = {
    {"]]", ""},
    {"0x00", "0"},
    {"^(COPY INTO|DBCC) .*", "SELECT 1"},
    {", PARTITION \\(.*?\\)\\)", ""},
    {" PARTITION \\d+( WITH|$)", "$1"},
    {" NOT ENFORCED", ""},
    {"(?<=CLUSTERED INDEX \\(\\[id]) DESC", ""},
  };

  /** The parser is slow, so statements that differ only in names or in length go once. */
  private static final String[][] REPEATS = {
    {"_\\p{XDigit}{13,}|(?<=')\\p{XDigit}{13,}|(?<=twin|_new|_old|_kept|\\[t)\\d+", ""},
    {"IN \\(-1.*?\\)", "IN (-1, 0)"},
    {"( \\+ COALESCE\\(.*?0x00\\))( \\+ COALESCE\\(.*?0x00\\))+", "$1"},
    {"( UNION ALL SELECT 1 AS i.*?) UNION ALL SELECT 2 AS i.*", "$1"},
  };

  private Sqlfluff() {}

  static void collect(List<String> statements) {
    for (String statement : statements) {
      if (!FOREIGN.matcher(statement).matches()) {
        String shape = statement;
        for (String[] repeat : REPEATS) {
          shape = shape.replaceAll(repeat[0], repeat[1]);
        }
        for (String[] gap : GAPS) {
          shape = shape.replaceAll(gap[0], gap[1]);
        }
        if (PARSED.add(shape.replaceAll("\\[.*?]|N?'.*?'|\\d+", ""))) {
          COLLECTED.add(shape);
        }
      }
    }
  }

  static void parseCollected() throws Exception {
    if (!WANTED) {
      return;
    }
    Path folder = Files.createTempDirectory(Shell.TARGET, "sqlfluff");
    Files.writeString(folder.resolve("broken.sql"), "SELECT FROM WHERE (1;\n");
    int number = 0;
    for (String statement : COLLECTED) {
      Files.writeString(folder.resolve(number++ + ".sql"), statement.strip() + ";\n");
    }
    COLLECTED.clear();
    // Rule L001 is about trailing spaces, of which there are none: only parse errors remain.
    String command = "sqlfluff lint --dialect tsql --templater raw --rules L001 --format json .";
    Run run =
        Shell.finish(new ProcessBuilder(command.split(" ")).directory(folder.toFile()).start());
    List<String> unparsed = new ArrayList<>();
    for (JsonNode file : run.json()) {
      unparsed.add(Files.readString(folder.resolve(file.get("filepath").asText())).strip());
    }
    System.out.println("sqlfluff was given " + number + " statements");
    assertThat(unparsed).containsExactly("SELECT FROM WHERE (1;");
  }
}
