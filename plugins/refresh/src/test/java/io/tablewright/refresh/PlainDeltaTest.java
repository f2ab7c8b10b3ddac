package io.tablewright.refresh;

import static io.tablewright.testing.Lake.people;
import static io.tablewright.testing.Lake.sql;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.FaultInjection;
import io.tablewright.testing.Lake;
import io.tablewright.testing.RefreshedTable;
import io.tablewright.testing.RefreshedTable.Kind;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commits that are made without Spark, as Delta itself reads them and builds on them. */
class PlainDeltaTest {
  private static final String OURS = "Tablewright";

  private Lake lake;
  private String table;

  @BeforeEach
  void nameTable(@TempDir Path folder) {
    lake = new Lake(folder);
    table = "delta.`" + folder + "/t`";
  }

  @AfterEach
  void heal() {
    FaultInjection.hook = FaultInjection.NONE;
  }

  /** Who made each commit, oldest first. */
  private List<String> writers() {
    return Shell.spark()
        .sql("DESCRIBE HISTORY " + table)
        .orderBy("version")
        .collectAsList()
        .stream()
        .map(commit -> commit.<String>getAs("engineInfo").equals(OURS) ? OURS : "Delta")
        .toList();
  }

  private Run write(String mode, String csv, String schema, Object... more) {
    String types = lake.write(schema.hashCode() + ".json", schema);
    return lake.run(
        Lake.with(
            more, "convert", lake.file(csv), "--schema", types, "--to=delta:t", "--mode", mode));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tinyint        | -128                       | -1                         | 1
          bigint         | -9223372036854775808       | 9007199254740993           | 9007199254740994
          decimal(9,2)   | -0.01                      | 1.28                       | 1.29
          decimal(38,18) | -1.000000000000000001      | 0.000000000000000001       | 0.000000000000000002
          date           | 1500-02-28                 | 2024-02-29                 | 2024-03-01
          timestamp      | 1969-12-31 23:59:59.999999 | 2024-05-01 10:00:00.000999 | 2024-05-01 10:00:01
          string         | a\\b                       | \uFF5E                     | \uD83D\uDE00
          """)
  void deltaSkipsJustTheFilesThatLackAValue(String type, String low, String high, String beyond) {
    String schema = "{\"id\": \"int\", \"v\": \"" + type + "\"}";
    write("append", "id,v\n1," + low + "\n2," + high + "\n3,\n", schema).ok();
    write("append", "id,v\n4," + beyond + "\n", schema).ok();
    assertThat(writers()).containsExactly(OURS, OURS);

    List<String> values = List.of(low, high, "", beyond);
    for (int i = 0; i < values.size(); i++) {
      String value = values.get(i).replace("\\", "\\\\");
      String where = value.isEmpty() ? "v IS NULL" : "v = cast('%s' AS %s)".formatted(value, type);
      Dataset<Row> found = Shell.spark().sql("SELECT id FROM " + table + " WHERE " + where);
      assertThat(found.collectAsList()).as(where).containsExactly(RowFactory.create(i + 1));
      assertThat(found.inputFiles()).as(where).hasSize(1);
    }
  }

  @Test
  void aValueWithoutSafeBoundsIsStillFound() {
    String schema = "{\"d\": \"double\", \"s\": \"string\", \"day\": \"date\"}";
    String text = "z".repeat(2000);
    write("append", "d,s,day\n1,a,2024-01-01\nNaN," + text + ",0001-01-01\n", schema).ok();

    for (String where : List.of("d > 5", "s = '" + text + "'", "day < date'1000-01-01'")) {
      assertThat(sql("SELECT d FROM " + table + " WHERE " + where)).containsExactly("NaN");
    }
  }

  /** Delta's own commits lie between, and the folders' names need escaping twice over. */
  @Test
  void bothWritersBuildOnEachOthersCommits() {
    String schema = "{\"id\": \"int\", \"name\": \"string\"}";
    List<String> names = Arrays.asList("a b", "50%", "x/y:z", "é+#", "007", null);
    Random random = new Random(5);
    Set<String> held = new TreeSet<>(Set.of("0|a b"));
    Set<String> before = Set.of();
    write("error", "id,name\n0,a b\n", schema, "--partition-by=name").ok();

    List<String> script =
        List.of(
            "append",
            "insert",
            "refresh",
            "rollback",
            "append",
            "delete",
            "overwrite",
            "insert",
            "refresh",
            "append",
            "refresh",
            "rollback");
    for (int step = 1; step <= script.size(); step++) {
      StringBuilder csv = new StringBuilder("id,name\n");
      Set<String> rows = new TreeSet<>();
      for (int id = 10 * step; id < 10 * step + 4; id++) {
        String name = names.get(random.nextInt(names.size()));
        csv.append(id).append(',').append(name == null ? "" : name).append('\n');
        rows.add(id + "|" + name);
      }
      String action = script.get(step - 1);
      switch (action) {
        case "append" -> write(action, csv.toString(), schema).ok();
        case "overwrite" -> write(action, csv.toString(), schema).ok();
        case "refresh" -> lake.refresh("t", csv.toString(), "--max-shrink=100%").ok();
        case "rollback" -> lake.rollback("t").ok();
        case "delete" -> sql("DELETE FROM " + table + " WHERE id % 2 = 0");
        default -> sql("INSERT INTO " + table + " VALUES (" + step + ", '50% a'), (-1, NULL)");
      }
      switch (action) {
        case "append" -> rows.addAll(held);
        case "refresh" -> before = held;
        case "rollback" -> rows = before;
        case "delete" -> rows = filter(held, row -> !row.matches("\\d*[02468]\\|.*"));
        case "insert" -> {
          rows = new TreeSet<>(held);
          rows.addAll(List.of(step + "|50% a", "-1|null"));
        }
        default -> {}
      }
      held = rows;
      assertThat(sql("SELECT * FROM " + table)).as(action).containsExactlyElementsOf(held);
    }

    assertThat(writers())
        .containsExactly(
            OURS, OURS, "Delta", OURS, OURS, OURS, "Delta", OURS, "Delta", OURS, OURS, OURS, OURS);
    assertThat(lake.folder().resolve("t/_delta_log/00000000000000000010.checkpoint.parquet"))
        .exists();
  }

  private static Set<String> filter(Set<String> rows, Predicate<String> kept) {
    return new TreeSet<>(rows.stream().filter(kept).toList());
  }

  @Test
  void noRowsMakeATableAndEmptyOne() {
    String schema = "{\"id\": \"int\", \"name\": \"string\"}";
    write("error", "id,name\n", schema, "--partition-by=name").ok();
    lake.refresh("t", people(2, "a")).ok();
    lake.refresh("t", "id,name\n", "--allow-empty").ok();

    assertThat(sql("SELECT * FROM " + table)).isEmpty();
    lake.rollback("t").ok();
    assertThat(sql("SELECT * FROM " + table)).containsExactly("1|a", "2|a");
    assertThat(writers()).containsOnly(OURS);
  }

  @Test
  void aPartitionColumnWhoseFoldersWouldBeHiddenLosesNoRow() {
    String query = "SELECT 1 id, 'a' `.p`";

    lake.run("sql", query, "--to=p", "--partition-by=.p").ok();
    assertThat(sql("SELECT * FROM parquet.`" + lake.folder() + "/p`")).containsExactly("1|a");
    lake.run("sql", query, "--to=delta:t", "--partition-by=.p").ok();

    assertThat(sql("SELECT * FROM " + table)).containsExactly("1|a");
  }

  @Test
  void deltasSettingsAreHonoured() {
    String setting = "--conf=spark.databricks.delta.stats.collect=false";

    write("error", "id\n1\n", "{\"id\": \"int\"}", setting).ok();

    assertThat(writers()).containsExactly("Delta");
  }

  /** Another writer takes the version at the last moment. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          append    | INSERT INTO # VALUES (9, 'z')              | 0 | 1 2 7 9
          append    | ALTER TABLE # ADD CONSTRAINT c CHECK (id < 5) | 1 | 1 2
          overwrite | INSERT INTO # VALUES (9, 'z')              | 1 | 1 2 9
          """)
  void onlyAnAppendGoesOnTopOfARivalThatLeftTheRulesAlone(
      String mode, String rival, int exit, String ids) throws IOException {
    RefreshedTable subject = new RefreshedTable(Kind.DELTA, lake.folder());
    AtomicBoolean done = new AtomicBoolean();
    FaultInjection.hook =
        (name, changes, operation) -> {
          if (name.matches("rename .*/_delta_log/0+1.json") && !done.getAndSet(true)) {
            sql(rival.replace("#", subject.identifier));
          }
          return operation.call();
        };

    lake.run("sql", "SELECT 7 id, 'n' name", "--to", subject.table, "--mode", mode).exits(exit);

    assertThat(sql("SELECT id FROM " + subject.identifier)).containsExactly(ids.split(" "));
  }
}
