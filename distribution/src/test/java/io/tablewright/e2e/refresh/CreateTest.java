package io.tablewright.e2e.refresh;

import static io.tablewright.testing.Lake.failed;
import static io.tablewright.testing.Lake.people;
import static io.tablewright.testing.Lake.sql;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Meddler;
import io.tablewright.testing.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Refresh with {@code --create} and {@code --schema}. */
class CreateTest {
  private static final String ROWS = people(2, "a");

  private Lake lake;

  @BeforeEach
  void open(@TempDir Path folder) {
    lake = new Lake(folder);
    lake.write("s.json", "{\"id\": \"int\", \"name\": \"string(3)\"}");
  }

  private Run create(String table, String csv, Object... more) {
    return lake.refresh(table, csv, Lake.with(more, "--create", "--schema=s.json", "--key=id"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"t", "delta:t"})
  void aMissingTableAppearsOnlyIfEveryCheckPasses(String table) {
    assertThat(lake.refresh(table, ROWS).exits(2).err()).contains("pass --create");
    assertThat(failed(create(table, "id\n1\n"))).containsExactly("schema");
    assertThat(failed(create(table, "id,name\n"))).containsExactly("not empty");
    assertThat(failed(create(table, ROWS + "3,long\n"))).containsExactly("max-rejects");
    assertThat(failed(create(table, ROWS + "1,b\n"))).containsExactly("key is unique");
    assertThat(failed(create(table, ROWS + ",b\n"))).containsExactly("key is not null");
    Run refused = create(table, ROWS, "--check=id > 1");
    assertThat(failed(refused)).containsExactly("id > 1");
    assertThat(refused.err()).contains(table + " was not created");
    assertThat(create(table, ROWS, "--dry-run").ok().number("created")).isZero();
    assertThat(lake.folder().resolve("t")).doesNotExist();
    assertThat(lake.beside("t")).isEmpty();

    Run first = create(table, ROWS, "--check=SELECT count(*) = 0 FROM live").ok();
    assertThat(Stream.of("created", "rows_before", "rows_after", "added"))
        .map(first::number)
        .containsExactly(1L, 0L, 2L, 2L);
    assertThat(lake.holds("t", "id,name\n01,a\n02,a\n")).as("typed as numbers").isTrue();
    assertThat(Files.isDirectory(lake.folder().resolve("t/_delta_log")))
        .isEqualTo(table.startsWith("delta:"));

    assertThat(failed(create(table, ROWS + "3,long\n"))).containsExactly("max-rejects");
    assertThat(create(table, people(3, "b")).ok().number("created")).isZero();
    lake.rollback(table).ok();
    assertThat(lake.holds("t", ROWS)).isTrue();
  }

  @Test
  void aCatalogTableIsMadeInTheFormatAskedFor() {
    try {
      create("hive:default.refresh_created", ROWS, "--check=id > 1").exits(1);
      assertThat(sql("SHOW TABLES LIKE 'refresh_created'")).isEmpty();
      create("hive:default.refresh_created", ROWS, "--partition-by=name").ok();
      assertThat(sql("SHOW PARTITIONS refresh_created")).containsExactly("name=a");
      assertThat(sql("SELECT id + 1 FROM refresh_created")).containsExactly("2", "3");
    } finally {
      sql("DROP TABLE IF EXISTS refresh_created");
    }
  }

  @Test
  void withoutASchemaTheTableHasTheSourcesColumns() {
    lake.run("sql", "SELECT 1L AS id, array('x') AS tags", "--to", "s").ok();
    lake.run("refresh", "t", "--from", "s", "--create", "--key=id").ok();
    assertThat(sql("SELECT typeof(id), tags[0] FROM parquet.`" + lake.folder() + "/t`"))
        .containsExactly("bigint|x");
  }

  @Test
  void aSourceThatChangesDuringTheChecksMakesNoTable() {
    Path source = Path.of(lake.file(ROWS));
    String meddling =
        Meddler.check(
            () -> {
              try {
                Files.writeString(source, people(2, "b"));
              } catch (IOException failure) {
                throw new UncheckedIOException(failure);
              }
            });
    assertThat(create("t", ROWS, meddling).exits(3).err()).contains("changed while");
    assertThat(lake.folder().resolve("t")).doesNotExist();
  }

  @Test
  void aTableThatAppearsDuringTheChecksIsLeftAlone() {
    Path rival = lake.folder().resolve("t");
    lake.parquet("other", people(1, "x"));
    String meddling =
        Meddler.check(() -> lake.folder().resolve("other").toFile().renameTo(rival.toFile()));
    create("t", ROWS, meddling).exits(1);
    assertThat(lake.holds("t", people(1, "x"))).isTrue();
  }

  @Test
  void theSchemaReadsTheSourceAndTheTableKeepsItsTypes() {
    lake.run("sql", "SELECT 1 AS id, DATE '2020-01-01' AS day", "--to", "t").ok();
    lake.write(
        "days.json",
        "{\"ID\": \"bigint\", \"day\": {\"type\": \"date\", \"format\": \"dd/MM/yyyy\"}}");
    String csv = "id,day\n1,03/04/2024\n2,soon\n9999999999,03/04/2024\n";

    assertThat(failed(lake.refresh("t", csv, "--schema=days.json", "--max-rejects=1")))
        .containsExactly("max-rejects");
    Run run = lake.refresh("t", csv, "--schema=days.json", "--max-rejects=2").ok();

    assertThat(run.number("rows_rejected")).isEqualTo(2);
    assertThat(sql("SELECT typeof(id), string(day) FROM parquet.`" + lake.folder() + "/t`"))
        .containsExactly("int|2024-04-03");
    assertThat(lake.refresh("t", csv, "--schema=s.json").exits(1).err())
        .contains("--schema has [name]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--create --partition=id=1", "--partition-by=id", "--type-names=tsql"})
  void optionsThatWouldHaveNoEffectAreRefused(String options) {
    lake.parquet("t", ROWS);
    lake.refresh("t", ROWS, (Object[]) options.split(" ")).exits(2);
  }
}
