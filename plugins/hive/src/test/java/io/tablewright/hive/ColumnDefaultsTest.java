package io.tablewright.hive;

import static io.tablewright.testing.Lake.failed;
import static io.tablewright.testing.Lake.sql;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Catalog tables whose columns have a DEFAULT. */
class ColumnDefaultsTest {
  private static final String TABLE = "hive:defaults.t";
  private static final String FILLED = "id,n\n1,42\n2,42\n";
  private static final String EMPTIED = "id,n\n1,\n2,\n";

  private Lake lake;

  @BeforeEach
  void makeDatabase(@TempDir Path folder) {
    lake = new Lake(folder);
    sql("CREATE DATABASE IF NOT EXISTS defaults");
  }

  private void create(String columns, String format) {
    sql(
        "DROP TABLE IF EXISTS defaults.t",
        "CREATE TABLE defaults.t (%s) USING %s LOCATION '%s/t'"
            .formatted(columns, format, lake.folder()));
  }

  private void createAndAddColumn(String format) {
    create("id INT", format);
    sql(
        "INSERT INTO defaults.t VALUES (1), (2)",
        "ALTER TABLE defaults.t ADD COLUMN n INT DEFAULT 42");
  }

  private static List<String> rows() {
    return sql("SELECT * FROM defaults.t");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "json", "csv"})
  void anAddedColumnIsItsDefaultToEveryCommandAndANullStaysNull(String format) {
    createAndAddColumn(format);

    assertThat(lake.run("count", TABLE).ok().number("rows")).isEqualTo(2);
    assertThat(lake.holds(TABLE, FILLED)).isTrue();
    Run guarded = lake.refresh(TABLE, EMPTIED, "--key", "id", "--max-changed", 0);
    assertThat(failed(guarded)).containsExactly("max-changed");
    assertThat(guarded.number("changed")).isEqualTo(2);

    lake.run("convert", lake.file("id,n\n3,\n4,7\n"), "--to", TABLE, "--mode", "append").ok();
    assertThat(rows()).containsExactly("1|42", "2|42", "3|null", "4|7");
    lake.refresh(TABLE, EMPTIED).ok();
    assertThat(rows()).containsExactly("1|null", "2|null");
    lake.rollback(TABLE).ok();
    assertThat(rows()).containsExactly("1|42", "2|42", "3|null", "4|7");
  }

  @Test
  void aCopyHasTheValuesAndNoDefault() {
    create("id INT, n INT DEFAULT 42", "parquet");
    sql("INSERT INTO defaults.t (id) VALUES (1), (2)");

    lake.run("convert", TABLE, "--to", "delta:converted").ok();
    lake.run("sql", "SELECT * FROM defaults.t", "--to", "queried").ok();

    for (String copy : List.of("delta.`%s/converted`", "parquet.`%s/queried`")) {
      String name = copy.formatted(lake.folder());
      assertThat(sql("SELECT * FROM " + name)).containsExactly("1|42", "2|42");
      assertThat(Shell.spark().table(name).schema().json()).doesNotContain("DEFAULT");
    }
  }

  /** The process that declares a default is the only one that Spark 3.5 itself lets read it. */
  @Test
  void aLaterProcessReadsFilesThatDeclareADefault() throws Exception {
    create("id INT, n INT DEFAULT 42", "parquet");
    sql("INSERT INTO defaults.t (id) VALUES (1), (2)");

    Run run =
        Shell.in(lake.folder())
            .fork(
                "sql",
                "SELECT sum(n) AS n FROM parquet.`t`",
                "--conf=spark.sql.catalogImplementation=in-memory",
                "--format=csv");

    assertThat(run.ok().out()).isEqualTo("n\n84\n");
  }

  @Test
  void aBackupIsNotRestoredUnderAnotherDefault() {
    createAndAddColumn("parquet");
    lake.refresh(TABLE, "id,n\n1,5\n").ok();

    create("id INT, n INT", "parquet");
    assertThat(lake.rollback(TABLE).exits(1).err()).contains("(n DEFAULT 42)", "now has ()");
    assertThat(rows()).containsExactly("1|5");

    create("id INT, n INT DEFAULT 42", "parquet");
    lake.rollback(TABLE).ok();
    assertThat(rows()).containsExactly("1|42", "2|42");
  }

  @Test
  void aBackupThatRecordsNoDefaultsIsRestored() throws IOException {
    create("id INT, n INT DEFAULT 42", "parquet");
    sql("INSERT INTO defaults.t VALUES (9, 9)");
    FileUtils.copyDirectory(
        Shell.ROOT.resolve("plugins/hive/src/test/resources/backups/hive-with-default").toFile(),
        lake.folder().resolve(".t.tablewright/backup-1").toFile());

    lake.rollback(TABLE).ok();

    assertThat(rows()).containsExactly("1|42", "2|42");
  }
}
