package io.tablewright.refresh;

import static io.tablewright.testing.Lake.failed;
import static io.tablewright.testing.Lake.people;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksTest {
  private static final String LIVE = people(4, "old");

  private Lake lake;

  @BeforeEach
  void makeTable(@TempDir Path folder) {
    lake = new Lake(folder);
    lake.parquet("t", LIVE);
  }

  private List<String> refused(String csv, Object... options) {
    List<String> checks = failed(lake.refresh("t", csv, options));
    assertThat(lake.holds("t", LIVE)).isTrue();
    assertThat(lake.beside("t")).isEmpty();
    return checks;
  }

  private Run passes(String csv, Object... options) {
    return lake.refresh("t", csv, Lake.with(options, "--dry-run")).ok();
  }

  @Test
  void aDryRunShowsTheDifferencesAndChangesNothing() {
    Run run = passes("NAME,id\nold,1\nnew,2\nold,3\nold,5\nold,6\n", "--key", "id");

    assertThat(Stream.of("rows_before", "rows_after", "added", "removed", "changed", "unchanged"))
        .map(run::number)
        .containsExactly(4L, 5L, 2L, 1L, 1L, 2L);
    assertThat(lake.holds("t", LIVE)).isTrue();
    assertThat(lake.beside("t")).isEmpty();
  }

  @Test
  void eachDefaultCheckRefusesAndHasItsOption() {
    assertThat(refused("id,name\n")).containsExactly("not empty", "max-shrink");
    passes("id,name\n", "--allow-empty");
    assertThat(refused(people(1, "a"))).containsExactly("max-shrink");
    passes(people(2, "a"));
    passes(people(1, "a"), "--max-shrink", "75%");
    assertThat(refused("id\n1\n2\n")).containsExactly("schema");
    passes("id\n1\n2\n", "--allow-missing-columns");
    assertThat(refused("id,name,x\n1,a,b\n2,a,b\n")).containsExactly("schema");
    passes("id,name,x\n1,a,b\n2,a,b\n", "--allow-extra-columns");
    assertThat(refused(LIVE + "1.5,a\n")).containsExactly("max-rejects");
    assertThat(passes(LIVE + "1.5,a\n", "--max-rejects", "1").number("rows_rejected")).isOne();
    assertThat(refused(LIVE + "1,a\n", "--key", "id")).containsExactly("key is unique");
    assertThat(refused(LIVE + ",a\n", "--key", "id")).containsExactly("key is not null");
  }

  @Test
  void aKeyThatOnlyTheLiveRowsRepeatIsNoFault() {
    passes("id,name\n1,a\n2,b\n", "--key", "name", "--max-removed", "100%");
  }

  @Test
  void withAKeyAtMostHalfOfTheLiveRowsMayGo() {
    String otherKeys = "id,name\n1,old\n6,old\n7,old\n8,old\n";
    assertThat(refused(otherKeys, "--key", "id")).containsExactly("max-removed");
    passes(otherKeys, "--key", "id", "--max-removed", "75%");
    passes(otherKeys);
    passes("id,name\n1,new\n2,new\n7,old\n8,old\n", "--key", "id");
    passes("id,name\n", "--key", "id", "--allow-empty");
    assertThat(refused("id,name\n", "--key", "id", "--allow-empty", "--max-removed", "1"))
        .containsExactly("max-removed");
  }

  @Test
  void theDifferencesGate() {
    assertThat(refused(people(3, "old"), "--max-removed", "0")).containsExactly("max-removed");
    passes(people(3, "old"), "--max-removed", "25%");
    assertThat(refused(people(4, "new"), "--key", "id", "--max-changed", "3"))
        .containsExactly("max-changed");
    assertThat(refused(people(5, "new"), "--key", "id", "--expect-changed", "name"))
        .containsExactly("expect-changed");
    passes(people(4, "new"), "--key", "id", "--expect-changed", "name");
    lake.refresh("t", LIVE, "--max-changed", "1").exits(2);
  }

  @Test
  void conditionsFailOnNullAndQueriesGiveAVerdictOrTheRowsAtFault() {
    List<String> failing =
        List.of(
            "length(name) > 0",
            "SELECT count(*) < 5 FROM staged",
            "select id from staged except select id from live;");
    List<String> holding =
        List.of(
            "ID > 0",
            "id <= (SELECT max(id) + 1 FROM live)",
            "WITH n AS (SELECT count(*) c FROM live) SELECT c = 4 FROM n",
            "SELECT * FROM staged WHERE id < 0");
    Run run =
        lake.refresh(
            "t",
            LIVE + "5,\n",
            Stream.concat(failing.stream(), holding.stream())
                .map(sql -> "--check=" + sql)
                .toArray());

    assertThat(failed(run)).isEqualTo(failing);
    assertThat(run.out()).contains("\"failed_rows\":[{\"id\":5,\"name\":null}]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--check=salary > 0",
        "--check=id + 1",
        "--check=count(*) > 1",
        "--check=WITH x AS (SELECT 1) INSERT INTO live SELECT * FROM x",
        "--key=salary",
        "--partition=id=1"
      })
  void aWrongOptionIsTheCallersFault(String option) {
    lake.refresh("t", LIVE, option).exits(2);
  }

  @Test
  void aTypedSourceFollowsTheRulesOfFiles() {
    lake.run("sql", "VALUES ('a', 1.0D), ('b', 2.5D), ('c', 3D) AS t(name, id)", "--to", "s").ok();

    Run run = lake.run("refresh", "t", "--from", "s");
    assertThat(failed(run)).containsExactly("max-rejects");
    assertThat(run.err()).contains("id", "2.5");
    lake.run("refresh", "t", "--from", "s", "--max-rejects", "1").ok();
    assertThat(lake.holds("t", "id,name\n1,a\n3,c\n")).isTrue();
    assertThat(lake.run("refresh", "t", "--from", "t").exits(2).err()).contains("holds the source");
  }
}
