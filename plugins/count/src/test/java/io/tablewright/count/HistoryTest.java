package io.tablewright.count;

import static io.tablewright.testing.DeltaLog.PROTOCOL;
import static io.tablewright.testing.DeltaLog.add;
import static io.tablewright.testing.DeltaLog.metadata;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.DeltaLog;
import io.tablewright.testing.ParquetSamples;
import io.tablewright.testing.RemoteStorage;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest {
  @TempDir Path folder;

  private String setting = "spark.app.name=plain";

  private Run count(String time, Object... more) {
    Stream<Object> call =
        Stream.of(
            "count",
            "remote://" + folder + "/lake",
            "--conf",
            RemoteStorage.SETTING,
            "--conf",
            setting,
            "--history",
            "history");
    return Shell.in(folder)
        .at("2024-05-" + time + ":00Z")
        .json(Stream.concat(call, Stream.of(more)).toArray());
  }

  private List<String> stored(String kind, String columns) {
    return Shell.spark()
        .read()
        .format("delta")
        .load(folder + "/history")
        .where("kind = '" + kind + "'")
        .selectExpr("concat_ws(' ', " + columns + ")")
        .collectAsList()
        .stream()
        .map(row -> row.getString(0))
        .sorted()
        .toList();
  }

  /** With a setting of Delta's, its own MERGE stores the rows. */
  @ParameterizedTest
  @ValueSource(strings = {"spark.app.name=plain", "spark.databricks.delta.stats.collect=true"})
  void keepsEachVersionOnceAndEachDaysBestCount(String setting) throws IOException {
    this.setting = setting;
    Path table = folder.resolve("lake/t");
    DeltaLog log =
        new DeltaLog(table)
            .commit(PROTOCOL, metadata("first", ""))
            .commit(add("a", 1))
            .commit(add("b", 1));
    Files.write(
        log.file(2, "checkpoint.1a.json"),
        List.of(PROTOCOL, metadata("first", ""), add("a", 1), add("b", 1)));
    Path part = ParquetSamples.write(folder.resolve("lake/p/part-0.parquet"), 5);
    count("01T02").ok();

    // Later that day: one table has grown, and the other is damaged.
    log.commit(add("c", 1)).commit(add("d", 1));
    byte[] good = Files.readAllBytes(part);
    Files.writeString(part, "damaged, and long enough");
    RemoteStorage.REQUESTS.clear();
    Run later = count("01T09").exits(3);
    assertThat(later.err()).doesNotContain("not stored");
    assertThat(later.columns("table_name", "version")).containsExactly("p current", "t 3", "t 4");
    assertThat(RemoteStorage.REQUESTS).noneMatch(request -> request.matches(".*0[012]\\.json"));

    // The next day starts with the damage, which is then mended. The other table is made again.
    assertThat(count("02T02").exits(3).columns("table_name", "version"))
        .containsExactly("p current", "t 4");
    Files.write(part, good);
    PathUtils.deleteDirectory(table);
    new DeltaLog(table).commit(PROTOCOL, metadata("second", ""), add("a", 70)).commit(add("b", 1));
    assertThat(count("02T03").ok().columns("table_name", "version"))
        .containsExactly("p current", "t 0", "t 1");

    assertThat(stored("daily", "stat_date, table_name, row_count, status"))
        .containsExactly(
            "2024-05-01 p 5 ok", "2024-05-01 t 4 ok", "2024-05-02 p 5 ok", "2024-05-02 t 71 ok");
    assertThat(stored("version", "table_id, version, row_count"))
        .containsExactly(
            "first 0 0",
            "first 1 1",
            "first 2 2",
            "first 3 3",
            "first 4 4",
            "second 0 70",
            "second 1 71");
  }

  @Test
  void fillsInTheVersionsThatAnEarlierRunLeftOut() throws IOException {
    DeltaLog.create(folder.resolve("lake/t")).commit(add("a", 1)).commit(add("b", 1));
    count("01T02", "--versions=latest").ok();
    count("01T03").ok();

    assertThat(stored("version", "version, row_count")).containsExactly("0 0", "1 1", "2 2");
  }

  @Test
  void refusesATableThatIsNoHistoryOrIsFromALaterRelease() throws IOException {
    DeltaLog.create(folder.resolve("lake/t"));
    Shell shell = Shell.in(folder);
    assertThat(shell.json("count", "lake", "--history", "lake/t").exits(2).err())
        .contains("not a table of counts");

    count("01T02").ok();
    Shell.spark().sql("UPDATE delta.`" + folder + "/history` SET format_version = 3");
    assertThat(count("02T02").exits(2).err()).contains("a later Tablewright wrote this history");
  }

  /** Without a metastore, too: an embedded one would let only one of them in. */
  @Test
  @Tag("ci")
  void twoProcessesAtOnceAddNoDuplicates() throws Exception {
    DeltaLog log = DeltaLog.create(folder.resolve("lake/t"));
    for (int round = 1; round <= 2; round++) {
      log.commit(add("f" + round, 1));
      ProcessBuilder count =
          Shell.in(folder).process(List.of(), "count", "lake", "--history", "history");
      for (Process process : List.of(count.start(), count.start())) {
        Shell.finish(process).ok();
      }
    }

    assertThat(stored("version", "version, row_count")).containsExactly("0 0", "1 1", "2 2");
    assertThat(stored("daily", "stat_date")).doesNotHaveDuplicates();
    assertThat(folder.resolve(".tablewright/metastore")).doesNotExist();
  }
}
