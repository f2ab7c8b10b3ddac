package io.tablewright.count;

import static io.tablewright.testing.DeltaLog.PROTOCOL;
import static io.tablewright.testing.DeltaLog.add;
import static io.tablewright.testing.DeltaLog.features;
import static io.tablewright.testing.DeltaLog.metadata;
import static io.tablewright.testing.DeltaLog.operation;
import static io.tablewright.testing.DeltaLog.remove;
import static io.tablewright.testing.DeltaLog.stats;
import static io.tablewright.testing.DeltaLog.vector;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.DeltaLog;
import io.tablewright.testing.ParquetSamples;
import io.tablewright.testing.RemoteStorage;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeltaLogCountTest {
  @TempDir Path table;

  private Run count(Object... options) {
    return Shell.in(table)
        .json(Stream.concat(Stream.of("count", "."), Stream.of(options)).toArray());
  }

  @Test
  void followsLiveFilesRatherThanAddingAndSubtracting() throws IOException {
    DeltaLog.create(table)
        .commit(add("a", 10), add("b", 5))
        .commit(add("a", 10))
        .commit(remove("b", ""), remove("never-added", stats(7)))
        .commit(add("a", stats(10) + vector(1, 3)), remove("a", ""))
        .commit(remove("a", vector(1, 3)), add("a", stats(10) + vector(50, 4)))
        .commit(
            add("b", 5),
            "{\"cdc\":{\"path\":\"c\"}}",
            "{\"fromTheFuture\":[{}]}",
            "{\"commitInfo\":[1]}")
        .commit(add("big", 5_000_000_000L));

    assertThat(count().ok().columns("row_count"))
        .containsExactly("0", "15", "15", "10", "7", "6", "11", "5000000011");
  }

  @Test
  void matchesPathsHoweverTheyAreSpelled() throws IOException {
    DeltaLog.create(table)
        .commit(add("k%3Da%20b/x+y", 1), add("/abs/one", 10), add("x y", 100))
        .commit(remove("k=a%20b/x%2By", ""), remove("file:///abs/one", ""), remove("x+y", ""));

    assertThat(count().ok().columns("row_count")).containsExactly("0", "111", "100");
  }

  @Test
  void takesNumRecordsOnlyFromTheTopOfTheStatistics() throws IOException {
    DeltaLog.create(table)
        .commit(
            add(
                "a",
                ",\"stats\":\"{\\\"minValues\\\":{\\\"numRecords\\\":1,\\\"x\\\":NaN}, \\\"numRecords\\\": 9}\""));

    assertThat(count("--versions", "latest").ok().columns("version", "row_count"))
        .containsExactly("1 9");
  }

  @Test
  void readsEachNeededFooterOnceAndNoOther() throws IOException {
    ParquetSamples.write(table.resolve("k=a b/old.parquet"), 3);
    long size = Files.size(ParquetSamples.write(table.resolve("new.parquet"), 1000));
    String addNew = add("new.parquet", ",\"stats\":null").replace("\"size\":1", "\"size\":" + size);
    DeltaLog.create(table)
        .commit(add("k=a%20b/old.parquet", ""))
        .commit(remove("k=a%20b/old.parquet", ""), addNew)
        .commit(remove("new.parquet", ""))
        .commit(addNew);
    Shell shell = Shell.in(table);

    RemoteStorage.REQUESTS.clear();
    Run all = shell.json("count", "remote://" + table, "--conf", RemoteStorage.SETTING).ok();
    assertThat(all.columns("row_count")).containsExactly("0", "3", "1000", "0", "1000");
    assertThat(RemoteStorage.REQUESTS)
        .filteredOn(request -> request.endsWith("new.parquet"))
        .hasSize(1);

    RemoteStorage.REQUESTS.clear();
    shell
        .json("count", "remote://" + table, "--conf", RemoteStorage.SETTING, "--versions=latest")
        .ok();
    assertThat(RemoteStorage.REQUESTS).noneMatch(request -> request.endsWith("old.parquet"));
  }

  @Test
  void aVacuumedFileMakesOldVersionsUnavailableAndTheLatestFail() throws IOException {
    DeltaLog log =
        DeltaLog.create(table)
            .commit(add("gone.parquet", ""))
            .commit(remove("gone.parquet", ""), add("b", 2));
    assertThat(count().ok().columns("row_count", "status"))
        .containsExactly("0 ok", "null unavailable", "2 ok");

    log.commit(add("gone.parquet", ""));
    assertThat(count().exits(3).columns("row_count", "status", "detail"))
        .last()
        .asString()
        .startsWith("null failed The data file gone.parquet");
  }

  @Test
  void recoversAtTheNextCheckpointFromAHoleOrDamage() throws IOException {
    String metadata = metadata("t", "");
    DeltaLog log = new DeltaLog(table).commit(PROTOCOL, metadata);
    for (int i = 1; i <= 7; i++) {
      log.commit(add("f" + i, 1));
    }
    Files.write(
        log.file(3, "checkpoint.1a.json"),
        List.of(PROTOCOL, metadata, add("all", 3), remove("all", "")));
    Files.write(log.file(6, "checkpoint.1b.json"), List.of(PROTOCOL, metadata, add("all", 6)));
    Files.writeString(log.file(7, "checkpoint.parquet"), "not Parquet at all");
    Files.writeString(log.file(7, "checkpoint.0000000001.0000000002.parquet"), "half of one");
    Files.writeString(log.file(4, "00000000000000000007.compacted.json"), add("twice", 99));
    Files.delete(log.file(0, "json"));
    Files.writeString(log.file(5, "json"), "{\"add\":{\"path\":\"cut off");

    Run run = count().exits(3);
    assertThat(run.columns("row_count", "status"))
        .containsExactly(
            "null unavailable",
            "null unavailable",
            "null unavailable",
            "3 ok",
            "4 ok",
            "null failed",
            "6 ok",
            "7 ok");
    assertThat(run.err()).contains("00000000000000000005.json: it is damaged at line 1");
    assertThat(count("--versions=latest").ok().columns("row_count")).containsExactly("7");
  }

  @Test
  void readsStatisticsThatACheckpointKeepsOnlyAsAStruct() throws IOException {
    Shell.spark()
        .sql(
            """
            SELECT if(id = 0, named_struct('minReaderVersion', 1), NULL) AS protocol,
              if(id = 1, named_struct('id', 't'), NULL) AS metaData,
              if(id > 1, named_struct('path', string(id), 'stats_parsed', named_struct('numRecords', id * 10)), NULL) AS add
            FROM range(0, 4, 1, 1)
            """)
        .write()
        .parquet(table + "/_written");
    try (Stream<Path> files = Files.list(table.resolve("_written"))) {
      Path written =
          files.filter(file -> file.toString().endsWith(".parquet")).findAny().orElseThrow();
      Files.move(written, new DeltaLog(table).file(0, "checkpoint.parquet"));
    }

    assertThat(count().ok().columns("row_count")).containsExactly("50");
  }

  @Test
  void listsAtMostAThousandVersionsOfWhichNothingIsLeft() throws IOException {
    Files.write(
        new DeltaLog(table).file(9_000_000, "checkpoint.1a.json"),
        List.of(PROTOCOL, metadata("t", ""), add("a", 4)));

    Run run = count().ok();
    assertThat(run.number("unavailable")).isEqualTo(1000);
    assertThat(run.columns("version", "row_count")).last().isEqualTo("9000000 4");
  }

  @ParameterizedTest
  @CsvSource({
    "'\"teleport\"', '', teleport",
    "'\"catalogManaged\"', '', catalog manages",
    "'', '\"coordinatedCommits-preview\"', catalog manages"
  })
  void neverCountsWhatTheLogAloneDoesNotTell(String reader, String writer, String reason)
      throws IOException {
    DeltaLog.create(table).commit(add("a", 1)).commit(features(reader, writer));

    Run run = count().exits(3);
    assertThat(run.columns("row_count", "status")).containsExactly("null failed");
    assertThat(run.columns("detail").get(0)).contains(reason);
  }

  @Test
  void anEmptyLogOrOneWithoutMetadataIsNoEmptyTable() throws IOException {
    DeltaLog log = new DeltaLog(table);
    assertThat(count().exits(3).columns("row_count", "status")).containsExactly("null failed");
    log.commit("");
    assertThat(count().exits(3).columns("row_count", "status")).containsExactly("null failed");
  }

  @Test
  void commitTimesAreThoseOfDeltasOwnHistory() throws IOException {
    String stamped = "{\"commitInfo\":{\"inCommitTimestamp\":86400000,\"operation\":\"SET\"}}";
    DeltaLog log =
        DeltaLog.create(table)
            .commit(operation("WRITE"))
            .commit(stamped, metadata("t", "\"delta.enableInCommitTimestamps\":\"true\""));
    Files.setLastModifiedTime(log.file(0, "json"), FileTime.fromMillis(5000));
    Files.setLastModifiedTime(log.file(1, "json"), FileTime.fromMillis(1000));

    assertThat(count().ok().columns("committed_at", "operation"))
        .containsExactly(
            "1970-01-01T00:00:05Z null",
            "1970-01-01T00:00:05.001Z WRITE",
            "1970-01-02T00:00:00Z SET");
  }

  @Test
  void countsOneVersionUnlessAFolderHasThatName() throws IOException {
    DeltaLog.create(table.resolve("t")).commit(add("a", 1)).commit(add("b", 2));
    DeltaLog.create(table.resolve("t@2")).commit(add("a", 50));
    Shell shell = Shell.in(table);

    assertThat(shell.json("count", "delta:t@1").ok().columns("version", "row_count"))
        .containsExactly("1 1");
    assertThat(shell.json("count", "t@2").ok().number("rows")).isEqualTo(50);
    assertThat(shell.json("count", "t@9").err()).contains("it has no version 9. Its latest is 2.");
  }
}
