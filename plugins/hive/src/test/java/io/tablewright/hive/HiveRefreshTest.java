package io.tablewright.hive;

import static io.tablewright.testing.Lake.failed;
import static io.tablewright.testing.Lake.people;
import static io.tablewright.testing.Lake.sql;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Meddler;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HiveRefreshTest {
  private static final String OPEN_CSV =
      "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'";
  private static final AtomicInteger TABLES = new AtomicInteger();

  private final String name = "refresh_hive.t" + TABLES.incrementAndGet();
  private final String table = "hive:" + name;
  private Lake lake;

  @BeforeEach
  void makeDatabase(@TempDir Path folder) {
    lake = new Lake(folder);
    sql("CREATE DATABASE IF NOT EXISTS refresh_hive");
  }

  private void create(String definition) {
    sql("CREATE TABLE " + name + " " + definition.replace("FOLDER", lake.folder().toString()));
  }

  private List<String> rows() {
    return sql("SELECT * FROM " + name);
  }

  private CatalogTable stored() {
    return Shell.spark()
        .sharedState()
        .externalCatalog()
        .getTable("refresh_hive", name.split("\\.")[1]);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "STORED AS PARQUET",
        "STORED AS ORC LOCATION 'FOLDER/a b'",
        "STORED AS TEXTFILE",
        "USING csv"
      })
  void theTableKeepsAllButItsRowsAndStatistics(String storage) {
    create("(id INT, name STRING) " + storage + " TBLPROPERTIES (team = 'hr')");
    sql(
        "INSERT INTO " + name + " VALUES (1, 'old')",
        "ANALYZE TABLE " + name + " COMPUTE STATISTICS");
    CatalogTable before = stored();

    lake.refresh(table, people(2, "new")).ok();

    assertThat(rows()).containsExactly("1|new", "2|new");
    assertThat(stored())
        .extracting(
            CatalogTable::storage,
            CatalogTable::tableType,
            CatalogTable::schema,
            CatalogTable::owner)
        .containsExactly(before.storage(), before.tableType(), before.schema(), before.owner());
    assertThat(stored().properties().apply("team")).isEqualTo("hr");
    assertThat(stored().ignoredProperties().apply("numRows")).isEqualTo("2");
    assertThat(String.valueOf(stored().stats())).doesNotContain("Some(1)");
    lake.rollback(table).ok();
    assertThat(rows()).containsExactly("1|old");
  }

  @Test
  void whatATextTableWouldNotGiveBackIsRefusedWithRowAndColumn() {
    create("(id INT, name STRING, note STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','");
    String good = "id,name,note\n1,a,b\n";

    assertThat(lake.refresh(table, good + "2,a,\"x\ny\"\n").exits(1).err())
        .contains("row 2, column note", "line break");
    assertThat(lake.refresh(table, good + "2,\"x,y\",b\n").exits(1).err())
        .contains("row 2, column name", "read back as 'x'");
    assertThat(lake.refresh(table, good + "2,\\N,b\n").exits(1).err())
        .contains("read back as NULL");
    assertThat(rows()).isEmpty();
  }

  @Test
  void openCsvGetsBackslashesQuotesEmptyCellsAndItsHeader() {
    create(
        "(id STRING, name STRING) " + OPEN_CSV + " TBLPROPERTIES ('skip.header.line.count' = '1')");

    lake.refresh(table, "id,name\n1,C:\\tmp\\\n2,\"\"\"a\"\",\\\"\"\"\n,\n3,\n").ok();

    assertThat(rows()).contains("id|name", "1|C:\\tmp\\", "2|\"a\",\\\"", "3|");
    lake.run("sql", "SELECT string(NULL) id, 'a' name FROM range(4)", "--to", "s").ok();
    assertThat(lake.run("refresh", table, "--from", "s").exits(1).err())
        .contains("column id: NULL would be read back as ''");
  }

  @Test
  void stagedFilesStayForTheGraceAndALateInsertAmongThemIsNeverDeleted() throws IOException {
    create("(id INT, name STRING) STORED AS PARQUET LOCATION 'FOLDER/t'");
    Path workspace = lake.folder().resolve(".t.tablewright");
    lake.run("refresh", table, "--from", lake.file(people(2, "a")), "--grace=10ms").ok();
    Path work = workspace.resolve(workFolders().get(0));
    Path record = work.resolve("retired.json");
    Path staged = work.resolve("staged/t");

    Files.setLastModifiedTime(record, FileTime.from(Instant.now().plusSeconds(600)));
    lake.refresh(table, people(2, "b")).ok();
    assertThat(sql("SELECT * FROM parquet.`" + staged + "`")).containsExactly("1|a", "2|a");

    Files.setLastModifiedTime(record, FileTime.from(Instant.now().minusSeconds(600)));
    Path late = Files.writeString(staged.resolve("000000_0"), "rows");
    assertThat(lake.refresh(table, people(2, "c")).ok().err())
        .contains("wrote 000000_0 into " + staged, "not in the table");
    assertThat(staged.toFile().list()).containsExactly("000000_0");

    Files.delete(late);
    lake.refresh(table, people(2, "d")).ok();
    assertThat(workFolders()).isEmpty();
    assertThat(rows()).containsExactly("1|d", "2|d");
  }

  private List<String> workFolders() {
    return lake.beside("t").stream().filter(entry -> entry.startsWith("work-")).toList();
  }

  @Test
  void everyTypeSurvivesText() {
    String values =
        "1Y a, 1.50 b, 0.1F c, true d, DATE'1000-01-01' e, X'0A00' f, array(1, NULL) g, map('k', 1.5D) h,"
            + " named_struct('x', 'y') i, TIMESTAMP'2024-05-01 10:00:00.123456' j";
    create("STORED AS TEXTFILE AS SELECT " + values + " WHERE false");
    lake.run("sql", "SELECT " + values, "--to", "s").ok();

    lake.run("refresh", table, "--from", "s", "--grace", "0").ok();

    lake.run("diff", table, "s").ok();
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "TEXTFILE"})
  void partitionsAreReplacedWholeOrByChoice(String format) {
    create("(id INT) PARTITIONED BY (Region STRING, month INT) STORED AS " + format);
    sql(
        "ALTER TABLE "
            + name
            + " ADD PARTITION (region = 'a/b', month = 1) LOCATION '"
            + lake.folder()
            + "/far'",
        "SET hive.exec.dynamic.partition.mode=nonstrict",
        "INSERT INTO " + name + " PARTITION (region = 'a/b', month = 1) VALUES (1)",
        "INSERT INTO " + name + " VALUES (2, 'eu', 1), (3, 'eu', 2)");
    List<String> old = rows();
    String csv = "id,region,month\n4,a/b,1\n5,,3\n";

    assertThat(lake.refresh(table, csv).exits(1).err()).contains("lack 2", "--drop-partitions");
    Run outside = lake.refresh(table, csv, "--partition", "region='a/b'");
    assertThat(failed(outside)).containsExactly("max-rejects");
    assertThat(outside.err()).contains("line 3", "outside --partition");
    assertThat(
            lake.refresh(table, csv, "--partition", "region='a/b'", "--max-rejects", 1)
                .ok()
                .number("rows_before"))
        .isOne();
    assertThat(rows()).containsExactly("2|eu|1", "3|eu|2", "4|a/b|1");
    assertThat(lake.folder().resolve("far")).isNotEmptyDirectory();
    lake.refresh(table, csv, "--drop-partitions").ok();
    assertThat(lake.holds(table, csv)).isTrue();
    assertThat(sql("SHOW PARTITIONS " + name)).hasSize(2);

    lake.rollback(table).ok();
    lake.rollback(table).ok();
    assertThat(rows()).isEqualTo(old);
    assertThat(sql("SHOW PARTITIONS " + name)).hasSize(3);
  }

  @Test
  void aWriteSinceTheChecksIsARefusalAndBackupsOutliveTheTable() {
    create("(id INT, name STRING) STORED AS PARQUET");
    String meddle = Meddler.check(() -> sql("INSERT INTO " + name + " VALUES (9, 'other')"));

    assertThat(lake.refresh(table, people(1, "new"), meddle).exits(1).err())
        .contains("someone else");
    lake.refresh(table, people(1, "new")).ok();
    sql("DROP TABLE " + name);
    create("(id INT, name STRING) STORED AS PARQUET");
    lake.rollback(table).ok();

    assertThat(rows()).containsExactly("9|other");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC | bucketed",
        "CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES (transactional = true) | ACID",
        "STORED AS SEQUENCEFILE | SequenceFile"
      })
  void whatCannotBeWrittenCorrectlyIsRefusedWithTheReason(String storage, String reason) {
    create("(id INT, name STRING) " + storage);

    assertThat(lake.refresh(table, people(1, "new")).exits(2).err()).contains(reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "delta"})
  void plainWritesCreateAManagedTableAndAppendToIt(String format) {
    lake.run(
            "sql",
            "SELECT 'a' p, 1 id",
            "--to",
            table,
            "--table-format",
            format,
            "--partition-by",
            "p")
        .ok();
    lake.run("sql", "VALUES ('a', 2L), ('b', 3L) AS t(p, id)", "--to", table, "--mode", "append")
        .ok();
    lake.run("sql", "SELECT 'a' p, 1 id", "--to", table, "--mode", "overwrite").exits(2);

    assertThat(sql("SELECT p, id FROM " + name)).containsExactly("a|1", "a|2", "b|3");
    Path location = Path.of(stored().location());
    sql("DROP TABLE " + name);
    assertThat(location).doesNotExist();
  }

  @Test
  void aTableDeclaredOverADeltaTablesFilesIsRefused() throws IOException {
    create("(id INT, name STRING) STORED AS PARQUET LOCATION 'FOLDER/t'");
    Files.createDirectories(lake.folder().resolve("t/_delta_log"));

    assertThat(lake.refresh(table, people(1, "new")).exits(2).err()).contains("a Delta table");
  }

  @Test
  void aNullFitsAColumnOfBoundedText() {
    Lake.sql("CREATE TABLE refresh_bounded (a VARCHAR(3), b CHAR(2)) STORED AS PARQUET");
    lake.run(
            "sql",
            "SELECT string(NULL) a, string(NULL) b",
            "--to",
            "hive:refresh_bounded",
            "--mode",
            "append")
        .ok();
    lake.refresh("hive:refresh_bounded", "a,b\n,y\nx,\n").ok();
    assertThat(Lake.sql("SELECT * FROM refresh_bounded")).containsExactly("null|y ", "x|null");
  }
}
