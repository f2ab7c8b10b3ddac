package io.tablewright.diff;

import static io.tablewright.diff.Fixture.totals;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two versions of a Delta table, which share files. */
class VersionsTest {
  @TempDir Path folder;

  @Test
  void ofSharedFilesOnlyTheKeyIsRead() throws IOException {
    sql("CREATE TABLE %s USING delta AS SELECT id, 'a' AS v FROM range(0, 100, 1, 1)");
    List<Path> shared = dataFiles();
    sql("INSERT INTO %s VALUES (7, 'again'), (100, 'new')");
    for (Path file : shared) {
      wreckLastColumn(file);
    }
    Fixture lake = new Fixture(folder);
    assertThat(totals(lake.diff("t@0", "t@1", "--key=id").exits(1)))
        .isEqualTo("added 2, unchanged 100, duplicate_keys 1");
    assertThat(totals(lake.diff("t@1", "t@0").exits(1))).isEqualTo("removed 2, unchanged 100");
    assertThat(totals(lake.diff("t@1", "t").ok())).isEqualTo("unchanged 102");

    // Against another table there is no way around the wrecked column.
    lake.parquet("other", "SELECT 1L id, 'a' v");
    assertThat(lake.diff("t@0", "other", "--key=id").exit()).isGreaterThan(1);
  }

  @Test
  @Tag("ci")
  void partitionValuesComeFromTheCheckpointAndTheCommits() {
    String rows =
        "VALUES (%d, 'a:b', DATE'2024-02-29', 5L), (0, NULL, NULL, NULL) AS t(id, s, d, n)";
    sql(
        "CREATE TABLE %s USING delta PARTITIONED BY (s, d, n) TBLPROPERTIES (delta.checkpointInterval = 2) AS "
            + rows.formatted(0));
    for (int id = 1; id <= 3; id++) {
      sql("INSERT INTO %s SELECT * FROM " + rows.formatted(id));
    }
    Fixture lake = new Fixture(folder).parquet("copy", "SELECT * FROM delta.`" + folder + "/t`");
    assertThat(totals(lake.diff("t", "copy").ok())).isEqualTo("unchanged 8");
  }

  @Test
  @Tag("ci")
  void alsoWithDeletionVectorsPartitionsAndMappedColumns() throws IOException {
    sql(
        """
        CREATE TABLE %s USING delta PARTITIONED BY (part)
        TBLPROPERTIES (delta.enableDeletionVectors = true, delta.columnMapping.mode = 'name')
        AS SELECT id, int(id div 50) AS part, 'a' AS `v w` FROM range(0, 100, 1, 1)""");
    Path untouched = dataFiles().stream().filter(this::startsAtZero).findFirst().orElseThrow();
    sql("UPDATE %s SET `v w` = 'b' WHERE part = 1 AND id = 70");
    wreckLastColumn(untouched);
    Run run = new Fixture(folder).diff("t@0", "t@1", "--key=part,id").exits(1);
    assertThat(totals(run)).isEqualTo("changed 1, unchanged 99");
  }

  @Test
  @Tag("ci")
  void aColumnThatWasDroppedAndAddedAgainIsNotShared() {
    sql(
        """
        CREATE TABLE %s USING delta TBLPROPERTIES (delta.columnMapping.mode = 'name')
        AS SELECT id, 'a' AS v FROM range(0, 3, 1, 1)""");
    sql("ALTER TABLE %s DROP COLUMN v");
    sql("ALTER TABLE %s ADD COLUMN v string");
    assertThat(totals(new Fixture(folder).diff("t@0", "t", "--key=id"))).isEqualTo("changed 3");
  }

  private void sql(String statement) {
    Shell.spark().sql(statement.formatted("delta.`" + folder.resolve("t") + "`"));
  }

  private List<Path> dataFiles() throws IOException {
    try (Stream<Path> all = Files.walk(folder.resolve("t"))) {
      return all.filter(file -> file.getFileName().toString().matches("part-.*parquet")).toList();
    }
  }

  private boolean startsAtZero(Path file) {
    return Shell.spark().read().parquet(file.toString()).first().getLong(0) == 0;
  }

  private static void wreckLastColumn(Path file) throws IOException {
    var input =
        HadoopInputFile.fromPath(new org.apache.hadoop.fs.Path(file.toUri()), new Configuration());
    try (var reader = ParquetFileReader.open(input);
        var bytes = new RandomAccessFile(file.toFile(), "rw")) {
      var chunks = reader.getRowGroups().get(0).getColumns();
      var last = chunks.get(chunks.size() - 1);
      bytes.seek(last.getStartingPos());
      bytes.write(new byte[(int) last.getTotalSize()]);
    }
  }
}
