package io.tablewright.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.core.Tablewright;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a session whose executors share one folder, nothing is read or written outside it. */
class LocalPathsTest {
  private static final String EMBEDDED_FILES = "spark.hadoop.fs.file.impl";

  @TempDir static Path shared;
  @TempDir static Path local;
  private static Tablewright tablewright;
  private static String embeddedFiles;

  @BeforeAll
  static void createTables() throws IOException {
    SparkSession spark = Shell.spark();
    Files.writeString(local.resolve("t.csv"), "id\n1\n");
    Files.writeString(shared.resolve("t.csv"), "id\n1\n");
    spark.range(1).write().parquet(local + "/parquet");
    spark.range(1).write().parquet(shared + "/parquet");
    Stream.of(
            "CREATE DATABASE unseen LOCATION 'LOCAL/db'",
            "CREATE TABLE unseen.plain USING parquet LOCATION 'LOCAL/parquet'",
            "CREATE TABLE unseen.serde (id bigint) STORED AS textfile",
            "CREATE TABLE unseen.log (id bigint) USING delta",
            "CREATE VIEW unseen.over AS SELECT * FROM unseen.plain",
            "CREATE TABLE unseen.part (id bigint, p int) USING parquet PARTITIONED BY (p) LOCATION 'SHARED/part'",
            "ALTER TABLE unseen.part ADD PARTITION (p = 1) LOCATION 'LOCAL/parquet'")
        .forEach(statement -> spark.sql(filled(statement)));
    // As on a cluster. Hive's readers would take it over the session's own setting.
    embeddedFiles = spark.sparkContext().conf().get(EMBEDDED_FILES);
    spark.sparkContext().conf().remove(EMBEDDED_FILES);
    SparkSession notebook = spark.newSession();
    notebook.conf().set("spark.tablewright.sharedFolders", shared.toString());
    tablewright = Tablewright.on(notebook);
  }

  @AfterAll
  static void dropTables() {
    Shell.spark().sparkContext().conf().set(EMBEDDED_FILES, embeddedFiles);
    Shell.spark().sql("DROP DATABASE unseen CASCADE");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM parquet.`LOCAL/parquet`",
        "SELECT * FROM csv.`file:LOCAL/*.csv`",
        "SELECT * FROM csv.`LOCAL/*.csv`",
        "SELECT * FROM delta.`LOCAL/db/log`",
        "SELECT * FROM unseen.plain",
        "SELECT * FROM unseen.serde",
        "SELECT * FROM unseen.log",
        "SELECT * FROM unseen.over",
        "SELECT * FROM unseen.part",
        "CREATE TEMP VIEW v USING parquet OPTIONS (path 'LOCAL/parquet')",
        "INSERT OVERWRITE DIRECTORY 'LOCAL/new' USING parquet SELECT 1 AS id",
        "INSERT INTO unseen.plain VALUES (2)",
        "INSERT INTO unseen.serde VALUES (2)",
        "INSERT INTO unseen.log VALUES (2)",
        "CREATE TABLE unseen.new USING parquet AS SELECT 1 AS id",
        "CREATE TABLE unseen.new STORED AS orc AS SELECT 1 AS id",
        "CREATE TABLE unseen.new USING parquet LOCATION 'LOCAL/new' AS SELECT 1 AS id",
        "CREATE TABLE delta.`LOCAL/new` USING delta AS SELECT 1 AS id",
      })
  void sqlIsRefused(String statement) throws IOException {
    assertRefused("sql", Map.of("statements", filled(statement)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "serde", "log", "over", "part"})
  void aCatalogTableIsRefused(String table) throws IOException {
    assertRefused("diff", Map.of("left", "hive:unseen." + table, "right", shared + "/parquet"));
  }

  @Test
  void rejectsAreRefusedBeforeAnyRowIsWritten() throws IOException {
    assertRefused(
        "convert",
        Map.of("files", shared + "/t.csv", "to", shared + "/out", "rejects", local + "/r.csv"));
    assertThat(shared.resolve("out")).doesNotExist();
  }

  @Test
  void aReportIsRefusedOnlyWhereTheDriverRunsOnSomeNode() {
    SparkSession onNode = Shell.spark().newSession();
    onNode.conf().set("spark.tablewright.sharedFolders", shared.toString());
    onNode.conf().set("spark.sql.legacy.setCommandRejectsSparkCoreConfs", false);
    onNode.conf().set("spark.submit.deployMode", "cluster");
    String table = shared + "/parquet";
    Path report = local.resolve("report.html");

    Map.of(
            "count", Map.of("tables", table, "report", report.toString()),
            "diff", Map.of("left", table, "right", table, "report", report.toString()))
        .forEach(
            (task, options) -> {
              assertThatThrownBy(() -> Tablewright.on(onNode).run(task, options))
                  .hasMessageContaining("the driver's own disk");
              assertThat(report).doesNotExist();
              tablewright.run(task, options);
              assertThat(report.toFile().delete()).isTrue();
            });
  }

  @Test
  void theSharedFolderWorks() {
    List<String> statements =
        List.of(
            filled("INSERT OVERWRITE DIRECTORY 'SHARED/new' USING parquet SELECT 7 AS id"),
            filled("SELECT * FROM parquet.`SHARED/new`"));

    assertThat(tablewright.run("sql", Map.of("statements", statements)).rows().first().getInt(0))
        .isEqualTo(7);
  }

  private static void assertRefused(String task, Map<String, String> options) throws IOException {
    List<Path> before = localFiles();

    assertThatThrownBy(() -> tablewright.run(task, options))
        .isInstanceOfSatisfying(
            TablewrightException.class,
            fault -> assertThat(fault.status()).as(fault.getMessage()).isEqualTo(Status.INVALID))
        .hasMessageContainingAll(local.toString(), "executors cannot see");
    assertThat(localFiles()).isEqualTo(before);
    assertThat(Shell.spark().catalog().tableExists("unseen.new")).isFalse();
  }

  private static List<Path> localFiles() throws IOException {
    try (Stream<Path> files = Files.walk(local)) {
      return files.sorted().toList();
    }
  }

  private static String filled(String statement) {
    return statement.replace("LOCAL", local.toString()).replace("SHARED", shared.toString());
  }
}
