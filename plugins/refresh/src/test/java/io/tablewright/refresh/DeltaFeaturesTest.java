package io.tablewright.refresh;

import static io.tablewright.testing.Lake.sql;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Delta tables as they are in the field. Delta itself makes them, and reads what is written. */
class DeltaFeaturesTest {
  private Lake lake;
  private String table;

  @BeforeEach
  void nameTable(@TempDir Path folder) {
    lake = new Lake(folder);
    table = "delta.`" + folder + "/t`";
  }

  private void create(String properties) {
    sql(
        "CREATE TABLE %s (id INT, name STRING) USING delta TBLPROPERTIES (%s)"
            .formatted(table, properties),
        "INSERT INTO %s SELECT id, 'a' FROM range(1, 5, 1, 1)".formatted(table),
        "DELETE FROM %s WHERE id = 2".formatted(table));
  }

  private String lastWriter() {
    return Shell.spark()
        .newSession()
        .sql("DESCRIBE HISTORY " + table + " LIMIT 1")
        .first()
        .getAs("engineInfo");
  }

  private List<Path> log(String glob) throws IOException {
    try (Stream<Path> files = Files.list(lake.folder().resolve("t/_delta_log"))) {
      return files.filter(file -> file.getFileName().toString().matches(glob)).sorted().toList();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'delta.enableDeletionVectors' = true, 'delta.columnMapping.mode' = 'name'",
        "'delta.columnMapping.mode' = 'id', 'delta.enableChangeDataFeed' = true",
        "'delta.enableDeletionVectors' = true, 'delta.checkpointPolicy' = 'v2'"
      })
  void ourCommitsAndCheckpointsSuitDelta(String properties) throws IOException {
    create(properties + ", 'delta.checkpointInterval' = 2");
    assertThat(lake.holds("t", "id,name\n1,a\n3,a\n4,a\n")).isTrue();
    lake.run("convert", lake.file("id,name\n5,b\n"), "--to=t", "--mode=append").ok();
    lake.run("convert", lake.file("id,name\n6,b\n"), "--to=t", "--mode=append").ok();
    assertThat(lastWriter()).isEqualTo("Tablewright");
    // From a copy that Delta has not cached, and that only our checkpoint describes.
    org.apache.commons.io.FileUtils.copyDirectory(
        lake.folder().resolve("t").toFile(), lake.folder().resolve("c").toFile());
    for (Path file : log(".*0{19}[0-3]\\..*")) {
      Files.delete(lake.folder().resolve("c/_delta_log").resolve(file.getFileName()));
    }
    List<String> all = List.of("1|a", "3|a", "4|a", "5|b", "6|b");
    assertThat(sql("SELECT * FROM delta.`" + lake.folder() + "/c`")).isEqualTo(all);

    lake.refresh("t", Lake.people(3, "c")).ok();
    assertThat(sql("SELECT * FROM " + table)).containsExactly("1|c", "2|c", "3|c");
    lake.rollback("t").ok();
    assertThat(sql("DELETE FROM " + table + " WHERE id = 6", "SELECT * FROM " + table))
        .isEqualTo(all.subList(0, 4));
  }

  @Test
  void renamedDroppedAndNestedColumnsAreRead() {
    sql(
        "CREATE TABLE %s USING delta PARTITIONED BY (p) TBLPROPERTIES ('delta.columnMapping.mode' = 'name') AS SELECT 1 id, 'old' v, named_struct('a', 1, 'b', 2) s, 'x' p"
            .formatted(table),
        "ALTER TABLE %s RENAME COLUMN s.a TO `first part`".formatted(table),
        "ALTER TABLE %s RENAME COLUMN p TO q".formatted(table),
        "ALTER TABLE %s DROP COLUMNS (v, s.b)".formatted(table),
        "ALTER TABLE %s ADD COLUMN v STRING".formatted(table));
    lake.run("convert", "t", "--to=p").ok();
    lake.run("convert", "p", "--to=t", "--mode=append").ok();
    assertThat(sql("SELECT id, s.`first part`, q, v FROM " + table))
        .containsExactly("1|1|x|null", "1|1|x|null");
  }

  @Test
  void constraintsAndGeneratedColumnsHold() {
    io.delta.tables.DeltaTable.create(Shell.spark())
        .location(lake.folder() + "/t")
        .addColumn("id", "INT")
        .addColumn(
            io.delta.tables.DeltaTable.columnBuilder(Shell.spark(), "twice")
                .dataType("INT")
                .generatedAlwaysAs("id * 2")
                .build())
        .execute();
    sql("ALTER TABLE " + table + " ADD CONSTRAINT small CHECK (id < 5)");
    assertThat(append("id,twice\n7,14\n").exits(1).err()).contains("constraint small");
    assertThat(append("id,twice\n1,3\n").exits(1).err()).contains("twice other than id * 2");
    append("id,twice\n1,2\n").ok();
    assertThat(lastWriter()).isEqualTo("Tablewright");
  }

  private Run append(String csv) {
    return lake.run("convert", lake.file(csv), "--to=t", "--mode=append");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'delta.enableRowTracking' = true",
        "'delta.compatibility.symlinkFormatManifest.enabled' = true"
      })
  void whatWeCannotKeepIsLeftToDelta(String property) {
    create(property);
    lake.refresh("t", Lake.people(3, "c")).ok();
    assertThat(lastWriter()).startsWith("Apache-Spark");
    assertThat(sql("SELECT * FROM " + table)).containsExactly("1|c", "2|c", "3|c");
  }

  @Test
  void aLogThatDisagreesWithItsFilesFailsTheReading() throws IOException {
    lake.run("convert", lake.file(Lake.people(3, "a")), "--to=delta:t").ok();
    Path commit = log(".*json").get(0);
    Files.writeString(
        commit, Files.readString(commit).replace("numRecords\\\":3", "numRecords\\\":4"));
    assertThat(lake.run("convert", "t", "--to=p").exits(3).err())
        .contains("holds 3 rows", "says 4");
  }

  @Test
  void expiredLogFilesGoAtACheckpoint() throws IOException {
    sql(
        "CREATE TABLE %s (id INT) USING delta TBLPROPERTIES ('delta.checkpointInterval' = 2)"
            .formatted(table));
    for (int id = 1; id <= 4; id++) {
      for (Path file : id == 4 ? log(".*json") : List.<Path>of()) {
        Files.setLastModifiedTime(
            file, java.nio.file.attribute.FileTime.from(Instant.now().minus(Duration.ofDays(31))));
      }
      append("id\n" + id + "\n").ok();
    }
    assertThat(log("\\d+\\.json")).hasSize(3);
    assertThat(sql("SELECT * FROM " + table)).containsExactly("1", "2", "3", "4");
  }
}
