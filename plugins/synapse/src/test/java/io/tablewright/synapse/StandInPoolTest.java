package io.tablewright.synapse;

import static io.tablewright.synapse.standin.StandIn.disconnect;
import static io.tablewright.synapse.standin.StandIn.error;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.tablewright.synapse.standin.Catalog;
import io.tablewright.synapse.standin.StandIn;
import io.tablewright.testing.Run;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writing to a dedicated pool, and what only a stand-in can be made to do. */
@Tag("once")
class StandInPoolTest extends PoolScenarios {
  private static final String HEAP = "DISTRIBUTION = ROUND_ROBIN, HEAP";
  private static final String MONTHS =
      HEAP + ", PARTITION ([day] RANGE LEFT FOR VALUES ('2024-01-31', '2024-02-29'))";
  private static final int ALWAYS = Integer.MAX_VALUE;

  private static StandIn pool;

  @BeforeAll
  static void start() throws Exception {
    pool = new StandIn(StandIn.DEDICATED, "dw");
  }

  @AfterEach
  void reset() {
    Sqlfluff.collect(pool.statements());
    pool.reset();
  }

  @AfterAll
  static void stop() throws Exception {
    pool.close();
    Sqlfluff.parseCollected();
  }

  @Override
  String url() {
    return StandIn.withLogin(pool.url("dw"));
  }

  @Test
  void theStandInEnforcesTheDocumentedRules() throws Exception {
    create("t", HEAP);
    create("other", MONTHS);
    pool.database("dw").inflate(quoted("t"), 3_000_000_000L);

    assertThat(refusal("USE [dw]")).isEqualTo(40508);
    assertThat(refusal("SELECT COUNT(*) FROM " + quoted("t"))).isEqualTo(8115);
    assertThat(refusal("set implicit_transactions on", "DROP TABLE " + quoted("t")))
        .isEqualTo(111212);
    assertThat(refusal("ALTER TABLE " + quoted("other") + " SWITCH TO " + quoted("t")))
        .isEqualTo(4944);
    create("full", HEAP);
    assertThat(refusal("ALTER TABLE " + quoted("full") + " SWITCH TO " + quoted("t")))
        .isEqualTo(4905);
    pool.reset();
    assertThat(shell.json("count", reference("t")).ok().columns("row_count"))
        .containsExactly("3000000000");
  }

  private int refusal(String... statements) {
    return assertThrows(SQLException.class, () -> sql(statements)).getErrorCode();
  }

  @Test
  void rowsOfATaskThatFailedAfterItsCopyAreNotLoadedTwice() throws Exception {
    create("t", HEAP);
    pool.after("BULK ROWS", 1, disconnect());
    refresh("t").ok();
    assertNew("t");
    assertThat(pool.statements("UPDATE STATISTICS")).hasSize(1);
  }

  @Test
  void aFileWhoseLoadIsRepeatedIsAppendedOnce() throws Exception {
    create("t", HEAP);
    Files.writeString(folder.resolve("more.csv"), "id,day,name\n7,2024-02-29,七\n");
    pool.after("BULK ROWS", 1, disconnect());

    Run run = shell.json("convert", "more.csv", "--to", reference("t"), "--mode", "append");

    assertThat(run.ok().number("rows_read")).isEqualTo(1);
    assertThat(content("t"))
        .containsExactly("1 2024-01-15 one", "2 2024-03-15 null", "7 2024-02-29 七");
  }

  @Test
  void copiesIntoThePoolFromAStagingFolder() throws Exception {
    create("t", HEAP);
    pool.mount(folder);
    shell = configurePool("staging: stage", "staging-url: https://lake.example/stage/");
    pool.after("^COPY INTO", 1, disconnect());

    refresh("t").ok();

    assertNew("t");
    assertThat(pool.statements("(?i)INSERT BULK")).isEmpty();
    assertThat(folder.resolve("stage")).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "SWITCH.*_old, 1",
    "SWITCH PARTITION 2 TO \\S+\\[t], 1",
    "^RENAME.*_backup, 1",
    "^RENAME|SWITCH, 4"
  })
  void anExchangeSurvivesAnswersThatAreLost(String statement, int times) throws Exception {
    create("t", MONTHS);
    pool.after(statement, times, disconnect());
    refresh("t").ok();
    assertNew("t");
    shell.json("rollback", reference("t")).ok();
    assertOld("t");
  }

  /** With a partition empty, and with old rows beside new ones. */
  @ParameterizedTest
  @ValueSource(strings = {"PARTITION 1 TO \\S+_old", "PARTITION 2 TO \\S+\\[t]"})
  void theNextRunTakesBackAnExchangeThatAPauseCutInHalf(String statement) throws Exception {
    pauseAfter(statement);
    assertThat(append(shell, reference("t"), "id,day,name\n9,2024-02-09,x\n").exits(1).err())
        .contains("was interrupted");
    assertThat(shell.json("rollback", reference("t")).ok().err())
        .contains("undid an interrupted refresh");
    assertOld("t");
    assertThat(tables()).containsExactly("t", "tablewright_control");
  }

  @Test
  void theNextRunKeepsAnExchangeThatWasComplete() throws Exception {
    pauseAfter("PARTITION 3 TO \\S+\\[t]");
    assertNew("t");
    assertThat(shell.json("rollback", reference("t")).ok().err())
        .contains("finished an interrupted refresh");
    assertOld("t");
  }

  @Test
  void recoveryKeepsWhatSomeoneWroteDuringTheInterruption() throws Exception {
    pauseAfter("PARTITION 2 TO \\S+\\[t]");
    sql(
        "INSERT INTO " + quoted("t") + " VALUES (8, '2024-02-08', N'to new')",
        "INSERT INTO " + quoted("t") + " VALUES (9, '2024-03-09', N'to old')");
    String said = shell.json("rollback", reference("t")).ok().err();
    assertThat(content("t"))
        .containsExactly("1 2024-01-15 one", "2 2024-03-15 null", "9 2024-03-09 to old");
    refresh("t").ok();
    String kept = tables().stream().filter(name -> name.contains("kept")).findAny().orElseThrow();
    assertThat(said).contains("someone wrote to the new rows", kept);
    assertThat(content(kept)).contains("8 2024-02-08 to new");
  }

  private void pauseAfter(String statement) throws Exception {
    create("t", MONTHS);
    pool.after(statement, 1, () -> pool.before("", ALWAYS, error(42108, "The pool is paused.")));
    assertThat(refresh("t", "--lease", "1s").exits(3).err())
        .contains("stopped halfway", "Resume the pool");
    reset();
  }

  /** The first is refused with the old rows in place, and the second with the table empty. */
  @ParameterizedTest
  @ValueSource(strings = {"SWITCH TO \\S+_old", "_new\\S+ SWITCH"})
  void aRefusedSwitchLeavesTheTableAndNoBackup(String statement) throws Exception {
    create("t", HEAP);
    pool.before(statement, 1, error(103010, "This table cannot be switched."));
    assertThat(refresh("t").exits(3).err()).contains("This table cannot be switched");
    assertOld("t");
    assertThat(tables()).containsExactly("t", "tablewright_control");
  }

  /** It lands after the last checksum: before the old rows go, or before the new ones come. */
  @ParameterizedTest
  @CsvSource({
    "false, SWITCH",
    "false, _new\\S+ SWITCH",
    "true, SWITCH PARTITION 2",
    "true, _new\\S+ SWITCH PARTITION 2"
  })
  void aWriteDuringTheSwitchStaysInTheTable(boolean partitioned, String statement)
      throws Exception {
    create("t", partitioned ? MONTHS : HEAP);
    pool.before(
        statement,
        1,
        () -> sql("INSERT INTO " + quoted("t") + " VALUES (9, '2024-02-09', N'late')"));
    assertThat(refresh("t").exits(1).err()).contains("changed by someone else");
    assertThat(content("t"))
        .containsExactly("1 2024-01-15 one", "2 2024-03-15 null", "9 2024-02-09 late");
    assertThat(tables()).containsExactly("t", "tablewright_control");
  }

  @Test
  void aSwitchThatArrivesAfterItsRunGaveUpMovesNothing() throws Exception {
    create("t", HEAP);
    var late = new AtomicInteger();
    pool.before("SWITCH", 1, error(103010, "The client has lost sight of this statement."));
    pool.before("^DROP TABLE .*_new", 1, () -> late.set(refusal(pool.statements("SWITCH").get(0))));
    refresh("t").exits(3);
    assertThat(late).hasValue(208);
    assertOld("t");
  }

  @Test
  void reseedsAlthoughTheNewValuesAreNoHigherThanTheOld() throws Exception {
    createWithIdentity("t");
    // The counter of one distribution stays behind the values of another.
    pool.database("dw").add('"' + schema + "\".t", 90, "2024-01-01", "old");
    pool.enterAsDbo();
    refresh("t").ok();
    append(shell, reference("t"), "day,name\n2024-05-05,next\n").ok();
    assertThat(content("t")).contains("91 2024-05-05 next");
  }

  @Test
  void onlyAnOwnerMayAppendIdentityValues() throws Exception {
    createWithIdentity("t");
    pool.demote();
    assertThat(append(shell, reference("t"), "id,day,name\n5,2024-05-05,x\n").exits(2).err())
        .contains("db_owner");
    append(shell, reference("t"), "day,name\n2024-05-05,x\n").ok();
    assertThat(content("t")).containsExactly("1 2024-05-05 x");
  }

  @Test
  void aLoadMayOutlastTheQueryTimeoutButAWaitForTheServerMayNot() throws Exception {
    create("t", HEAP);
    shell = configurePool("query-timeout: 2s");
    String slow =
        "SELECT id, NULL AS day, reflect('java.lang.Thread', 'sleep', id * 500) AS name"
            + " FROM range(1, 4, 1, 1)";
    shell.json("sql", slow, "--to", reference("t"), "--mode", "append").ok();
    pool.after("BULK ROWS", 1, StandIn.stall());
    assertThat(append(shell, reference("t"), "id,day,name\n9,2024-05-05,x\n").exits(3).err())
        .contains("query-timeout");
    assertThat(content("t")).hasSize(5);
  }

  @Test
  void aWriteAfterTheBackupRefusesTheExchange() throws Exception {
    create("t", HEAP);
    pool.before(
        "CREATE TABLE .*_new",
        1,
        () -> sql("UPDATE " + quoted("t") + " SET [name] = N'One' WHERE [id] = 1"));

    assertThat(refresh("t").exits(1).err()).contains("changed by someone else");

    assertThat(content("t")).containsExactly("1 2024-01-15 One", "2 2024-03-15 null");
  }

  @Test
  void refusesTablesThatCannotBeSwitchedSafely() throws Exception {
    sql(
        "CREATE TABLE "
            + quoted("t")
            + " ([id] int NOT NULL IDENTITY(1, 1), [f] float)"
            + " WITH ("
            + HEAP
            + ", PARTITION ([f] RANGE LEFT FOR VALUES (0.1)))");
    Catalog dw = pool.database("dw");
    int id = dw.idOf(quoted("t"));
    dw.add("sys.views", 1, schema, "totals");
    dw.add("sys.indexes", 1, 1, 5, 0, 0, 0, 0);
    dw.add("sys.sql_expression_dependencies", 1, id);
    dw.add("sys.security_policies", 2, 1);
    dw.add("sys.security_predicates", 2, id);
    dw.run("UPDATE sys.columns SET is_masked = 1 WHERE object_id = ?", id);
    pool.demote("loaders");
    dw.grant("UNMASK", "someone else");
    assertThat(refresh("t").exits(2).err()).contains("without VIEW DEFINITION");
    dw.grant("VIEW DEFINITION", "loaders");
    assertThat(refresh("t").exits(2).err())
        .contains(
            "materialized view totals",
            "db_owner",
            "partition boundaries",
            "row-level security",
            "UNMASK");
    assertThat(tables()).containsExactly("t");
  }

  @Test
  void ofRunsThatStartTogetherOneHoldsTheTable() throws Exception {
    create("t", HEAP);
    shell
        .json(
            "sql",
            "SELECT 1L AS id, NULL AS day, NULL AS name LIMIT 0",
            "--to",
            reference("t"),
            "--mode",
            "append")
        .ok();
    // Both ask for the lease before either looks, and the winner stays until the other has left.
    var both = new CyclicBarrier(2);
    var left = new CountDownLatch(1);
    pool.before("^INSERT INTO .*tablewright_control", 2, both::await);
    pool.after("^INSERT INTO .*tablewright_control", 2, both::await);
    pool.before("SWITCH", 1, left::await);
    Callable<Integer> run =
        () -> {
          try {
            return refresh("t").exit();
          } finally {
            left.countDown();
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(2);
    List<Future<Integer>> exits = threads.invokeAll(List.of(run, run), 60, TimeUnit.SECONDS);
    threads.shutdown();

    assertThat(List.of(exits.get(0).get(), exits.get(1).get())).containsExactlyInAnyOrder(0, 1);
    assertNew("t");
  }
}
