package io.tablewright.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.PostgresFixture;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Listing, counting and reading on a real PostgreSQL. */
class PostgresReadTest extends PostgresFixture {
  @Test
  void countsTablesOfAnyNameOnceEachWithoutSpark() throws Exception {
    List<String> names = List.of("a]b", "a\"b", "a.b", "a b", "员工表", "x'; DROP--?{d}");
    for (String name : names) {
      sql(
          "CREATE TABLE \""
              + name.replace("\"", "\"\"")
              + "\" AS SELECT generate_series(1, 3) AS id");
    }
    sql(
        "CREATE TABLE parted (id int) PARTITION BY LIST (id)",
        "CREATE TABLE part1 PARTITION OF parted DEFAULT",
        "INSERT INTO parted VALUES (1), (2), (3)",
        "CREATE VIEW seen AS SELECT 1");

    Path classes = folder.resolve("classes.log");
    Run run =
        Shell.finish(
                shell
                    .process(
                        List.of("-Xlog:class+load:file=" + classes),
                        "count",
                        "db:*",
                        "--format",
                        "json")
                    .start())
            .ok();

    assertThat(run.columns("table_name")).hasSize(7).containsAll(names).contains("parted");
    assertThat(run.columns("database_name", "schema_name", "row_count", "method"))
        .containsOnly(database + " public 3 query");
    assertThat(Files.readString(classes))
        .contains("TableCounter")
        .doesNotContain("spark.SparkContext ");
    for (String name : names) {
      assertThat(shell.json("count", "db:public." + name).ok().columns("table_name"))
          .containsExactly(name);
    }
    assertThat(shell.json("count", "db:seen", "db:part1").ok().columns("row_count"))
        .containsExactlyInAnyOrder("1", "3");
  }

  @Test
  void namesThatDifferInWhereTheirDotIsStayApartAndCanBePasted() throws Exception {
    sql("CREATE SCHEMA \"a.b\"", "CREATE SCHEMA a");
    List<String> names =
        List.of("\"a.b\".c", "a.\"b.c\"", "a.\"b*\"", "a.\"b@2\"", "a.\"[b]\"", "a.b");
    for (int i = 0; i < names.size(); i++) {
      sql("CREATE TABLE " + names.get(i) + " AS SELECT generate_series(1, " + (i + 1) + ")");
    }
    String printed = shell.run("count", "db:*").ok().out();
    for (int i = 0; i < names.size(); i++) {
      String reference = "db:" + database + "." + names.get(i);
      assertThat(printed).contains(reference + " ");
      assertThat(shell.json("count", reference).ok().columns("row_count"))
          .containsExactly(String.valueOf(i + 1));
    }
  }

  @Test
  void estimatesOnlyWhatTheCatalogKnows() throws Exception {
    sql(
        "CREATE TABLE known AS SELECT generate_series(1, 9)",
        "ANALYZE known",
        "CREATE TABLE unknown AS SELECT 1");
    assertThat(
            shell
                .json("count", "db:*", "--estimate")
                .ok()
                .columns("table_name", "row_count", "method"))
        .containsExactly("known 9 estimate", "unknown 1 query");
  }

  @Test
  void aTableThatIsDeniedLockedOrFilteredSaysSo() throws Exception {
    sql(
        Stream.of("denied", "filtered", "locked", "open")
            .map(name -> "CREATE TABLE " + name + " AS SELECT 1")
            .toArray(String[]::new));
    logInWith(
        "GRANT SELECT ON filtered, locked, open TO %s",
        "ALTER TABLE filtered ENABLE ROW LEVEL SECURITY");
    Files.writeString(
        folder.resolve("tablewright.yaml"), "\n    query-timeout: 1s", StandardOpenOption.APPEND);

    try (Connection lock = holding("LOCK TABLE locked")) {
      List<String> rows = shell.json("count", "db:*").exits(3).columns("status", "detail");

      assertThat(rows.get(0)).contains("failed", "permission denied", "Grant");
      assertThat(rows.get(1)).contains("ok", "row-level security");
      assertThat(rows.get(2)).contains("failed", "query-timeout");
      assertThat(rows.get(3)).isEqualTo("ok null");
    }
  }

  @Test
  void aCountSurvivesItsConnectionsBeingKilled() throws Exception {
    sql("CREATE TABLE t AS SELECT 1");
    Future<Run> run;
    try (Connection lock = holding("LOCK TABLE t")) {
      run = inBackground(() -> shell.json("count", "db:*"));
      awaitBlocked("SELECT 0");
      killConnections();
    }
    assertThat(run.get().ok().columns("row_count")).containsExactly("1");
  }

  @Test
  void diffsAgainstADeltaTable() throws Exception {
    sql(
        "CREATE TABLE emp (id bigint PRIMARY KEY, \"pay.net\" numeric(9, 2), hired date, seen timestamptz)",
        "INSERT INTO emp SELECT i, i / 4.0, DATE '1500-01-01' + i, '1985-12-31 18:40:00.000001Z' FROM generate_series(1, 20000) i");
    Path delta = folder.resolve("emp");
    spark()
        .sql(
            "SELECT id, CAST(IF(id = 5, 0, id / 4) AS decimal(9, 2)) AS `pay.net`,"
                + " date_add(DATE'1500-01-01', int(id)) AS hired,"
                + " TIMESTAMP'1985-12-31 18:40:00.000001Z' AS seen FROM range(3, 20004)")
        .write()
        .format("delta")
        .save(delta.toString());

    Run run = shell.json("diff", "db:emp", delta, "--key", "id").exits(1);

    assertThat(Stream.of("removed", "added", "changed", "unchanged").map(run::number))
        .containsExactly(2L, 3L, 1L, 19997L);
  }

  @Test
  void slicesThatAreReadInParallelSeeOneMoment() throws Exception {
    // Each slice stops at the view's lock; meanwhile, a row moves from the first slice to the last.
    sql(
        "CREATE TABLE t AS SELECT generate_series(1, 90) AS id",
        "CREATE FUNCTION gate() RETURNS int STABLE LANGUAGE plpgsql AS"
            + " 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN 0; END'",
        "CREATE VIEW v AS SELECT id, gate() FROM t");
    shell =
        configure(
            "jdbc",
            url(),
            "concurrency: " + (Shell.spark().sparkContext().defaultParallelism() + 2));
    Path before = source("SELECT int(id) AS id, 0 AS gate FROM range(1, 91)");
    Future<Run> run;
    try (Connection lock = holding("SELECT pg_advisory_xact_lock(1)")) {
      run = inBackground(() -> shell.json("diff", "db:v", before, "--split-by", "id"));
      awaitBlocked("COPY (SELECT");
      sql("UPDATE t SET id = 1000 WHERE id = 1");
    }
    assertThat(run.get().ok().number("unchanged")).isEqualTo(90);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 / 3.0",
        "'NaN'::numeric(5, 2)",
        "'infinity'::timestamptz",
        "'infinity'::date",
        "'-infinity'::date",
        "'-infinity'::timestamp",
        "1e20::numeric"
      })
  void aValueThatSparkCannotHoldIsNeverRounded(String value) throws Exception {
    sql("CREATE TABLE t AS SELECT " + value + " AS v");

    assertThat(shell.run("diff", "db:t", "db:t").exits(2).err()).contains("--as-text v");

    Path text = source("SELECT '" + rows("SELECT v FROM t").get(0) + "' AS v");
    assertThat(shell.json("diff", "db:t", text, "--as-text", "v").ok().number("unchanged"))
        .isEqualTo(1);
  }

  @Test
  void noPasswordShowsInOutputLogsPlansOrMetrics() throws Exception {
    sql(
        "CREATE TABLE t AS SELECT 1 AS id",
        "CREATE VIEW broken AS SELECT 1 / (id - 1) AS id FROM t");
    Files.writeString(
        folder.resolve("tablewright.yaml"),
        """
        connections:
          db: {type: jdbc, url: '%s'}
          wrong: {type: jdbc, url: '%s'}
          malformed: {type: jdbc, url: 'jdbc:postgresql://127.0.0.1:1?password=hunter-two'}
          prefixed: {type: jdbc, url: 'jdbc:postgresql://etl:hunter-two@127.0.0.1/db'}
        """
            .formatted(url(), url().replace(PASSWORD, "hunter-two")));
    Path events = Files.createDirectory(folder.resolve("events"));

    Run counted =
        shell
            .fork(
                "count",
                "db:*",
                "wrong:*",
                "malformed:*",
                "prefixed:*",
                "--verbose",
                "--metrics-file",
                "count.prom")
            .exits(3);
    Run diffed = shell.fork("diff", "db:t", "db:broken", "--metrics-file", "diff.prom");
    // Spark's event log holds its settings, jobs and plans. The subquery makes it start.
    shell
        .fork(
            "diff",
            "db:t",
            "db:t",
            "--where=id IN (SELECT 1)",
            "--conf",
            "spark.eventLog.enabled=true",
            "--conf",
            "spark.eventLog.compress=false",
            "--conf",
            "spark.eventLog.dir=" + events)
        .ok();

    StringBuilder all =
        new StringBuilder(counted.out() + counted.err() + diffed.out() + diffed.err());
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(f -> !f.endsWith("tablewright.yaml"))
              .toList()) {
        all.append(new String(Files.readAllBytes(file), UTF_8));
      }
    }
    assertThat(
            Stream.of(
                    "SparkListenerJobStart",
                    "division by zero",
                    "credentials",
                    PASSWORD,
                    "hunter-two")
                .filter(text -> all.indexOf(text) >= 0))
        .containsExactly("SparkListenerJobStart", "division by zero", "credentials");
  }
}
