package io.tablewright.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import io.tablewright.testing.SqlFixture;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The jdbc connector with a driver that it knows nothing of: H2's. */
class OtherDriverTest extends SqlFixture {
  private final String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";

  @Override
  public Connection connect() throws SQLException {
    return new org.h2.Driver().connect(url, new Properties());
  }

  @Test
  void countsAppendsRefreshesAndRollsBack() throws Exception {
    sql(
        "CREATE TABLE \"a\"\"b\" (id bigint PRIMARY KEY, \"名 字\" varchar(5), seen timestamp with time zone)",
        "INSERT INTO \"a\"\"b\" VALUES (1, 'one', NULL)");
    Shell shell = configure("jdbc", url);
    String table = "db:a\"b";
    String rows =
        "SELECT id, 'new' AS `名 字`, TIMESTAMP'2024-01-01 10:00:00Z' AS seen FROM range(2, 2502)";

    shell.json("sql", rows, "--to", table, "--mode", "append").ok();
    assertThat(shell.json("count", "db:*").ok().columns("schema_name", "table_name", "row_count"))
        .containsExactly("PUBLIC a\"b 2501");

    Path source = source(rows + " WHERE id < 4");
    refresh(shell, table, source).ok();
    assertThat(shell.json("diff", table, source).ok().number("unchanged")).isEqualTo(2);
    shell.json("rollback", table).ok();
    assertThat(rows("SELECT COUNT(*) FROM \"a\"\"b\"")).containsExactly("2501");

    sql("CREATE TABLE child (id bigint REFERENCES \"a\"\"b\")");
    assertThat(refresh(shell, table, source).exits(2).err()).contains("foreign key of CHILD");
  }

  @Test
  void saysWhereAMissingDriverGoesWithoutShowingTheUrl() throws Exception {
    Run run =
        configure("jdbc", "jdbc:other:scott/tiger99@127.0.0.1:1").run("backups", "db:t").exits(2);
    assertThat(run.err()).contains("plugins folder").doesNotContain("tiger99");
  }

  @Test
  void loadsEachFileOnce() throws Exception {
    assertLoads(configure("jdbc", url), "db:FEED", "");
  }
}
