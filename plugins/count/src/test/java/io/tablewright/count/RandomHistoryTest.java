package io.tablewright.count;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random writes by Delta itself, with a real scan of each version as the truth. */
class RandomHistoryTest {
  private enum Step {
    APPEND,
    DELETE,
    MERGE,
    OPTIMIZE,
    RESTORE,
    CHECKPOINT,
    CLEAN_UP
  }

  /** Each seed gets one of these, so that several ways to keep statistics and checkpoints occur. */
  private static final List<String> PROPERTIES =
      List.of(
          "'delta.checkpoint.writeStatsAsJson' = 'false', 'delta.checkpoint.writeStatsAsStruct' = 'true'",
          "'delta.checkpointPolicy' = 'v2', 'delta.columnMapping.mode' = 'name'",
          "'delta.enableInCommitTimestamps' = 'true'");

  @TempDir Path table;

  private final SparkSession spark = Shell.spark().newSession();
  private final Map<Long, Long> scanned = new TreeMap<>();
  private long oldest;

  @Test
  void everyVersionMatchesAScan() throws IOException {
    check(0);
  }

  @Tag("ci")
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void everyVersionMatchesAScanForMoreSeeds(int seed) throws IOException {
    check(seed);
  }

  private void check(int seed) throws IOException {
    Random random = new Random(seed);
    SparkSession.setActiveSession(spark);
    spark.conf().set("spark.databricks.delta.optimizeMetadataQuery.enabled", false);
    spark.conf().set("spark.databricks.delta.checkpoint.partSize", 3);
    spark.conf().set("spark.databricks.delta.snapshotPartitions", 1);
    spark.conf().set("spark.sql.shuffle.partitions", 2);
    sql(
        "CREATE TABLE $T (id BIGINT, k STRING) USING delta PARTITIONED BY (k) TBLPROPERTIES ('delta.enableDeletionVectors' = 'true', "
            + PROPERTIES.get(seed % PROPERTIES.size())
            + ")");
    scanned.put(0L, 0L);
    List<Step> steps = new ArrayList<>(List.of(Step.values()));
    steps.addAll(List.of(Step.APPEND, Step.DELETE));
    Collections.shuffle(steps, random);
    steps.add(0, Step.APPEND);
    steps.addAll(List.of(Step.DELETE, Step.CHECKPOINT));

    for (Step step : steps) {
      take(step, random);
      scanned.computeIfAbsent(
          latest(), version -> sql("SELECT count(*) FROM $T").first().getLong(0));
      List<String> expected = new ArrayList<>();
      scanned.forEach(
          (version, rows) -> expected.add(version + " " + (version < oldest ? null : rows)));
      Shell shell = Shell.in(table);
      assertThat(shell.json("count", ".").ok().columns("version", "row_count"))
          .as("after %s", step)
          .isEqualTo(expected);
      assertThat(shell.json("count", ".", "--versions=latest").ok().number("rows"))
          .isEqualTo(scanned.get(latest()));
    }
  }

  private void take(Step step, Random random) throws IOException {
    int from = random.nextInt(100);
    String rows =
        "SELECT id, concat('a %', id % 2) AS k FROM range("
            + from
            + ", "
            + (from + 20 + random.nextInt(40))
            + ", 1, 2)";
    switch (step) {
      case APPEND -> sql("INSERT INTO $T " + rows);
      case DELETE -> sql("DELETE FROM $T WHERE id % 7 = " + random.nextInt(7));
      case MERGE ->
          sql(
              "MERGE INTO $T t USING ("
                  + rows
                  + ") s ON t.id = s.id WHEN MATCHED AND s.id % 2 = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
      case OPTIMIZE -> sql("OPTIMIZE $T");
      case RESTORE -> {
        if (latest() == oldest) {
          take(Step.APPEND, random);
          scanned.put(latest(), sql("SELECT count(*) FROM $T").first().getLong(0));
        }
        sql("RESTORE $T TO VERSION AS OF " + (oldest + random.nextInt((int) (latest() - oldest))));
      }
      case CHECKPOINT ->
          org.apache.spark.sql.delta.DeltaLog.forTable(spark, table.toString()).checkpoint();
      case CLEAN_UP -> {
        take(Step.CHECKPOINT, random);
        oldest = latest();
        for (Path file : logFiles().stream().filter(path -> version(path) < oldest).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private Dataset<Row> sql(String statement) {
    return spark.sql(statement.replace("$T", "delta.`" + table + "`"));
  }

  private long latest() throws IOException {
    return logFiles().stream().mapToLong(RandomHistoryTest::version).max().orElseThrow();
  }

  private List<Path> logFiles() throws IOException {
    try (Stream<Path> files = Files.list(table.resolve("_delta_log"))) {
      return files.filter(file -> file.getFileName().toString().startsWith("0")).toList();
    }
  }

  private static long version(Path file) {
    return Long.parseLong(file.getFileName().toString().substring(0, 20));
  }
}
