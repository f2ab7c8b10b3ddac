package io.tablewright.count;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("corpus")
class CorpusCountTest {
  @TempDir Path folder;

  @Test
  void everyVersionOfEveryPublicDeltaTable() throws Exception {
    Shell.finish(
            new ProcessBuilder(
                    "tar", "xzf", Shell.CORPUS + "/delta.tar.gz", "-C", folder.toString())
                .start())
        .ok();
    Run all = Shell.in(folder).json("count", ".").exits(3);
    Map<String, JsonNode> counted = new HashMap<>();
    all.rows().forEach(row -> counted.put(name(row) + " " + row.get("version").asText(), row));

    for (String[] line : expected("delta-counts.tsv")) {
      JsonNode row = counted.get(line[0] + " " + (line[2].equals("refuse") ? "current" : line[1]));
      var status = assertThat(row.get("status").asText()).as(line[0] + "@" + line[1]);
      switch (line[2]) {
        case "refuse" -> status.isEqualTo("failed");
        case "unknown" -> status.isIn("ok", "unavailable");
        default ->
            assertThat(row.get("row_count").asText())
                .as(line[0] + "@" + line[1])
                .isEqualTo(line[2]);
      }
    }
    assertThat(all.number("tables")).isEqualTo(131);
    assertThat(all.number("failed")).isEqualTo(1);

    // The latest version alone starts from a checkpoint wherever there is one.
    List<JsonNode> latest = Shell.in(folder).json("count", ".", "--versions=latest").rows();
    assertThat(latest)
        .hasSize(131)
        .allSatisfy(
            row ->
                assertThat(row)
                    .isEqualTo(counted.get(name(row) + " " + row.get("version").asText())));
  }

  @Test
  void everyPublicParquetFile() throws IOException {
    assertThat(
            Shell.in(folder)
                .json("count", Shell.CORPUS.resolve("parquet"))
                .ok()
                .columns("table_name", "row_count"))
        .containsExactlyInAnyOrderElementsOf(
            expected("parquet-counts.tsv").stream().map(line -> line[0] + " " + line[1]).toList());
  }

  private static String name(JsonNode row) {
    return row.get("database_name").asText() + "/" + row.get("table_name").asText();
  }

  private static List<String[]> expected(String file) throws IOException {
    return Files.readAllLines(Shell.CORPUS.resolve(file)).stream()
        .skip(1)
        .map(line -> line.split("\t"))
        .toList();
  }
}
