package io.tablewright.e2e.refresh;

import static io.tablewright.testing.Lake.failed;
import static io.tablewright.testing.Lake.people;
import static io.tablewright.testing.Lake.sql;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Meddler;
import io.tablewright.testing.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeltaRefreshTest {
  @TempDir Path folder;

  @Test
  void oneCommitKeepsTheDefinitionAndTheBackupOutlivesVacuum() {
    Lake lake = new Lake(folder);
    sql(
        "CREATE DATABASE IF NOT EXISTS refresh_delta",
        "CREATE TABLE refresh_delta.t (id INT NOT NULL, name VARCHAR(3)) USING delta"
            + " PARTITIONED BY (name) TBLPROPERTIES (team = 'hr', 'delta.constraints.positive' = 'id > 0')",
        "INSERT INTO refresh_delta.t VALUES (1, 'old'), (2, 'x')");
    String table = "hive:refresh_delta.t";

    assertThat(failed(lake.refresh(table, "id,name\n,a\n2,long\n"))).containsExactly("max-rejects");
    assertThat(lake.refresh(table, "id,name\n-1,a\n", "--dry-run").exits(1).err())
        .contains("positive");
    lake.refresh(table, people(2, "new")).ok();

    assertThat(sql("SELECT * FROM refresh_delta.t")).containsExactly("1|new", "2|new");
    assertThat(lake.run("count", table, "--versions", "all").columns("version"))
        .containsExactly("0", "1", "2");
    assertThat(sql("DESCRIBE DETAIL refresh_delta.t").get(0))
        .contains("(name)", "team -> hr", "id > 0");
    sql(
        "SET spark.databricks.delta.retentionDurationCheck.enabled=false",
        "SET spark.sql.sources.parallelPartitionDiscovery.parallelism=1",
        "VACUUM refresh_delta.t RETAIN 0 HOURS");
    lake.rollback(table).ok();
    assertThat(sql("SELECT * FROM refresh_delta.t")).containsExactly("1|old", "2|x");
  }

  @Test
  void aTableThatChangedSinceItWasCheckedIsLeftToTheOtherWriter() {
    Lake lake = new Lake(folder);
    lake.parquet("delta:t", people(1, "old"));
    String name = "delta.`" + folder + "/t`";

    Run run =
        lake.refresh(
            "t",
            people(1, "new"),
            Meddler.check(() -> sql("INSERT INTO " + name + " VALUES (2, 'old')")));

    assertThat(run.exits(1).err()).contains("changed by someone else");
    assertThat(lake.holds("t", people(2, "old"))).isTrue();
    assertThat(lake.beside("t")).isEmpty();
  }
}
