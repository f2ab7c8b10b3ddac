package io.tablewright.synapse;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import io.tablewright.testing.SqlFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What has to hold on any dedicated pool. It uses nothing but T-SQL and the command line. */
abstract class PoolScenarios extends SqlFixture {
  private static final String NEW_ROWS =
      "SELECT * FROM VALUES (2L, DATE'2024-02-01', 'two'), (7L, DATE'2024-02-29', '七') t(id, day, name)";

  final String schema = "tw_" + Long.toHexString(new Random().nextLong());
  Shell shell;

  /** The connection's URL, with its credentials. */
  abstract String url();

  @Override
  public final Connection connect() throws SQLException {
    return new com.microsoft.sqlserver.jdbc.SQLServerDriver().connect(url(), new Properties());
  }

  final Shell configurePool(String... more) throws IOException {
    List<String> lines = new ArrayList<>(List.of(more));
    lines.add("work-schema: " + schema);
    return configure("synapse", url(), lines.toArray(String[]::new));
  }

  @BeforeEach
  void createSchema() throws Exception {
    sql("CREATE SCHEMA [" + schema + "]");
    shell = configurePool();
  }

  @AfterEach
  void dropSchema() throws Exception {
    for (String name : tables()) {
      sql("DROP TABLE " + quoted(name));
    }
    sql("DROP SCHEMA [" + schema + "]");
  }

  final List<String> tables() throws Exception {
    return rows(
        "SELECT t.name FROM sys.tables t JOIN sys.schemas s ON s.schema_id = t.schema_id"
            + " WHERE s.name = '"
            + schema
            + "'");
  }

  final String quoted(String table) {
    return "[" + schema + "].[" + table.replace("]", "]]") + "]";
  }

  final String reference(String table) {
    return "db:" + schema + "." + table;
  }

  /** Makes a table with the rows 1 and 2, in January and March. */
  final void create(String table, String options) throws Exception {
    sql(
        "CREATE TABLE "
            + quoted(table)
            + " ([id] bigint NOT NULL, [day] date NULL, [name] nvarchar(9) NULL)"
            + " WITH ("
            + options
            + ")",
        "INSERT INTO " + quoted(table) + " VALUES (1, '2024-01-15', N'one')",
        "INSERT INTO " + quoted(table) + " VALUES (2, '2024-03-15', NULL)");
  }

  final void createWithIdentity(String table) throws Exception {
    sql(
        "CREATE TABLE "
            + quoted(table)
            + " ([id] bigint NOT NULL IDENTITY(1, 1), [day] date NULL,"
            + " [name] nvarchar(9) NULL) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP)");
  }

  final List<String> content(String table) throws Exception {
    return rows("SELECT * FROM " + quoted(table));
  }

  final Run refresh(String table, Object... more) {
    return refresh(shell, reference(table), source(NEW_ROWS), more);
  }

  final void assertOld(String table) throws Exception {
    assertThat(content(table)).containsExactly("1 2024-01-15 one", "2 2024-03-15 null");
  }

  final void assertNew(String table) throws Exception {
    assertThat(content(table)).containsExactly("2 2024-02-01 two", "7 2024-02-29 七");
  }

  @Test
  void countsTablesOfAnyName() throws Exception {
    List<String> names = List.of("a]b", "a\"b", "a.b", "a b", "it's", "员工表");
    for (String name : names) {
      create(name, "DISTRIBUTION = ROUND_ROBIN, HEAP");
    }
    assertThat(
            shell.json("count", reference("*")).ok().columns("table_name", "row_count", "method"))
        .containsExactlyInAnyOrderElementsOf(
            names.stream().map(name -> name + " 2 query").toList());
  }

  @Test
  void estimatesEachTableOnceAndCountsReplicatedOnesExactly() throws Exception {
    create("heap", "DISTRIBUTION = ROUND_ROBIN, HEAP");
    create("indexed", "DISTRIBUTION = HASH([id]), CLUSTERED INDEX ([id])");
    create("replicated", "DISTRIBUTION = REPLICATE, CLUSTERED COLUMNSTORE INDEX");
    sql("CREATE INDEX [by_name] ON " + quoted("indexed") + " ([name])");

    assertThat(
            shell
                .json("count", reference("*"), "--estimate")
                .ok()
                .columns("table_name", "row_count", "method"))
        .containsExactly("heap 2 estimate", "indexed 2 estimate", "replicated 2 query");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DISTRIBUTION = REPLICATE, CLUSTERED INDEX ([id] DESC, [day])",
        "DISTRIBUTION = HASH([id]), CLUSTERED COLUMNSTORE INDEX ORDER ([day]),"
            + " PARTITION ([day] RANGE RIGHT FOR VALUES ('2024-02-01', '2024-03-01'))"
      })
  void refreshesAndRollsBackTheSameObject(String options) throws Exception {
    String table = "员工 a]b";
    create(table, options);
    sql(
        "CREATE INDEX [by_name] ON " + quoted(table) + " ([name])",
        "ALTER TABLE "
            + quoted(table)
            + " ADD CONSTRAINT [pk] PRIMARY KEY NONCLUSTERED ([id]) NOT ENFORCED");
    // Grants belong to the object, so they are kept if it is.
    String objectId = "SELECT OBJECT_ID(N'" + quoted(table) + "')";
    List<String> before = rows(objectId);

    assertThat(refresh(table).ok().number("rows_after")).isEqualTo(2);
    assertNew(table);
    shell.json("rollback", reference(table)).ok();
    assertOld(table);

    assertThat(rows(objectId)).isEqualTo(before);
    assertThat(tables()).noneMatch(name -> name.matches("tablewright_(load|new|old|kept).*"));
  }

  @Test
  void keepsIdentityValuesAndIssuesNewOnesPastThem() throws Exception {
    createWithIdentity("t");
    refresh("t").ok();
    assertNew("t");

    shell
        .json(
            "sql",
            "SELECT DATE'2024-05-05' AS day, 'next' AS name",
            "--to",
            reference("t"),
            "--mode",
            "append")
        .ok();
    assertThat(rows("SELECT [name] FROM " + quoted("t") + " WHERE [id] > 7"))
        .containsExactly("next");
  }

  @Test
  void issuesIdentityValuesPastThoseThatWereAppended() throws Exception {
    createWithIdentity("t");
    append(shell, reference("t"), "id,day,name\n500,2024-05-05,given\n").ok();
    append(shell, reference("t"), "day,name\n2024-05-05,next\n").ok();
    assertThat(rows("SELECT [name] FROM " + quoted("t") + " WHERE [id] > 500"))
        .containsExactly("next");
  }

  @Test
  void readsATimeAsTextThatTheMachinesClocksSkipped() throws Exception {
    sql(
        "CREATE TABLE "
            + quoted("t")
            + " ([at] datetime2(7)) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP)",
        "INSERT INTO " + quoted("t") + " VALUES ('1986-01-01 00:05:00.1234567')");
    Path text = source("SELECT '1986-01-01 00:05:00.1234567' AS at");
    assertThat(shell.json("diff", reference("t"), text, "--as-text", "at").ok().number("unchanged"))
        .isEqualTo(1);
  }

  @Test
  void valuesOfEveryTypeComeBackAsTheyWent() throws Exception {
    sql(
        "CREATE TABLE "
            + quoted("t")
            + " ([a]]b] bit, [i] tinyint, [l] bigint, [r] real, [f] float,"
            + " [d] decimal(38, 10), [m] money, [v] varchar(9), [n] nvarchar(max), [b] varbinary(9),"
            + " [day] date, [at] datetime2(6), [old] datetime, [o] datetimeoffset(0))"
            + " WITH (DISTRIBUTION = ROUND_ROBIN, HEAP)");
    Path source =
        source(
            """
            SELECT * FROM VALUES
              (true, 255S, -9223372036854775807L, 0.1F, 1.7976931348623157E308D,
               -9999999999999999999999999999.9999999999BD, CAST(12.3456 AS decimal(19, 4)), 'café',
               repeat('数😀', 3000), X'00FF', DATE'1600-02-29',
               TIMESTAMP_NTZ'1986-01-01 00:05:00.123456', TIMESTAMP_NTZ'2024-01-01 10:00:00',
               '2024-01-01 10:00:00 +05:45'),
              (NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '', NULL, NULL, NULL, NULL, NULL)
            t(`a]b`, i, l, r, f, d, m, v, n, b, day, at, old, o)""");

    refresh(shell, reference("t"), source).ok();

    assertThat(shell.json("diff", source, reference("t")).ok().number("unchanged")).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "varchar(9)   | '数'                                   | cannot hold every value",
        "datetime     | TIMESTAMP_NTZ'2024-01-01 00:00:00.001' | cannot hold every value",
        "datetime2(0) | TIMESTAMP_NTZ'2024-01-01 00:00:00.5'   | more than 0 digits after the point"
      })
  void refusesValuesThatThePoolWouldChange(String type, String value, String reason)
      throws Exception {
    sql(
        "CREATE TABLE "
            + quoted("t")
            + " ([v] "
            + type
            + ") WITH (DISTRIBUTION = ROUND_ROBIN, HEAP)");

    Run run =
        shell.run("sql", "SELECT " + value + " AS v", "--to", reference("t"), "--mode", "append");

    assertThat(run.exits(1).err()).contains(" v ", reason);
    assertThat(content("t")).isEmpty();
    assertThat(tables()).containsExactly("t", "tablewright_control");
  }
}
