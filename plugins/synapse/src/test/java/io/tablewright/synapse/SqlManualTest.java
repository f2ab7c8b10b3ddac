package io.tablewright.synapse;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.synapse.standin.StandIn;
import io.tablewright.testing.Manual;
import io.tablewright.testing.PostgresFixture;
import java.nio.file.Files;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** Runs the commands of docs/sql-databases.md, on PostgreSQL and the stand-in for a pool. */
class SqlManualTest extends PostgresFixture {
  @Test
  void everyCommandRuns() throws Exception {
    sql("CREATE TABLE emp AS SELECT 1 AS id");
    Files.writeString(folder.resolve("new.csv"), "id\n2\n");
    spark().sql("SELECT 1 AS id").write().parquet(folder + "/lake/emp");
    spark().sql("SELECT 3 AS id").write().parquet(folder + "/stage/emp");
    try (StandIn pool = new StandIn(StandIn.DEDICATED, "dw")) {
      String poolUrl = StandIn.withLogin(pool.url("dw"));
      try (Connection setUp =
          new com.microsoft.sqlserver.jdbc.SQLServerDriver().connect(poolUrl, new Properties())) {
        setUp.createStatement().execute("CREATE TABLE [dbo].[emp] ([id] int) WITH (HEAP)");
      }
      Files.writeString(
          folder.resolve("tablewright.yaml"),
          "connections: {pg: {type: jdbc, url: '%s'}, pool: {type: synapse, url: '%s'}}"
              .formatted(url(), poolUrl));

      List<String> ran = new ArrayList<>();
      for (List<String> command : Manual.commandsForAService("docs/sql-databases.md")) {
        shell.run(command.toArray()).ok();
        ran.add(command.get(0));
      }

      assertThat(ran).contains("count", "diff", "convert", "refresh", "rollback");
      assertThat(rows("SELECT id FROM emp")).containsExactly("1", "2");
      assertThat(shell.json("backups", "pool:emp").ok().columns("rows")).containsExactly("1", "0");
    }
  }
}
