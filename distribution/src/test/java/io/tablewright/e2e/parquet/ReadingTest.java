package io.tablewright.e2e.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.DuckDb;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet as other programs write it. DuckDB reads what is made of it. */
class ReadingTest {
  private static final Path CASES =
      Shell.ROOT.resolve("distribution/src/test/resources/parquet-cases");

  @TempDir Path folder;

  private Run run(Object... args) {
    return Shell.in(folder).json(args);
  }

  private List<String> out(String columns) {
    return DuckDb.query(
        "SELECT %s FROM '%s/out/*.parquet' ORDER BY ALL".formatted(columns, folder));
  }

  private void duck(String file, String query) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    DuckDb.execute("COPY (%s) TO '%s' (FORMAT parquet)".formatted(query, folder.resolve(file)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          zero-partitions          | zip      | 00501;10001;501
          decimal-like-partitions  | release  | 1.1;1.10
          utf8-partitions          | city     | München;北京
          stale-schema-999.parquet | amount   | 999
          union-subfolder          | count(*) | 2
          uuid-and-time.parquet    | "u, t"   | "4ac7a9e9-607c-4c8a-84f3-843f0191e3fd|12:30:00"
          """)
  void valuesStayAsTheyAre(String input, String columns, String expected) {
    Path table = CASES.resolve(input);
    run("convert", table, "--to=out").ok();
    assertThat(out(columns)).containsExactly(expected.split(";"));
    run("sql", "SELECT * FROM parquet.`" + table + "`", "--to=out", "--mode=overwrite").ok();
    assertThat(out(columns)).containsExactly(expected.split(";"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "byte-stream-split",
        "duckdb-decimal",
        "duckdb-nested",
        "duckdb-padded-runs",
        "nanos",
        "year-one"
      })
  void aFileIsCopiedAsDuckDbReadsIt(String name) {
    Path file = CASES.resolve(name + ".parquet");
    run("convert", file, "--to=out").ok();
    String copy = "FROM '" + folder + "/out/*.parquet'";
    assertThat(DuckDb.query(copy)).hasSameSizeAs(DuckDb.query("FROM '" + file + "'")).isNotEmpty();
    assertThat(DuckDb.query(copy + " EXCEPT ALL FROM '" + file + "'")).isEmpty();
    run("diff", file, "out", "--where=1 = 1").ok();
    assertThat(run("sql", "SELECT * FROM parquet.`" + file + "`").ok().rows()).isNotEmpty();
  }

  @Test
  void aStaleSparkSchemaHidesNoColumn() {
    Run diff =
        run(
            "diff",
            CASES.resolve("stale-schema-100.parquet"),
            CASES.resolve("stale-schema-999.parquet"),
            "--key=id");
    assertThat(diff.exits(1).number("changed")).isEqualTo(1);
  }

  @Test
  void aNegativeNanHidesNoValueFromAFilter() {
    run("convert", CASES.resolve("negative-nan.parquet"), "--to=out").ok();
    assertThat(
            DuckDb.query(
                "SELECT stats_min_value, stats_max_value FROM parquet_metadata('%s/out/*.parquet') WHERE path_in_schema = 'x'"
                    .formatted(folder)))
        .containsExactly("1.0|5.0");
  }

  @Test
  void nanosecondsAreNotCutUnasked() {
    Path early = CASES.resolve("int96-100ns.parquet");
    Path late = CASES.resolve("int96-900ns.parquet");
    assertThat(run("diff", early, late).exits(2).err()).contains("column ts", "--round");
    assertThat(run("convert", late, "--to=out").exits(1).err()).contains("20.123456900Z");
    run("convert", late, "--to=out", "--round").ok();
    assertThat(out("ts")).containsExactly("2023-11-14 22:13:20.123457+00");
  }

  @Test
  void aGuessedNumberTakesNewValuesAsTheyAreWritten() throws IOException {
    duck("t/zip=10001/data_0.parquet", "SELECT 1 id");
    Files.writeString(folder.resolve("new.csv"), "id,zip\n2,00501\n");
    assertThat(run("sql", "SELECT typeof(zip) t FROM parquet.`t`").ok().columns("t"))
        .containsExactly("int");
    run("refresh", "t", "--from=new.csv").ok();
    assertThat(folder.resolve("t/zip=00501")).exists();
    run("rollback", "t").ok();
    run("convert", "new.csv", "--to=t", "--mode=append").ok();
    run("convert", "t", "--to=out").ok();
    assertThat(out("zip")).containsExactly("00501", "10001");
  }

  @Test
  void aGuessedNumberIsComparedWithTextAsText() throws IOException {
    duck("a/zip=501/data_0.parquet", "SELECT 1 id");
    duck("b/zip=00501/data_0.parquet", "SELECT 1 id");
    Files.writeString(folder.resolve("b.csv"), "id,zip\n1,00501\n");
    for (String other : List.of("b", "b.csv")) {
      assertThat(run("diff", "a", other, "--key=id").exits(1).number("changed")).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"out", "delta:out"})
  void aPartitionValueIsNeverChanged(String table) {
    String repeatedHour = "SELECT id, timestamp_seconds(1730611800 + 3600 * id) p FROM range(2)";
    run("sql", repeatedHour, "--to=flat").ok();
    run("sql", repeatedHour, "--to", table, "--partition-by=p", "--time-zone=America/New_York")
        .ok();
    run("diff", "flat", "out", "--time-zone=Asia/Tokyo").ok();
    for (String value : List.of("X'FF'", "'__HIVE_DEFAULT_PARTITION__'", "''")) {
      run("sql", "SELECT 1 id, " + value + " p", "--to", table + 2, "--partition-by=p").exits(1);
    }
  }

  @Test
  void filesMayDifferInColumnsAndWidths() throws IOException {
    duck("t/part-0.parquet", "SELECT 1::int id, {'a': 1} s");
    duck("t/part-1.parquet", "SELECT 3000000000 id, {'b': 'x'} s, 'new' extra");
    run("convert", "t", "--to=out").ok();
    assertThat(out("id, s.a, s.b, extra"))
        .containsExactly("1|1|NULL|NULL", "3000000000|NULL|x|new");
    duck("t/part-2.parquet", "SELECT 'x' id");
    assertThat(run("convert", "t", "--to=other").exits(2).err())
        .contains("part-2.parquet", "column id is string");
  }

  @Test
  void noParquetFileInATablesFolderIsPassedOver() throws IOException {
    duck("t/part-0.parquet", "SELECT 1 id");
    duck("t/late/part-0.parquet", "SELECT 2 id");
    assertThat(run("convert", "t", "--to=out").exits(2).err()).contains("late/part-0.parquet");
  }

  @Test
  void anUnsupportedTypeNamesItsFileAndColumn() throws IOException {
    duck("t.parquet", "SELECT 1 id, {'span': INTERVAL 3 DAY} s");
    assertThat(run("convert", "t.parquet", "--to=out").exits(2).err())
        .contains("t.parquet, column s.span", "interval");
  }

  @Test
  void unsignedNumbersAndSparksSettingsAreHonoured() throws IOException {
    duck(
        "t.parquet",
        "SELECT 'abc'::blob b, 4294967295::uinteger i, 18446744073709551615::ubigint l");
    run("convert", "t.parquet", "--to=out", "--conf=spark.sql.parquet.binaryAsString=true").ok();
    assertThat(out("typeof(b), i, l")).containsExactly("VARCHAR|4294967295|18446744073709551615");
  }

  @Test
  void newFoldersHaveMicrosecondsAndAppendsFollowTheFolder() {
    String query = "SELECT TIMESTAMP'9999-12-31 23:59:59' t";
    String types = "SELECT DISTINCT type FROM parquet_schema('%s/%s/*.parquet') WHERE name = 't'";
    run("sql", query, "--to=new").ok();
    run("sql", query, "--to=old", "--timestamps=int96").ok();
    run("convert", "new", "--to=old", "--mode=append").ok();
    assertThat(DuckDb.query(types.formatted(folder, "new"))).containsExactly("INT64");
    assertThat(DuckDb.query(types.formatted(folder, "old"))).containsExactly("INT96");
  }

  @Test
  void partitionTypesThatTheFirstReleaseNotedAreRead() {
    Path table = Shell.ROOT.resolve("distribution/src/test/resources/footer-notes-1");
    assertThat(
            run("sql", "SELECT typeof(code) c, typeof(amount) a FROM parquet.`" + table + "`")
                .ok()
                .columns("c", "a"))
        .containsOnly("string decimal(5,2)");
  }

  @Test
  void aFilterReadsOnlyThePartitionsThatItNames() throws IOException {
    duck("t/day=2024-05-01/data_0.parquet", "SELECT 1 id");
    run("convert", "t", "--to=delta:d", "--partition-by=day").ok();
    run("sql", "SELECT 2 id, DATE'2024-05-02' day", "--to=d", "--mode=append").ok();
    org.apache.commons.io.FileUtils.deleteDirectory(folder.resolve("d/day=2024-05-02").toFile());
    run("diff", "t", "d", "--where=day < '2024-05-02' AND id > 0").ok();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bigint", "decimal(20,0)"})
  void aWholeDoubleKeepsEveryDigit(String type) throws IOException {
    duck("in.parquet", "SELECT unnest([4611686018427387904, 1000000000000000128])::double AS n");
    Files.writeString(folder.resolve("s.json"), "{\"n\": \"" + type + "\"}");
    run("convert", "in.parquet", "--schema=s.json", "--to=out").ok();
    assertThat(out("n")).containsExactly("1000000000000000128", "4611686018427387904");
  }

  @Test
  void aNullValueAppliesToNumbersAndDates() throws IOException {
    duck(
        "in.parquet",
        "FROM (VALUES (-999, -999::double, DATE '9999-12-31'), (1, -999.4, DATE '2024-01-02')) t(i, f, d)");
    run("convert", "in.parquet", "--null-value=-999", "--null-value=9999-12-31", "--to=out").ok();
    assertThat(out("count(i), sum(f), max(d)::text")).containsExactly("1|-999.4|2024-01-02");
  }

  @Test
  void nestedValuesAreFittedPartByPart() throws IOException {
    duck(
        "out/part-0.parquet",
        "SELECT [1::bigint] AS l, {x: 1, y: 'a'} AS s, MAP {'k': 1::bigint} AS m");
    duck("fits.parquet", "SELECT [2, NULL] AS l, {Y: 'b', x: 9::bigint} AS s, MAP {'k': 2} AS m");
    duck("wide.parquet", "SELECT [3] AS l, {y: 'c', x: 3000000000} AS s, MAP {'k': 3} AS m");
    duck("other.parquet", "SELECT [3] AS l, {y: 'c', x: 3, z: 4} AS s, MAP {'k': 3} AS m");
    run("convert", "fits.parquet", "--to=out", "--mode=append").ok();
    assertThat(run("convert", "wide.parquet", "--to=out", "--mode=append").exits(1).out())
        .contains("overflows int");
    run("convert", "other.parquet", "--to=out", "--mode=append").exits(2);
    assertThat(out("l::text, s.x, s.y, m::text"))
        .containsExactly("[1]|1|a|{k=1}", "[2, NULL]|9|b|{k=2}");
  }

  @Test
  void aColumnOfUntypedNullsFitsAnyType() throws IOException {
    Path nulls = CASES.resolve("untyped-nulls.parquet");
    duck("typed/part-0.parquet", "SELECT 1::bigint AS id, NULL::date AS s, []::bigint[] AS l");
    run("diff", nulls, "typed", "--key=id").ok();
    run("convert", nulls, "--to=typed", "--mode=append").ok();
    run("sql", "SELECT * FROM parquet.`" + nulls + "`", "--to=delta:copy").ok();
    duck("later.parquet", "SELECT 2 AS id, '007' AS s, ['08'] AS l");
    run("convert", nulls, "--to=out").ok();
    run("convert", "later.parquet", "--to=out", "--mode=append").ok();
    run("convert", "later.parquet", "--to=copy", "--mode=append").ok();
    assertThat(out("s, l[1]").get(0)).isEqualTo("007|08");
    run("diff", "out", "copy", "--key=id").ok();
  }

  @Test
  void aFolderWithoutRowsKeepsItsPartitioning() throws IOException {
    Files.writeString(folder.resolve("some.csv"), "p,id\na,1\n");
    Files.writeString(folder.resolve("none.csv"), "p,id\n");
    run("convert", "some.csv", "--to=out", "--partition-by=p").ok();
    for (String way :
        List.of(
            "rollback out",
            "refresh out --from=some.csv",
            "convert some.csv --to=out --mode=append")) {
      run("refresh", "out", "--from=none.csv", "--allow-empty").ok();
      run((Object[]) way.split(" ")).ok();
      assertThat(DuckDb.query("SELECT id, p FROM '" + folder + "/out/p=a/*.parquet'"))
          .containsExactly("1|a");
      run("diff", "out", "some.csv").ok();
    }
  }
}
