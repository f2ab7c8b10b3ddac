package io.tablewright.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.PostgresFixture;
import io.tablewright.testing.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Appending, refreshing and rolling back on a real PostgreSQL. */
class PostgresWriteTest extends PostgresFixture {
  private static final List<String> OLD = List.of("1 one", "2 two");
  private static final List<String> NEW = List.of("2 TWO", "70 new");

  private Path next;

  @BeforeEach
  void createTable() throws Exception {
    sql(
        "CREATE TABLE emp (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name varchar(5) NOT NULL)",
        "INSERT INTO emp (name) VALUES ('one'), ('two')");
    next = Files.writeString(folder.resolve("next.csv"), "id,name\n2,TWO\n70,new\n");
  }

  private List<String> emp() throws Exception {
    return rows("SELECT * FROM emp");
  }

  private List<String> workTables() throws Exception {
    return rows(
        "SELECT split_part(tablename, '_', 2) FROM pg_tables WHERE schemaname = 'tablewright'");
  }

  @Test
  void refreshesAndRollsBackWithOnlyTheDocumentedGrants() throws Exception {
    sql("CREATE VIEW names AS SELECT name FROM emp");
    logInWith(
        "CREATE SCHEMA tablewright AUTHORIZATION %s",
        "GRANT SELECT, INSERT, DELETE ON emp TO %s",
        "GRANT SELECT, UPDATE ON SEQUENCE emp_id_seq TO %s");

    Run run = refresh(shell, "db:emp", next, "--key", "id").ok();

    assertThat(Stream.of("added", "removed", "changed").map(run::number)).containsOnly(1L);
    assertThat(emp()).isEqualTo(NEW);
    assertThat(rows("SELECT * FROM names")).containsExactly("TWO", "new");
    assertThat(rows("SELECT nextval('emp_id_seq')")).containsExactly("71");

    shell.json("rollback", "db:emp").ok();

    assertThat(emp()).isEqualTo(OLD);
    assertThat(rows("SELECT nextval('emp_id_seq')")).containsExactly("72");
    assertThat(workTables()).containsExactly("backup", "backup", "control");
    assertThat(shell.json("count", "db:*").ok().columns("table_name")).containsExactly("emp");
  }

  @Test
  void valuesOfEveryTypeSurviveTheWayThroughSpark() throws Exception {
    sql(
        "CREATE TYPE mood AS ENUM ('ok')",
        """
        CREATE TABLE "a.b 表" (b bool, s smallint, "a""b" bigint, r real, f float8, n numeric,
          wide numeric(60, 20), m money, "a]b" text, c char(3), bytes bytea, d date, at timestamp,
          tz timestamptz, t time, i interval, u uuid, j json, a text[], e mood, bits bit(3), ip inet,
          span tstzrange, doubled int GENERATED ALWAYS AS (s * 2) STORED)""",
        "CREATE TABLE original (LIKE \"a.b 表\" INCLUDING GENERATED)",
        """
        INSERT INTO original VALUES
          (true, -32768, 9223372036854775807, 0.1, 'NaN', 1.000000000000000001,
           1234567890123456789012345678901234567890.12345678901234567891, 12.34,
           E'tab\\t\\\\N line\\r\\n😀', 'a', '\\x00ff5c', '0044-03-15 BC', '1986-01-01 00:05:00.000001',
           '12000-01-01 00:00Z', '24:00', '1 year 2 s', gen_random_uuid(), '{"a" : 1}',
           '{a,NULL,"b c"}', 'ok', '101', '10.0.0.0/8', '[2024-01-01Z,)'),
          (NULL, NULL, NULL, '-Infinity', '-0', NULL, NULL, NULL, '', NULL, '', '1582-10-10', NULL, NULL,
           NULL, NULL, NULL, NULL, '{}', NULL, NULL, NULL, NULL)""");

    refresh(shell, "db:public.\"a.b 表\"", "db:original").ok();

    assertThat(rows("SELECT x::text FROM \"a.b 表\" x"))
        .isEqualTo(rows("SELECT x::text FROM original x"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          numeric(5,-2)  | 1234                     | 1200
          money          | 1.239                    | $1,000.20
          numeric(4,1)[] | {1.26}                   | {1.2}
          varchar(2)[]   | {abc}                    | {ab}
          timestamp(0)[] | {2020-01-01T10:00:00.7}  | {}
          interval(0)    | 1.6 seconds              | 00:00:02
          interval year  | 1 year 5 months          | 1 year
          "char"         | ab                       | a
          bit(3)         | 1010                     | 101
          time           | 2020-01-01 10:00:00      | 10:00:00.5
          time           | 10:00:00+05              | 24:00:00
          timetz         | 2020-01-01 10:00:00+05   | 10:00:00+05
          """)
  void aValueThatTheServerWouldChangeIsRefused(String type, String changed, String kept)
      throws Exception {
    sql("CREATE TABLE q (v " + type + ")");
    append(shell, "db:q", "v\n\"" + changed + "\"\n").exits(1);
    append(shell, "db:q", "v\n\"" + kept + "\"\n").ok();
    assertThat(rows("SELECT v::text FROM q")).containsExactly(kept);
  }

  @Test
  void appendsAllRowsOrNone() throws Exception {
    shell.json("sql", "SELECT 'three' AS NAME", "--to", "db:emp", "--mode", "append").ok();
    assertThat(emp()).containsExactly("1 one", "2 two", "3 three");

    for (String rows :
        List.of("(9, 'ok'), (1, 'twice')", "(9, 'too long')", "(9, NULL)", "(9.5, 'half')")) {
      shell
          .json(
              "sql",
              "SELECT * FROM VALUES " + rows + " t(id, name)",
              "--to",
              "db:emp",
              "--mode",
              "append")
          .exits(1);
    }
    assertThat(emp()).hasSize(3);
    assertThat(workTables()).containsExactly("control");
  }

  @Test
  void appendsAFileWithOrWithoutItsIdentityAndAllRowsOrNone() throws Exception {
    append("name\nthree\n", "emp").ok();
    append("name,id\nnine,9\n", "emp").ok();
    append("id,name\n10,ok\n1,twice\n", "emp").exits(1);
    Path anyText = Files.writeString(folder.resolve("s.json"), "{\"name\": \"string\"}");

    assertThat(append("name\nfive    \n", "emp", "--schema", anyText).exits(1).err())
        .contains("longer than 5 characters");
    assertThat(
            append("name\n\"\"\nNA\n", "emp", "--schema", anyText, "--null-value", "NA")
                .exits(1)
                .err())
        .contains("name");
    assertThat(append("id\n11\n", "emp").exits(2).err()).contains("no column name");
    assertThat(emp()).containsExactly("1 one", "2 two", "3 three", "9 nine");
    assertThat(workTables()).containsExactly("control");
  }

  @Test
  void aFilesValuesOfEveryTypeArriveAsTheyAre() throws Exception {
    sql(
        "CREATE TABLE t (b bool, s smallint, r real, f float8, n numeric(30, 2), x text, y bytea, d date, at timestamp, tz timestamptz, j json)");

    append(
            "b,s,r,f,n,x,y,d,at,tz,j\n"
                + "yes,-3,0.1,1e300,12.5,\\N,a,0044-03-15,1986-01-01 00:05:00.000001,2024-01-01T10:00+05:45,[1]\n",
            "t")
        .ok();

    assertThat(rows("SELECT b, s, r, f, n, x, y, d, at, tz AT TIME ZONE 'UTC', j FROM t"))
        .containsExactly(
            "t -3 0.1 1e+300 12.50 \\N \\x61 0044-03-15 1986-01-01 00:05:00.000001 2024-01-01 04:15:00 [1]");
  }

  private Run append(String csv, String table, Object... more) throws Exception {
    return append(shell, "db:" + table, csv, more);
  }

  @Test
  void aBrokenConstraintLeavesTheTableAsItWas() throws Exception {
    sql("ALTER TABLE emp ADD CONSTRAINT small CHECK (id < 50)");
    assertThat(refresh(shell, "db:emp", next).exits(1).err()).contains("small");
    assertThat(emp()).isEqualTo(OLD);
    assertThat(workTables()).containsExactly("control");
    assertThat(rows("SELECT * FROM tablewright.tablewright_control")).isEmpty();
  }

  @Test
  void refusesATableWhoseReplacementWouldTouchOthers() throws Exception {
    sql(
        "CREATE TABLE pay (id int REFERENCES emp ON DELETE CASCADE)",
        "CREATE FUNCTION nothing() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'",
        "CREATE TRIGGER audit AFTER DELETE ON emp EXECUTE FUNCTION nothing()",
        "CREATE RULE copy AS ON INSERT TO emp DO ALSO NOTIFY someone",
        "CREATE TABLE heir () INHERITS (emp)");
    logInWith("GRANT ALL ON emp TO %s", "ALTER TABLE emp ENABLE ROW LEVEL SECURITY");

    assertThat(refresh(shell, "db:emp", next).exits(2).err())
        .contains(
            "pay_id_fkey of pay",
            "trigger audit",
            "rule copy",
            "heir inherits",
            "row-level security");
  }

  @Test
  void refreshesAPartitionedTableThatRefersToItself() throws Exception {
    sql(
        "CREATE TABLE tree (id int PRIMARY KEY, parent int REFERENCES tree) PARTITION BY LIST (id)",
        "CREATE TABLE rest PARTITION OF tree DEFAULT",
        "INSERT INTO tree VALUES (1, NULL), (2, 1)");
    refresh(shell, "db:tree", source("SELECT * FROM VALUES (3, 4), (4, NULL) t(id, parent)")).ok();
    assertThat(rows("SELECT * FROM tree")).containsExactly("3 4", "4 null");
  }

  @Test
  void aWriteThatCommitsDuringTheRefreshIsNotLost() throws Exception {
    Future<Run> run;
    try (Connection writer = holding("UPDATE emp SET name = 'mine' WHERE id = 1")) {
      run = inBackground(() -> refresh(shell, "db:emp", next));
      awaitBlocked("LOCK TABLE");
      assertThat(shell.run("rollback", "db:emp").exit()).isNotZero();
      writer.commit();
    }
    assertThat(run.get().exits(1).err()).contains("changed by someone else");
    assertThat(emp()).containsExactly("1 mine", "2 two");
  }

  @Test
  void aDamagedBackupIsNotRestored() throws Exception {
    refresh(shell, "db:emp", next).ok();
    String backup =
        rows("SELECT tablename FROM pg_tables WHERE tablename LIKE 'tablewright_backup%'").get(0);
    sql("UPDATE tablewright." + backup + " SET name = 'One' WHERE id = 1");

    assertThat(shell.run("rollback", "db:emp").exits(2).err()).contains("has been changed");
    assertThat(emp()).isEqualTo(NEW);
  }

  /** Makes the refresh wait after it has deleted the old rows, and before it has all the new. */
  private Connection gateOnInsert() throws Exception {
    sql(
        "CREATE FUNCTION gate() RETURNS bool LANGUAGE plpgsql AS"
            + " 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN true; END'",
        "ALTER TABLE emp ADD CHECK (gate())");
    return holding("SELECT pg_advisory_xact_lock(1)");
  }

  @Test
  void connectionsKilledInsideTheExchangeAreReplaced() throws Exception {
    Future<Run> run;
    try (Connection gate = gateOnInsert()) {
      run = inBackground(() -> refresh(shell, "db:emp", next));
      awaitBlocked("INSERT INTO \"public\"");
      assertThat(emp()).as("what readers see meanwhile").isEqualTo(OLD);
      killConnections();
    }
    run.get().ok();
    assertThat(emp()).isEqualTo(NEW);
    assertThat(workTables()).containsExactly("backup", "control");
  }

  @Test
  void connectionsKilledInsideTheLoadDoNotRepeatRows() throws Exception {
    // The domain's check runs as rows are copied: some tasks are done when the last one stops.
    sql(
        "CREATE FUNCTION gate(id bigint) RETURNS bool LANGUAGE plpgsql AS"
            + " 'BEGIN IF id = 2999 THEN PERFORM pg_advisory_xact_lock_shared(1); END IF; RETURN true; END'",
        "CREATE DOMAIN gated AS bigint CHECK (gate(VALUE))",
        "CREATE TABLE big (id gated)");
    Future<Run> run;
    try (Connection gate = holding("SELECT pg_advisory_xact_lock(1)")) {
      run =
          inBackground(
              () ->
                  shell.json(
                      "sql",
                      "SELECT * FROM range(0, 3000, 1, 3)",
                      "--to",
                      "db:big",
                      "--mode",
                      "append"));
      awaitBlocked("COPY");
      killConnections();
    }
    run.get().ok();
    assertThat(rows("SELECT COUNT(*), COUNT(DISTINCT id) FROM big")).containsExactly("3000 3000");
  }

  private void killAt(String statement, Object... command) throws Exception {
    Process process = shell.process(List.of(), command).start();
    try {
      awaitBlocked(statement);
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  @Test
  void theExchangeOfAKilledProcessIsNeverPublished() throws Exception {
    try (Connection gate = gateOnInsert()) {
      killAt("INSERT INTO \"public\"", "refresh", "db:emp", "--from", next);
    }
    append("id,name\n1,twice\n", "emp").exits(1);
    assertThat(workTables()).containsExactly("backup", "control");
    assertThat(refresh(shell, "db:emp", next, "--dry-run").ok().err())
        .contains("undid an interrupted refresh", "had not taken effect");
    assertThat(emp()).isEqualTo(OLD);
    assertThat(workTables()).containsExactly("control");
  }

  @Test
  void aKilledAppendNeverCommitsAndTheNextWriteDropsItsLandingTable() throws Exception {
    sql(
        "CREATE FUNCTION gate() RETURNS trigger LANGUAGE plpgsql AS"
            + " 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END'",
        "CREATE CONSTRAINT TRIGGER slow AFTER INSERT ON emp INITIALLY DEFERRED"
            + " FOR EACH ROW EXECUTE FUNCTION gate()");
    Path more = Files.writeString(folder.resolve("more.csv"), "name\nthree\n");
    try (Connection gate = holding("SELECT pg_advisory_xact_lock(1)")) {
      killAt("", "convert", more, "--to", "db:emp", "--mode", "append");
      assertThat(emp()).isEqualTo(OLD);
    }
    assertThat(workTables()).containsExactly("append", "control");
    append("name\nthree\n", "emp").ok();
    assertThat(rows("SELECT name FROM emp")).containsExactly("one", "three", "two");
    assertThat(workTables()).containsExactly("control");
    assertThat(rows("SELECT * FROM tablewright.tablewright_control")).isEmpty();
  }

  @Test
  void anAppendLeavesTheLandingTableOfALivingOneAlone() throws Exception {
    Future<Run> first;
    try (Connection rival = holding("INSERT INTO emp OVERRIDING SYSTEM VALUE VALUES (8, 'x')")) {
      first = inBackground(() -> append("id,name\n8,first\n", "emp"));
      awaitBlocked("INSERT INTO \"public\"");
      append("id,name\n9,next\n", "emp").ok();
      assertThat(workTables()).containsExactly("append", "control");
    }
    first.get().ok();
    assertThat(emp()).containsExactly("1 one", "2 two", "8 first", "9 next");
  }

  @Test
  void aRerunStopsIfTheCommitOfTheDeadAppendEndsMeanwhile() throws Exception {
    try (Connection gate = gateOnInsert()) {
      killAt(
          "INSERT INTO \"public\"",
          "convert",
          Files.writeString(next, "name\nthree\n"),
          "--to",
          "db:emp",
          "--mode",
          "append");
    }
    Future<Run> rerun;
    try (Connection commit = holding("UPDATE tablewright.tablewright_control SET exchanged = 1")) {
      rerun = inBackground(() -> append("name\nthree\n", "emp"));
      awaitBlocked("UPDATE");
      commit.commit();
    }
    assertThat(rerun.get().exits(3).err()).contains("its rows are now in place");
    assertThat(emp()).isEqualTo(OLD);
  }

  @Test
  void refreshesFromMoreFilesThanAJournalCouldList() throws Exception {
    Path files = Files.createDirectory(folder.resolve("files"));
    for (int id = 1; id <= 14_000; id++) {
      Files.writeString(files.resolve(id + ".csv"), "id,name\n" + id + ",x\n");
    }
    sql("CREATE TABLE wide (id int, name text)");
    refresh(shell, "db:wide", files).ok();
    assertThat(rows("SELECT COUNT(DISTINCT id), COUNT(*) FROM wide"))
        .containsExactly("14000 14000");
  }

  @Test
  void loadsEachFileOnce() throws Exception {
    assertLoads(shell, "db:feed", "");
  }
}
