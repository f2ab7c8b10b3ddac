package io.tablewright.hive;

import static io.tablewright.testing.Lake.people;
import static io.tablewright.testing.Lake.sql;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class ImpalaTest {
  private static final String TABLE = "hive:refresh_impala.t";
  private static final String REFRESH = "REFRESH `refresh_impala`.`t`";
  private static final String INVALIDATE = "INVALIDATE METADATA `refresh_impala`.`t`";
  private static final String FOLLOW = "SET REFRESH_UPDATED_HMS_PARTITIONS=true";
  private static final String COUNT = "SELECT COUNT(*) FROM `refresh_impala`.`t`";

  private RecordingImpala impala;
  private Lake lake;

  @BeforeEach
  void connect(@TempDir Path folder) throws Exception {
    impala = new RecordingImpala();
    lake = new Lake(folder);
    lake.write(
        "tablewright.yaml",
        "connections: {hive: {type: hive, impala-url: \"" + impala.url() + "\"}}");
    sql("CREATE DATABASE IF NOT EXISTS refresh_impala", "DROP TABLE IF EXISTS refresh_impala.t");
  }

  @AfterEach
  void stop() {
    impala.close();
  }

  private void create(String storage) {
    sql(
        "CREATE TABLE refresh_impala.t (id STRING, name STRING) "
            + storage
            + " LOCATION '"
            + lake.folder()
            + "/t'");
  }

  @Test
  void eachSwitchIsToldAndTheCountConfirmed() {
    create("STORED AS PARQUET");
    impala.count = 2;
    impala.error =
        statement ->
            impala.statements.size() == 1
                ? "AnalysisException: Table does not exist: refresh_impala.t"
                : null;

    lake.refresh(TABLE, people(2, "new")).ok();
    assertThat(impala.statements).containsExactly(REFRESH, INVALIDATE, REFRESH, REFRESH, COUNT);

    impala.error = statement -> null;
    impala.statements.clear();
    assertThat(lake.rollback(TABLE).exits(3).err()).contains("counts 2 rows rather than 0");
    assertThat(impala.statements).containsExactly(REFRESH, REFRESH, REFRESH, COUNT);
  }

  @Test
  void whenImpalaFailsTheDataIsInPlaceAndThePasswordUnsaid() {
    create("STORED AS PARQUET");
    impala.error = statement -> "Catalog is down, for " + impala.url();

    Run run = lake.refresh(TABLE, people(2, "new")).exits(3);

    assertThat(run.err() + run.out())
        .contains("the data is in place", "run " + REFRESH)
        .doesNotContain("s3cr3t");
    assertThat(sql("SELECT * FROM refresh_impala.t")).containsExactly("1|new", "2|new");
    assertThat(impala.statements).containsOnly(REFRESH, INVALIDATE);
  }

  @Test
  void partitionsAreFollowedToTheirNewLocations() {
    create("USING parquet PARTITIONED BY (name)");
    sql("MSCK REPAIR TABLE refresh_impala.t");
    impala.count = 2;

    lake.refresh(TABLE, people(2, "a")).ok();
    assertThat(impala.statements)
        .containsExactly(FOLLOW, REFRESH, FOLLOW, REFRESH, FOLLOW, REFRESH, COUNT);

    // As before Impala 4.0.
    impala.error = statement -> statement.equals(FOLLOW) ? "Invalid query option" : null;
    impala.statements.clear();
    assertThat(lake.refresh(TABLE, people(3, "a")).exits(3).err()).contains("run " + INVALIDATE);
    assertThat(impala.statements)
        .containsExactly(FOLLOW, INVALIDATE, FOLLOW, INVALIDATE, FOLLOW, INVALIDATE, COUNT);
  }

  @Test
  void footerLinesAreRowsToImpala() {
    create(
        "STORED AS TEXTFILE TBLPROPERTIES ('skip.header.line.count' = '1', 'skip.footer.line.count' = '2')");

    impala.count = 3;
    assertThat(lake.refresh(TABLE, people(1, "a")).ok().err())
        .contains("Impala counts 3 rows", "does not skip 2 header or footer lines");

    impala.count = 4;
    assertThat(lake.refresh(TABLE, people(1, "b")).exits(3).err()).contains("counts 4 rows");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'",
        "ROW FORMAT SERDE 'io.tablewright.hive.JsonSerDe'",
        "USING json"
      })
  void aFormatThatImpalaCannotReadIsSaidSo(String storage) {
    create(storage);

    assertThat(lake.refresh(TABLE, people(2, "new")).ok().err()).contains("Impala cannot read");
    assertThat(impala.statements).isEmpty();
  }
}
