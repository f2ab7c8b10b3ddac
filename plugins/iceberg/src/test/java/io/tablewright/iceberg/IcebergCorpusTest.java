package io.tablewright.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Public tables that other programs wrote, against Spark's scan of each snapshot. */
@Tag("corpus")
class IcebergCorpusTest {
  @TempDir Path folder;

  @Test
  void everySnapshotHasTheRowsThatSparkFound() throws IOException {
    FileUtils.copyDirectory(Shell.CORPUS.resolve("iceberg").toFile(), folder.toFile());
    List<String> lines = Files.readAllLines(folder.resolve("counts.tsv"));
    assertThat(lines).hasSizeGreaterThan(20);
    for (String line : lines.subList(1, lines.size())) {
      String[] cells = line.split("\t");
      String file = cells[0] + "/metadata/" + cells[1];
      List<String> counts = Shell.in(folder).json("count", file).columns("version", "row_count");
      if (!cells[3].equals("unknown")) {
        assertThat(counts).as(line).contains(cells[2] + " " + cells[3]);
      }
      // One has columns that differ in letter case alone, and one comes without its data file.
      if (!cells[3].equals("unknown") && !file.matches(".*(case_sensitive|column_mapping).*")) {
        Run copy =
            Shell.in(folder)
                .json(
                    "convert",
                    file + "@" + cells[2],
                    "--to=out",
                    "--mode=overwrite",
                    "--allow-empty")
                .ok();
        assertThat(copy.number("rows_published")).as(line).isEqualTo(Long.parseLong(cells[3]));
      }
    }
  }
}
