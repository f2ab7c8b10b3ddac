package io.tablewright.count;

import static io.tablewright.testing.DeltaLog.add;
import static io.tablewright.testing.ParquetSamples.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.DeltaLog;
import io.tablewright.testing.RemoteStorage;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LakeCountTest {
  @TempDir Path lake;

  private Run count(Object... args) {
    return Shell.in(lake)
        .json(Stream.concat(Stream.of("count", "--versions=latest"), Stream.of(args)).toArray());
  }

  private void touch(String file) throws IOException {
    Files.createDirectories(lake.resolve(file).getParent());
    Files.writeString(lake.resolve(file), "text");
  }

  @Test
  void findsTablesAtAnyDepthAndKeepsSiblingsApart() throws IOException {
    write(lake.resolve("db/plain/part-00000.parquet"), 1000);
    write(lake.resolve("db/plain/part-00001.parquet"), 1);
    write(lake.resolve("db/plain/_temporary/0/part-00002.parquet"), 99);
    write(lake.resolve("db/plain/archive/part-00000.parquet"), 7);
    write(lake.resolve("db/days/y=1/m=1/000000_0"), 2);
    write(lake.resolve("db/days/y=1/m=2/000000_0"), 3);
    write(lake.resolve("db/months/jan.parquet"), 4);
    write(lake.resolve("db/months/feb.parquet"), 4);
    write(lake.resolve("loose/customers.parquet"), "customer", 5);
    write(lake.resolve("loose/orders.parquet"), "amount", 6);
    DeltaLog.create(lake.resolve("a/b/c/tenant=x")).commit(add("f", 10));
    DeltaLog.create(lake.resolve("a/b/c/tenant=y")).commit(add("f", 20));
    write(lake.resolve("a/b/c/tenant=y/ab/part-00000.parquet"), 99);
    write(lake.resolve("odd [1]: 表/t/only.parquet"), 8);
    touch("db/notes.csv");
    Files.createSymbolicLink(lake.resolve("db/loop"), lake);

    assertThat(
            count(".")
                .ok()
                .columns("database_name", "table_name", "row_count", "version", "method"))
        .containsExactlyInAnyOrder(
            "db plain 1001 current footer",
            "plain archive 7 current footer",
            "db days 5 current footer",
            "db months 8 current footer",
            "loose customers.parquet 5 current footer",
            "loose orders.parquet 6 current footer",
            "c tenant=x 10 1 log",
            "c tenant=y 20 1 log",
            "odd [1]: 表 t 8 current footer");
    assertThat(count("delta:.").ok().number("tables")).isEqualTo(2);
    assertThat(count("db/*s", "db/days").ok().columns("table_name"))
        .containsExactly("days", "months");
    assertThat(
            count(".", "--include", "db.*,TENANT*", "--exclude", "*=y", "--exclude", "*/days")
                .ok()
                .columns("table_name"))
        .containsExactly("tenant=x", "months", "plain");
  }

  @Test
  void neverSumsFilesThatAreNotRowsOfTheTable() throws IOException {
    write(lake.resolve("iceberg/data/00000-0.parquet"), 1);
    touch("iceberg/metadata/v1.metadata.json");
    write(lake.resolve("hudi/2024/05/f.parquet"), 1);
    touch("hudi/.hoodie/hoodie.properties");
    write(lake.resolve("acid/delta_0000001_0000001_0000/000000_0"), 1);
    write(lake.resolve("merged/table=a/part-0.parquet"), "a", 1);
    write(lake.resolve("merged/table=b/part-0.parquet"), "b", 1);
    write(lake.resolve("mixed/part-0.parquet"), 1);
    touch("mixed/part-1.csv");
    write(lake.resolve("uneven/part-0.parquet"), 1);
    write(lake.resolve("uneven/k=1/part-0.parquet"), 1);
    DeltaLog.create(lake.resolve("_delta"));
    write(lake.resolve("_delta/k=1/part-0.parquet"), 1);

    Run run = count(".", "iceberg/data", "_delta/k=1").exits(3);

    assertThat(run.columns("table_name", "row_count", "status"))
        .containsExactly(
            "k=1 null failed",
            "acid null failed",
            "hudi null failed",
            "iceberg null failed",
            "data null failed",
            "merged null failed",
            "mixed null failed",
            "uneven null failed");
    assertThat(run.out()).contains("Iceberg", "Hudi", "ACID", "no column in common", "part-1.csv");
  }

  @Test
  void countsAStreamsOutputByItsLog() throws Exception {
    write(lake.resolve("_in/part-0.parquet"), 4);
    Shell.spark()
        .readStream()
        .schema("id BIGINT")
        .parquet(lake + "/_in")
        .writeStream()
        .option("checkpointLocation", lake + "/_checkpoint")
        .trigger(org.apache.spark.sql.streaming.Trigger.AvailableNow())
        .start(lake + "/events")
        .awaitTermination();
    write(lake.resolve("events/part-99999-orphan.parquet"), 100);

    assertThat(count(".").ok().columns("table_name", "row_count", "method"))
        .containsExactly("events 4 query");
  }

  @Test
  void aBadTableOrFolderIsARowAndStopsNothing() throws IOException {
    write(lake.resolve("good/part-0.parquet"), 2);
    write(lake.resolve("cut/part-0.parquet"), 2);
    Files.createFile(lake.resolve("cut/part-1.parquet"));
    write(lake.resolve("forbidden/t/part-0.parquet"), 2);
    write(lake.resolve("partly/k=1/part-0.parquet"), 2);
    write(lake.resolve("partly/forbidden=1/part-0.parquet"), 2);

    Run run =
        count("remote://" + lake, "--conf", RemoteStorage.SETTING, "--include", "good,cut")
            .exits(3);

    assertThat(run.columns("table_name", "row_count", "status"))
        .containsExactly(
            "cut null failed", "forbidden null failed", "good 2 ok", "partly null failed");
    assertThat(run.number("failed")).isEqualTo(3);
    assertThat(run.out()).contains("403 Forbidden", "it has only 0 bytes");
  }

  @Test
  void aFolderOfOneFileTablesIsListedOnceAndNotOncePerTable() throws IOException {
    for (String table : List.of("a", "b", "c")) {
      write(lake.resolve(table + ".parquet"), table, 1);
    }
    RemoteStorage.REQUESTS.clear();

    assertThat(count("remote://" + lake, "--conf", RemoteStorage.SETTING).ok().number("tables"))
        .isEqualTo(3);
    assertThat(RemoteStorage.REQUESTS).filteredOn(request -> request.startsWith("list")).hasSize(1);
  }

  @Test
  void aPatternThatMatchesNothingIsAnError() throws IOException {
    write(lake.resolve("t/part-0.parquet"), 2);
    Files.createDirectory(lake.resolve("empty"));

    for (String nothing : List.of("absent", "empty", "x*", "delta:absent")) {
      assertThat(count("t", nothing).exits(2).err()).startsWith(nothing + ": no table matches");
    }
    assertThat(count("t", "--include", "other").exits(2).err()).contains("leave none");
    assertThat(count("delt:*").exits(2).err()).contains("The nearest is delta");
    assertThat(count("nosuch://host/x").exits(2).err()).contains("no file system");
  }

  @Test
  void theTerminalShowsALinePerTableOrPerVersionOfOne() throws IOException {
    DeltaLog.create(lake.resolve("db/grows"))
        .commit(add("a", 3500))
        .commit(DeltaLog.operation("WRITE"), add("b", 3500));
    write(lake.resolve("db/flat/part-0.parquet"), 2);

    assertThat(Shell.in(lake).run("count", "db").ok().out())
        .isEqualTo(
            """
            table      rows  change  version  trend  note
            ────────  ─────  ──────  ───────  ─────  ────
            db/flat       2
            db/grows  7,000  +3,500        2  ▁▅█

            tables: 2, versions: 4, failed: 0, unavailable: 0, rows: 7,002
            """);
    assertThat(Shell.in(lake).run("count", "db/grows").ok().out())
        .containsPattern("\n +2 .* WRITE +7,000  \\+3,500\n");
  }

  @Test
  void theRunsDateFollowsTheTimeZone() throws IOException {
    write(lake.resolve("t/part-0.parquet"), 2);
    Shell shell = Shell.in(lake).at("2024-05-01T20:00Z");

    assertThat(shell.json("count", "t").columns("stat_date")).containsExactly("2024-05-01");
    assertThat(shell.json("count", "t", "--time-zone=Asia/Shanghai").columns("stat_date"))
        .containsExactly("2024-05-02");
  }

  @Test
  void dataThatNoConnectorReadsIsAFailedRowAndOtherFilesAreMentioned() throws IOException {
    write(lake.resolve("good/part-0.parquet"), 2);
    for (String file :
        List.of(
            "avro/part-00000-x.avro",
            "csv/part-00000-x.csv",
            "days/y=1/m=1/events.json",
            "days/y=1/m=2/events.json",
            "good/old/part-00000.snappy.orc",
            "hive/000000_0",
            "hive/000001_0.gz",
            "json/part-00000-x.json.gz",
            "loose/a.orc",
            "loose/b.jsonl",
            "docs/README.md",
            "docs/schema.json",
            "docs/export.csv")) {
      touch(file);
    }

    Run run = count(".").exits(3);

    assertThat(run.columns("table_name", "status"))
        .containsExactly(
            "avro failed",
            "csv failed",
            "days failed",
            "good ok",
            "old failed",
            "hive failed",
            "json failed",
            "a.orc failed",
            "b.jsonl failed");
    assertThat(run.number("failed")).isEqualTo(8);
    assertThat(run.err()).contains("part-00000-x.avro", "Passed over 3 files", "README.md");
    assertThat(count("avro").exits(3).columns("table_name")).containsExactly("avro");
    assertThat(count("good", "--exclude=old").ok().number("tables")).isOne();
    assertThat(count("parquet:.").ok().columns("table_name")).containsExactly("good");
    assertThat(count("files:csv").ok().columns("table_name")).containsExactly("csv");
  }

  @Test
  void oneTableShowsItsChangeSinceTheStoredCount() throws IOException {
    DeltaLog log = DeltaLog.create(lake.resolve("t")).commit(add("a", 100));
    Shell shell = Shell.in(lake);
    shell.run("count", "t", "--history=h").ok();
    log.commit(add("b", 20)).commit(add("c", 3));
    assertThat(shell.run("count", "t", "--history=h").ok().out())
        .containsPattern(" 120 +\\+20\n.* 123 +\\+3\n");
    assertThat(shell.run("count", "t", "--history=h").ok().out()).containsPattern(" 123 +0\n");
    log.commit(add("d", 4)).commit(add("e", 5));
    assertThat(shell.run("count", "t", "--history=h", "--versions=latest").ok().out())
        .containsPattern(" 132 +\\+9\n");
    // The gap makes this run start over, and version 0 has nothing before it.
    assertThat(shell.run("count", "t", "--history=h").ok().out()).doesNotContain("-132");
  }
}
