package io.tablewright.synapse;

import static io.tablewright.synapse.standin.StandIn.error;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.synapse.standin.Catalog;
import io.tablewright.synapse.standin.StandIn;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import io.tablewright.testing.SqlFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Connecting and counting, on stand-ins for each edition. */
@Tag("once")
class SynapseTest extends SqlFixture {
  private static final int ALWAYS = Integer.MAX_VALUE;
  private static final String COUNTING = "^SELECT 0 AS i";

  private StandIn server;
  private String database = "dw";

  @Override
  public Connection connect() throws SQLException {
    return new com.microsoft.sqlserver.jdbc.SQLServerDriver()
        .connect(StandIn.withLogin(server.url(database)), new Properties());
  }

  private Shell start(int edition, int tables, String... settings) throws Exception {
    server = new StandIn(edition, "dw", "mart");
    sql(
        IntStream.range(0, tables)
            .mapToObj(i -> "CREATE TABLE [dbo].[t" + i + "] ([id] int)")
            .toArray(String[]::new));
    server.reset();
    return configure("synapse", StandIn.withLogin(server.url("dw")), settings);
  }

  @AfterEach
  void stop() throws Exception {
    Sqlfluff.collect(server.statements());
    server.close();
  }

  @AfterAll
  static void parse() throws Exception {
    Sqlfluff.parseCollected();
  }

  @Test
  void countsTheLakeAndSeveralPoolsInOneResult() throws Exception {
    Shell shell = start(StandIn.DEDICATED, 1, "databases: [mart]");
    database = "mart";
    sql("CREATE TABLE [dbo].[t0] ([id] int)", "INSERT INTO [dbo].[t0] VALUES (1)");
    server.database("mart").run("UPDATE sys.databases SET is_read_committed_snapshot_on = 1");
    Shell.spark().sql("CREATE DATABASE beside_pool");
    Shell.spark().range(5).write().saveAsTable("beside_pool.lake");

    Run run = shell.json("count", "hive:beside_pool.*", "db:*", "--history", "audit").ok();

    assertThat(
            run.columns(
                "connection", "database_name", "schema_name", "table_name", "row_count", "detail"))
        .containsExactlyInAnyOrder(
            "hive beside_pool null lake 5 null",
            "db dw dbo t0 0 the pool reads uncommitted data, so rows of a running load may be included",
            "db mart dbo t0 1 null");
    assertThat(shell.json("count", "audit").columns("row_count")).contains("3");
    assertThat(shell.run("backups", "db:dbo.t0").exits(2).err())
        .contains("db:dw.dbo.t0, db:mart.dbo.t0");
    server.reset();
    assertThat(shell.json("count", "db:mart.dbo.*").ok().rows()).hasSize(1);
    assertThat(server.statements("LOGIN")).containsOnly("LOGIN mart");
  }

  @Test
  void countsManyTablesToARoundTripAndThreeRoundTripsAtOnce() throws Exception {
    Shell shell = start(StandIn.DEDICATED, 101);
    var running = new AtomicInteger();
    var most = new AtomicInteger();
    var together = new CountDownLatch(3);
    server.before(
        COUNTING,
        ALWAYS,
        () -> {
          most.accumulateAndGet(running.incrementAndGet(), Math::max);
          together.countDown();
          together.await(20, TimeUnit.SECONDS);
        });
    server.after(COUNTING, ALWAYS, running::decrementAndGet);

    assertThat(shell.json("count", "db:*").ok().number("tables")).isEqualTo(101);

    assertThat(server.statements(COUNTING)).hasSize(5);
    assertThat(most).hasValue(3);
  }

  @Test
  void aFailedBatchIsNarrowedToTheTablesAtFault() throws Exception {
    Shell shell = start(StandIn.DEDICATED, 9, "query-timeout: 1s");
    server.before(
        "\\[t1]", ALWAYS, error(229, "The SELECT permission was denied on 'paused_jobs'."));
    server.before("\\[t4]", ALWAYS, StandIn.stall());

    List<String> rows =
        shell.json("count", "db:*").exits(3).columns("table_name", "status", "detail");

    assertThat(rows).filteredOn(row -> row.contains(" ok ")).hasSize(7);
    assertThat(rows.get(1)).contains("t1 failed", "permission was denied", "Grant the login");
    assertThat(rows.get(4)).contains("t4 failed", "query-timeout");
    assertThat(server.statements("\\[t1]")).as("the batch, then the table alone").hasSize(2);
  }

  @Test
  void transientErrorsAreRetriedUpToTheLimit() throws Exception {
    Shell shell = start(StandIn.DEDICATED, 1, "retries: 3");
    server.before("LOGIN", 2, error(42109, "The SQL pool is warming up."));
    server.before(COUNTING, 1, error(40501, "The service is currently busy."));
    server.after(COUNTING, 1, StandIn.disconnect());
    assertThat(shell.json("count", "db:*").ok().columns("row_count")).containsExactly("0");

    server.reset();
    server.before("LOGIN", ALWAYS, error(40613, "The database is not currently available."));
    assertThat(shell.json("count", "db:*").exits(3).out()).contains("raise retries");
    assertThat(server.statements("LOGIN")).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource({
    "42108, Cannot connect., Resume the pool",
    "40892, Cannot connect to database when it is paused., Resume the pool",
    "18456, Login failed., credentials",
    "4060, Cannot open database., that the database exists"
  })
  void aPoolThatRefusesFailsAtOnceAndAlone(int number, String message, String remedy)
      throws Exception {
    Shell shell = start(StandIn.DEDICATED, 1, "databases: [mart]");
    server.before("LOGIN mart", ALWAYS, error(number, message));

    List<String> rows =
        shell.json("count", "db:*").exits(3).columns("database_name", "status", "detail");

    assertThat(rows).hasSize(2);
    assertThat(rows.get(0)).startsWith("dw ok");
    assertThat(rows.get(1)).startsWith("mart failed").contains(remedy);
    assertThat(server.statements("LOGIN mart")).hasSize(1);
  }

  @Test
  void aPoolThatPausesMidwayIsNotAskedAboutEachTable() throws Exception {
    Shell shell = start(StandIn.DEDICATED, 60, "concurrency: 1");
    server.after(COUNTING, 1, () -> server.before("", ALWAYS, error(42108, "Paused.")));

    assertThat(shell.json("count", "db:*").exits(3).number("failed")).isEqualTo(35);
    assertThat(server.statements(COUNTING)).hasSize(2);
  }

  @Test
  void anUnreachablePoolDoesNotStopTheLake() throws Exception {
    Shell shell = start(StandIn.DEDICATED, 0);
    server.close();

    List<String> rows =
        shell
            .json("count", "db:*", source("SELECT 1 AS id"))
            .exits(3)
            .columns("status", "row_count", "detail");

    assertThat(rows)
        .hasSize(2)
        .contains("ok 1 null")
        .anyMatch(row -> row.matches("failed.*host and port.*"));
  }

  @Test
  void aCertificateThatNobodyVouchesForGetsNoPassword() throws Exception {
    start(StandIn.DEDICATED, 0);
    Shell shell = configure("synapse", StandIn.withLogin(server.untrustingUrl("dw")));

    assertThat(shell.json("count", "db:*").exits(3).out()).contains("trust store");
    assertThat(server.statements("LOGIN")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {StandIn.DEDICATED, StandIn.SQL_SERVER})
  void saysWhenTheCatalogMayHideTables(int edition) throws Exception {
    Shell shell = start(edition, 1);
    Catalog dw = server.database("dw");
    Supplier<String> said = () -> shell.run("count", "db:*").ok().err();
    server.demote("readers");
    dw.grant("CONTROL", "someone else");
    assertThat(said.get()).contains("VIEW DEFINITION");
    dw.grant("VIEW DEFINITION", "readers");
    dw.deny("VIEW DEFINITION", "someone else");
    assertThat(said.get()).doesNotContain("VIEW DEFINITION");
    dw.deny("VIEW DEFINITION", StandIn.USER);
    assertThat(said.get()).contains("VIEW DEFINITION");
    server.demote("db_owner");
    assertThat(said.get()).contains("VIEW DEFINITION");
    server.enterAsDbo();
    assertThat(said.get()).doesNotContain("VIEW DEFINITION");
  }

  @Test
  void takesBackAnExchangeThatTheReleaseLeftHalfSwitched() throws Exception {
    Shell shell = start(StandIn.DEDICATED, 0);
    restore("pool-journal.sql");
    assertThat(rows("SELECT * FROM [dbo].[t]")).containsExactly("11", "2");

    assertThat(shell.json("rollback", "db:t").ok().err()).contains("undid an interrupted refresh");
    assertThat(rows("SELECT * FROM [dbo].[t]")).containsExactly("1", "11");
    assertThat(rows("SELECT name FROM sys.tables")).containsExactly("t", "tablewright_control");
  }

  @Test
  void finishesAnExchangeThatTheReleaseLeftWhollySwitched() throws Exception {
    Shell shell = start(StandIn.DEDICATED, 0);
    restore("pool-journal.sql");
    sql("UPDATE [dbo].[t] SET [id] = 12 WHERE [id] = 11");

    assertThat(shell.json("rollback", "db:t").ok().err()).contains("finished an interrupted");
    assertThat(rows("SELECT * FROM [dbo].[t]")).containsExactly("1", "11");
  }

  @Test
  void keepsAWriteToAnExchangeThatTheReleaseLeftAndItsBackup() throws Exception {
    Shell shell = start(StandIn.DEDICATED, 0);
    restore("pool-journal.sql");
    sql("INSERT INTO [dbo].[t] VALUES (3)");

    assertThat(shell.json("rollback", "db:t").ok().err()).contains("rollback --backup 1");
    assertThat(rows("SELECT * FROM [dbo].[t]")).containsExactly("11", "2", "3");
    assertThat(shell.json("backups", "db:t").ok().columns("rows")).containsExactly("2");
  }

  @Test
  void anAppendThatATriggerRollsBackFails() throws Exception {
    Shell shell = start(StandIn.SQL_SERVER, 1);
    server.after("^INSERT INTO \\[dbo]", 1, StandIn.rollBackInTrigger());
    assertThat(append(shell, "db:t0", "id\n1\n").exits(3).err()).contains("ended in the trigger");
    assertThat(rows("SELECT * FROM [dbo].[t0]")).isEmpty();
  }

  @Test
  void anAppendLeavesOutColumnsThatAreGeneratedAlways() throws Exception {
    Shell shell = start(StandIn.SQL_SERVER, 0);
    sql("CREATE TABLE [dbo].[t] ([id] int, [valid_from] datetime2(0))");
    server
        .database("dw")
        .run("UPDATE sys.columns SET generated_always_type = 1 WHERE name = 'valid_from'");
    append(shell, "db:t", "id\n1\n").ok();
    append(shell, "db:t", "id,valid_from\n2,2024-01-01 10:00:00\n").ok();
    assertThat(rows("SELECT * FROM [dbo].[t]")).containsExactly("1 null", "2 null");
  }

  /** Whatever is lost, the status tells whether the row is there, or says to look. */
  @ParameterizedTest
  @CsvSource({
    "before, ^INSERT INTO \\[dbo], 3",
    "after, SET exchanged = 1, 3",
    "before, ^IF .*COMMIT TRAN, 3",
    "after, ^IF .*COMMIT TRAN, 0",
    "before, ^set implicit_transactions off, 0",
    "before, IDENTITY_INSERT .* OFF, 0",
    "after, ^DROP TABLE, 0"
  })
  void anAppendKnowsWhetherItCommittedWhenItsConnectionIsLost(
      String when, String statement, int exit) throws Exception {
    Shell shell = start(StandIn.SQL_SERVER, 0);
    sql("CREATE TABLE [dbo].[t] ([id] int NOT NULL IDENTITY(1, 1))");
    if (when.equals("before")) {
      server.before(statement, 1, StandIn.disconnect());
    } else {
      server.after(statement, 1, StandIn.disconnect());
    }
    assertThat(append(shell, "db:t", "id\n1\n").exits(exit).err()).doesNotContain("not known");
    if (exit != 0) {
      append(shell, "db:t", "id\n1\n").ok();
    }
    assertThat(rows("SELECT * FROM [dbo].[t]")).containsExactly("1");
    assertThat(rows("SELECT name FROM sys.tables")).containsExactly("t", "tablewright_control");
  }

  @Test
  void anAppendThatCannotAskSaysToLookAndIsClearedAwayOnceItsLeaseExpires() throws Exception {
    Shell shell = start(StandIn.SQL_SERVER, 1, "retries: 0");
    server.after("SET exchanged = 1", 1, () -> server.before("", ALWAYS, StandIn.disconnect()));
    assertThat(append(shell.at("2024-05-01T02:00Z"), "db:t0", "id\n1\n").exits(3).err())
        .contains("Look at the table");
    server.reset();
    String landing = "SELECT name FROM sys.tables WHERE name LIKE '%append%'";
    append(shell.at("2024-05-01T02:09Z"), "db:t0", "id\n1\n").ok();
    assertThat(rows(landing)).hasSize(1);
    append(shell.at("2024-05-01T02:11Z"), "db:t0", "id\n2\n").ok();
    assertThat(rows(landing)).isEmpty();
    assertThat(rows("SELECT * FROM [dbo].[t0]")).containsExactly("1", "2");
  }

  @Test
  void aRollbackThatDidNotBringTheRowsBackKeepsTheBackup() throws Exception {
    Shell shell = start(StandIn.SQL_SERVER, 1);
    sql("INSERT INTO [dbo].[t0] VALUES (1)");
    server.before("^INSERT INTO \\[dbo]", 1, error(2627, "A key is there twice."));
    server.after("ROLLBACK TRAN", 1, () -> server.database("dw").run("DELETE FROM dbo.t0"));
    assertThat(refresh(shell, "db:t0", source("SELECT 7 AS id")).exits(3).err())
        .contains("rollback --backup 1")
        .doesNotContain("unchanged", "untouched");
    shell.json("rollback", "db:t0", "--backup", 1).ok();
    assertThat(rows("SELECT * FROM [dbo].[t0]")).containsExactly("1");
  }

  @Test
  void aRecordThatTheControlTableRefusesIsNotBlamedOnTheRows() throws Exception {
    Shell shell = start(StandIn.SQL_SERVER, 1);
    server.before("SET journal = @", 1, error(8152, "Data would be truncated."));
    assertThat(refresh(shell, "db:t0", source("SELECT 7 AS id")).exits(3).err())
        .contains("refused a record")
        .doesNotContain("Correct the rows");
  }

  @ParameterizedTest
  @ValueSource(ints = {StandIn.DEDICATED, StandIn.SERVERLESS})
  void externalTablesAreCountedExactlyAndReadButNotWritten(int edition) throws Exception {
    Shell shell = start(edition, 0);
    sql("CREATE EXTERNAL TABLE [dbo].[lake] ([id] int)");
    server.database("dw").add("dbo.lake", 7);
    server.reset();
    Path same = source("SELECT 7 AS id");

    assertThat(shell.json("count", "db:*", "--estimate").ok().columns("row_count", "method"))
        .containsExactly("1 query");
    assertThat(shell.json("diff", "db:lake", same, "--split-by", "id").ok().number("unchanged"))
        .isEqualTo(1);
    assertThat(refresh(shell, "db:lake", same).exits(2).err()).contains("cannot be");
  }

  @Test
  void sqlServerReplacesInOneTransaction() throws Exception {
    Shell shell = start(StandIn.SQL_SERVER, 0);
    sql(
        "CREATE TABLE [dbo].[t] ([id] int NOT NULL IDENTITY(1, 1), [v] varchar(5))",
        "INSERT INTO [dbo].[t] ([v]) VALUES ('old')");
    Path source = source("SELECT 7 AS id, 'new' AS v");

    server.before("^INSERT INTO \\[dbo]", 1, error(547, "A CHECK constraint is broken."));
    assertThat(refresh(shell, "db:t", source).exits(1).err()).contains("CHECK constraint");
    assertThat(rows("SELECT * FROM [dbo].[t]")).containsExactly("1 old");

    server.after("COMMIT TRAN", 1, StandIn.disconnect());
    refresh(shell, "db:t", source).ok();
    assertThat(rows("SELECT * FROM [dbo].[t]")).containsExactly("7 new");
    assertThat(
            shell.json("count", "db:*", "--estimate").ok().columns("row_count", "method", "detail"))
        .containsExactly("1 estimate null");

    int id = server.database("dw").idOf("[dbo].[t]");
    server.database("dw").add("sys.foreign_keys", "fk_orders", 1, id);
    server.database("dw").add("sys.triggers", "audit", id, 0);
    assertThat(shell.run("rollback", "db:t").exits(2).err())
        .contains("foreign key fk_orders", "trigger audit");
  }

  @Test
  void aPasswordInAUrlNeverShows(@TempDir Path own) throws Exception {
    start(StandIn.DEDICATED, 0);
    Files.writeString(
        own.resolve("tablewright.yaml"),
        "connections: {pool: {type: synapse, url: 'jdbc:sqlserver://127.0.0.1:1;user=etl;password={hunter-two; too};loginTimeout=1'}}");
    Run run = Shell.in(own).fork("count", "pool:*", "--verbose").exits(3);
    assertThat(run.out() + run.err()).contains("pool").doesNotContain("hunter-two");
  }
}
