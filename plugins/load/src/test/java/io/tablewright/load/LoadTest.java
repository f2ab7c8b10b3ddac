package io.tablewright.load;

import static io.tablewright.load.Feed.HEADER;
import static io.tablewright.load.Feed.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.FaultInjection;
import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadTest {
  @TempDir Path folder;

  private Feed delta() {
    return new Feed(folder, "delta");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "parquet"})
  void eachFileIsLoadedOnceAndARollbackTakesItsRecordBackToo(String format) throws IOException {
    Feed feed = new Feed(folder, format);
    Files.createDirectory(folder.resolve("in"));
    assertThat(feed.load().ok().number("files_loaded")).isZero();
    assertThat(folder.resolve("t")).doesNotExist();

    feed.deliver("a.csv", HEADER + "1,a,1\n");
    feed.deliver("b.csv.part", HEADER + "9,half");
    assertThat(feed.load().ok().columns("rows_read")).containsExactly("1");
    feed.deliver("a.csv", HEADER + "1,a,1\n");
    feed.deliver("b.csv", "at;id;name\n2;2;b\n");
    assertThat(numbers(feed.load().ok(), "files_loaded", "files_skipped", "inserted"))
        .containsExactly(1L, 1L, 1L);
    feed.deliver("c.csv", HEADER + "3,c,3\n");
    feed.load().ok();
    assertThat(numbers(feed.load().ok(), "files_loaded", "files_skipped")).containsExactly(0L, 3L);
    assertThat(feed.run("backups", "t").columns("made_by", "rows"))
        .containsExactly("load 2", "load 1", "load 0");

    feed.run("rollback", "t").ok();
    assertThat(feed.rows()).containsExactly("1|a|1", "2|b|2");
    feed.run("rollback", "t").ok();
    assertThat(feed.rows()).containsExactly("1|a|1");
    assertThat(feed.load().ok().number("files_loaded")).isEqualTo(2);
    assertThat(feed.rows()).containsExactly("1|a|1", "2|b|2", "3|c|3");

    feed.run("refresh", "t", "--from", "in/a.csv", "--max-shrink=100%").ok();
    assertThat(feed.load().ok().number("files_loaded")).isZero();
    feed.run("rollback", "t").ok();
    assertThat(feed.load().ok().number("files_loaded")).isZero();

    FileUtils.deleteDirectory(folder.resolve("t").toFile());
    assertThat(feed.load().ok().number("inserted")).isEqualTo(3);
  }

  @Test
  @Tag("ci")
  void theRecordFollowsARestoreAndOutlivesTheLogAndVacuum() throws IOException {
    Feed feed = delta();
    for (int night = 1; night <= 3; night++) {
      feed.deliver(night + ".csv", HEADER + night + ",a,1\n");
      feed.load().ok();
    }
    Lake.sql(
        "SET spark.sql.shuffle.partitions = 1", "RESTORE " + feed.table() + " VERSION AS OF 1");
    assertThat(feed.load().ok().number("files_loaded")).isEqualTo(2);

    Lake.sql(
        "ALTER TABLE " + feed.table() + " SET TBLPROPERTIES ('delta.checkpointInterval' = 1)",
        "SET spark.sql.sources.parallelPartitionDiscovery.parallelism = 1",
        "SET spark.sql.shuffle.partitions = 1",
        "SET spark.databricks.delta.retentionDurationCheck.enabled = false",
        "VACUUM " + feed.table() + " RETAIN 0 HOURS");
    for (int version = 0; version < 6; version++) {
      Files.delete(folder.resolve("t/_delta_log/%020d.json".formatted(version)));
    }
    assertThat(feed.load().ok().number("files_skipped")).isEqualTo(3);
    assertThat(feed.rows()).hasSize(3);
  }

  @Test
  void aChangedFileStopsTheLoadUntilTheUserSaysWhatToDo() throws IOException {
    Feed feed = delta();
    feed.deliver("a.csv", HEADER + "1,a,1\n");
    feed.load().ok();
    feed.deliver("a.csv", HEADER + "1,x,1\n");
    feed.deliver("b.csv", HEADER + "2,b,1\n");

    assertThat(feed.load().exits(1).err()).contains("a.csv", "--on-change");
    assertThat(feed.load("--on-change=skip").ok().number("inserted")).isEqualTo(1);
    assertThat(feed.load("--key=id").ok().number("updated")).isEqualTo(1);
    assertThat(feed.rows()).containsExactly("1|x|1", "2|b|1");
  }

  @Test
  void aMovedFolderIsNotLoadedAgainAndAnEmptiedTableIsNotLeftSo() throws IOException {
    Feed feed = delta();
    feed.deliver("a.csv", HEADER + "1,a,1\n");
    feed.load().ok();
    Files.move(folder.resolve("in"), folder.resolve("moved"));
    assertThat(feed.run("load", "moved", "--to", "t").ok().number("files_skipped")).isEqualTo(1);

    Lake.sql("DELETE FROM " + feed.table());
    assertThat(feed.run("load", "moved", "--to", "t").exits(1).err()).contains("emptied");
    feed.run("load", "moved", "--to", "t", "--allow-empty").ok();
    assertThat(feed.run("load", "moved", "--to", "t", "--reload").ok().number("inserted"))
        .isEqualTo(1);
    assertThat(feed.run("load", "in/*.csv", "--to", "t").exits(2).err()).contains("does not exist");
  }

  @Test
  void anArchivedFileIsKnownWhileItsOldPathTakesTheNextDelivery() throws IOException {
    Feed feed = delta();
    Object[] load = {"load", "in/*/*.csv", "--to", "t", "--key=id"};
    Path current = feed.deliver("new/x.csv", HEADER + "1,a,1\n");
    feed.run(load).ok();
    Files.move(current, Files.createDirectory(folder.resolve("in/old")).resolve("y.csv"));
    feed.deliver("new/x.csv", HEADER + "1,bb,1\n");
    assertThat(numbers(feed.run(load).ok(), "files_loaded", "updated")).containsExactly(1L, 1L);

    Files.move(feed.deliver("new/x.csv", HEADER + "1,bb,1\n"), folder.resolve("in/old/x.csv"));
    assertThat(feed.run(load).exits(1).err()).contains("was loaded and is gone");
    assertThat(
            feed.run(Lake.with(new Object[] {"--on-change=skip"}, load))
                .ok()
                .number("files_skipped"))
        .isEqualTo(2);
  }

  @Test
  void anotherPartitionIsOtherDataAndAnotherCurrencyIsRefused() throws IOException {
    Feed feed = delta();
    feed.deliver("day=1/x.csv", HEADER + "1,a,$5\n");
    feed.load("--add-columns").ok();
    Files.move(folder.resolve("in/day=1"), folder.resolve("in/day=2"));
    assertThat(feed.load().ok().number("inserted")).isEqualTo(1);

    feed.deliver("day=3/x.csv", HEADER + "1,a,€5\n");
    assertThat(feed.load().exits(2).err()).contains("mixes currencies");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFileThatIsStillOpenWaitsForTheNextLoad() throws IOException {
    Feed feed = delta();
    Path file = feed.deliver("a.csv", HEADER + "1,a,1\n");
    try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
      assertThat(numbers(feed.load().ok(), "files_loaded", "files_pending"))
          .containsExactly(0L, 1L);
      out.write("2,b,2\n".getBytes(UTF_8));
    }
    assertThat(feed.load("--settle=10ms").ok().number("inserted")).isEqualTo(2);
  }

  @Test
  void oldFilesAreNotOpened() throws IOException {
    Feed feed = delta();
    for (int i = 0; i < 20; i++) {
      feed.deliver("old" + i + ".csv", HEADER + i + ",a,1\n");
    }
    feed.run("load", "faulty:" + folder + "/in", "--to", "t").ok();
    feed.deliver("new.csv", HEADER + "99,a,1\n");
    List<String> requests = new CopyOnWriteArrayList<>();
    FaultInjection.hook =
        (name, changes, operation) -> requests.add(name) ? operation.call() : null;
    try {
      assertThat(feed.run("load", "faulty:" + folder + "/in", "--to", "t").ok().number("inserted"))
          .isEqualTo(1);
    } finally {
      FaultInjection.hook = FaultInjection.NONE;
    }
    assertThat(requests)
        .anyMatch(name -> name.matches("open .*new.csv"))
        .noneMatch(name -> name.contains("/old"));
  }

  @Test
  void anUpsertWritesOnlyTheFilesThatHoldAChangedKey() throws IOException {
    Feed feed = delta();
    Object[] options = {"--key=id", "--latest-by=at", "--file-column=file", "--time-column=loaded"};
    feed.deliver("1.csv", HEADER + "1,a,5\n2,b,5\n");
    feed.load(options).ok();
    feed.deliver("2.csv", HEADER + "3,c,5\n4,d,5\n");
    feed.load(options).ok();
    String home = "SELECT input_file_name() FROM " + feed.table() + " WHERE id = 1";
    List<String> before = Lake.sql(home);
    feed.deliver("3.csv", HEADER + "1,a,5\n2,old,4\n3,new,7\n3,older,6\n5,e,1\n");

    Run dry = feed.load(Lake.with(options, "--dry-run")).ok();
    assertThat(dry.json().at("/updated_rows/0/name").asText()).isEqualTo("new");
    assertThat(numbers(feed.load(options).ok(), "inserted", "updated", "unchanged", "superseded"))
        .containsExactly(1L, 1L, 2L, 1L);
    assertThat(Lake.sql("SELECT id, name, right(file, 5), loaded IS NULL FROM " + feed.table()))
        .containsExactly(
            "1|a|1.csv|false",
            "2|b|1.csv|false",
            "3|new|3.csv|false",
            "4|d|2.csv|false",
            "5|e|3.csv|false");
    assertThat(Lake.sql(home)).isEqualTo(before);
    feed.run("rollback", "t").ok();
    assertThat(Lake.sql("SELECT name FROM " + feed.table())).containsExactly("a", "b", "c", "d");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,a,1;1,b,1 | --key=id | same file
          ,a,1 | --key=id | NULL in the key
          x,a,1 | --max-rejects=0 | not a number
          1,a,-1 | --check=at > 0 | at > 0
          """)
  void aRefusedFirstLoadMakesNoTable(String rows, String option, String reason) throws IOException {
    delta().deliver("a.csv", HEADER + rows.replace(';', '\n'));

    assertThat(delta().load(option, "--rejects=rejects.csv").exits(1).err()).contains(reason);
    assertThat(folder.resolve("t")).doesNotExist();
    assertThat(Files.exists(folder.resolve("rejects.csv"))).isEqualTo(rows.startsWith("x"));
  }

  @Test
  void aContractHoldsForTheTableAsItWillBe() throws IOException {
    Feed feed = delta();
    Files.writeString(
        folder.resolve("c.yaml"), "schema: [{name: t, properties: [{name: id, unique: true}]}]");
    feed.deliver("1.csv", HEADER + "1,a,1\n");
    feed.load("--contract=c.yaml").ok();
    feed.deliver("2.csv", HEADER + "1,b,1\n");

    assertThat(feed.load("--contract=c.yaml").exits(1).err()).contains("id is unique");
    assertThat(feed.load("--contract=c.yaml", "--key=id").ok().number("updated")).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "parquet"})
  void aNewColumnStopsTheLoadUntilItIsAddedOrRenamed(String format) throws IOException {
    Feed feed = new Feed(folder, format);
    feed.deliver("day=1/a.csv", HEADER + "1,a,1\n");
    feed.load("--add-columns", "--partition-by=day").ok();
    feed.deliver("day=2/a.csv", HEADER + "2,b,1\n");
    feed.deliver("day=2/b.csv", "id,label,at,city\n3,c,1,Rome\n");

    assertThat(feed.load("--rename=label=name").exits(1).err()).contains("city", "--add-columns");
    assertThat(feed.load("--add-columns").exits(1).err()).contains("lacks the columns [name]");
    feed.load("--add-columns", "--rename=label=name").ok();
    feed.deliver("day=3/a.csv", HEADER + "4,d,1\n");
    feed.load().exits(1);
    feed.load("--allow-missing-columns").ok();
    assertThat(Lake.sql("SELECT id, name, city, day FROM " + feed.table()))
        .containsExactly("1|a|null|1", "2|b|null|2", "3|c|Rome|2", "4|d|null|3");
    feed.run("rollback", "t").ok();
    feed.run("rollback", "t").ok();
    assertThat(Lake.sql("SELECT id, city FROM " + feed.table())).containsExactly("1|null");
  }

  @Test
  void parquetFilesKeepTheirTypesAndAFolderRefusesAKey() throws IOException {
    Shell.spark()
        .sql("SELECT id, array(id) a FROM range(0, 4, 1, 2)")
        .write()
        .parquet(folder + "/in");
    Feed feed = delta();

    assertThat(
            feed.run("load", "in", "--to", "t", "--key=id", "--settle=0s")
                .ok()
                .number("files_loaded"))
        .isEqualTo(2);
    assertThat(Lake.sql("SELECT sum(a[0]) FROM " + feed.table())).containsExactly("6");
    feed.run("load", "in", "--to", "parquet:p", "--settle=0s").ok();
    assertThat(feed.run("load", "in", "--to", "p", "--key=id").exits(2).err()).contains("Delta");
  }

  @Test
  void loadsThatStartTogetherTakeTurns() throws Exception {
    Feed feed = delta();
    feed.deliver("a.csv", HEADER + "1,a,1\n2,b,1\n");
    feed.load("--dry-run").ok();
    List<CompletableFuture<Run>> runs =
        Stream.generate(
                () -> CompletableFuture.supplyAsync(feed::load, work -> new Thread(work).start()))
            .limit(3)
            .toList();

    assertThat(runs.stream().map(run -> run.join().ok().number("inserted")))
        .containsExactlyInAnyOrder(2L, 0L, 0L);
    assertThat(feed.rows()).hasSize(2);
  }
}
