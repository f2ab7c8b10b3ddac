package io.tablewright.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.DuckDb;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.avro.Avro;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.SnapshotUtil;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Counts and rows of tables that Spark wrote, against Spark's own scan. */
class IcebergHistoryTest {
  @TempDir Path folder;
  private SparkSession spark;

  @BeforeEach
  void start() {
    spark = SparkIceberg.in(folder);
  }

  private List<String> sql(String... statements) {
    return SparkIceberg.sql(spark, statements);
  }

  private Run run(Object... args) {
    return Shell.in(folder).json(args);
  }

  private Table table() {
    return SparkIceberg.table(folder.resolve("ice/t"));
  }

  private List<Long> ancestry() {
    List<Long> ids = new ArrayList<>(SnapshotUtil.currentAncestorIds(table()));
    Collections.reverse(ids);
    return ids;
  }

  @ParameterizedTest
  @CsvSource({
    "1, 2, copy-on-write, parquet",
    "2, 2, merge-on-read, parquet",
    "3, 3, merge-on-read, parquet",
    "4, 2, merge-on-read, orc",
    "5, 2, merge-on-read, avro"
  })
  void aRandomHistoryAgreesWithSpark(int seed, int version, String mode, String format)
      throws IOException {
    Random random = new Random(seed);
    sql(
        """
        CREATE TABLE own.ice.t (id int, k int, v string) USING iceberg PARTITIONED BY (k) TBLPROPERTIES (
          'format-version' = %d, 'write.delete.mode' = '%2$s', 'write.update.mode' = '%2$s', 'write.format.default' = '%3$s')
        """
            .formatted(version, mode, format));
    List<Integer> steps = new ArrayList<>(List.of(0, 1, 1, 2, 3, 4, 5));
    Collections.shuffle(steps, random);
    steps.add(0, 0);
    for (int step : steps) {
      String some = "id % " + (3 + random.nextInt(4)) + " = " + random.nextInt(3);
      switch (step) {
        case 0 ->
            sql(
                "INSERT INTO own.ice.t (id, k, v) SELECT id, nullif(id % 3, 0), concat('v', id) FROM range(0, "
                    + (30 + random.nextInt(30))
                    + ", 1, 1)");
        case 1 -> sql("DELETE FROM own.ice.t WHERE " + some);
        case 2 -> sql("UPDATE own.ice.t SET v = concat(v, '+') WHERE " + some);
        case 3 ->
            table().updateSpec().removeField("k").addField(Expressions.bucket("id", 2)).commit();
        case 4 ->
            sql("ALTER TABLE own.ice.t DROP COLUMN v", "ALTER TABLE own.ice.t ADD COLUMN v string");
        default -> deleteByEquality(random.nextInt(30), random.nextInt(30));
      }
    }
    List<String> counts = new ArrayList<>();
    for (long id : ancestry()) {
      List<String> rows = sql("SELECT id, k, v FROM own.ice.t VERSION AS OF " + id);
      counts.add(id + " " + rows.size());
      run("convert", "ice/t@" + id, "--to=out", "--mode=overwrite", "--allow-empty").ok();
      assertThat(DuckDb.query("SELECT id, k, v FROM '" + folder + "/out/*.parquet'"))
          .containsExactlyInAnyOrderElementsOf(
              rows.stream().map(row -> row.replace("null", "NULL")).toList());
    }
    assertThat(run("count", "ice").ok().columns("version", "row_count")).isEqualTo(counts);
  }

  /** As Flink does. A delete without a partition applies to all. */
  private void deleteByEquality(int... ids) throws IOException {
    Table table = table();
    Schema key = table.schema().select("id");
    PartitionSpec spec = table.spec();
    Record row = GenericRecord.create(table.schema());
    row.setField("id", ids[0]);
    row.setField("k", 1);
    PartitionKey partition = new PartitionKey(spec, table.schema());
    partition.partition(row);
    EqualityDeleteWriter<Record> writer =
        Avro.writeDeletes(
                table.io().newOutputFile(table.location() + "/data/" + UUID.randomUUID() + ".avro"))
            .rowSchema(key)
            .withSpec(spec)
            .withPartition(partition)
            .equalityFieldIds(key.columns().get(0).fieldId())
            .createWriterFunc(org.apache.iceberg.data.avro.DataWriter::create)
            .buildEqualityWriter();
    try (writer) {
      IntStream.concat(IntStream.of(ids), IntStream.of(1, 4, 7))
          .forEach(id -> writer.write(GenericRecord.create(key).copy("id", id)));
    }
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }

  @Test
  void twoSnapshotsAreComparedAndColumnsGoByTheirIds() {
    sql(
        "CREATE TABLE own.ice.t (id int, a string, s struct<x: int, y: string>) USING iceberg",
        "INSERT INTO own.ice.t VALUES (1, 'a', (1, 'y'))",
        "INSERT INTO own.ice.t VALUES (2, 'b', NULL)");
    Run diff = run("diff", "ice/t@" + ancestry().get(0), "ice/t", "--key=id").exits(1);
    assertThat(List.of(diff.number("added"), diff.number("unchanged"))).containsExactly(1L, 1L);
    sql(
        "ALTER TABLE own.ice.t RENAME COLUMN a TO b",
        "ALTER TABLE own.ice.t ADD COLUMN a string FIRST",
        "ALTER TABLE own.ice.t RENAME COLUMN s.x TO z",
        "ALTER TABLE own.ice.t ALTER COLUMN id TYPE bigint");
    run("convert", "iceberg:ice/t", "--to=t.jsonl", "--where=id = 1").ok();
    assertThat(folder.resolve("t.jsonl"))
        .hasContent("{\"a\":null,\"id\":1,\"b\":\"a\",\"s\":{\"z\":1,\"y\":\"y\"}}");
    run("check", "ice/t", "--key=id").ok();
    assertThat(run("diff", "ice/t@9999999999999999999", "ice/t").exits(2).err())
        .contains("version");
  }

  @Test
  void aHistoryGoesOnWhereItStoppedAndAnAlertNamesTheSnapshot() {
    sql(
        "CREATE TABLE own.ice.t USING iceberg AS SELECT id FROM range(100)",
        "INSERT INTO own.ice.t VALUES (100)");
    Object[] count = {"count", "ice", "--history=history"};
    Shell.in(folder).at("2024-05-01T02:00Z").json(count).ok();
    sql(
        "INSERT INTO own.ice.t VALUES (101)",
        "DELETE FROM own.ice.t WHERE id < 90",
        "INSERT INTO own.ice.t VALUES (102)");
    List<Long> ids = ancestry();
    assertThat(Shell.in(folder).at("2024-05-02T02:00Z").json(count).ok().columns("row_count"))
        .containsExactly("102", "12", "13");
    assertThat(run("alerts", "history").out()).contains("version " + ids.get(3), "(-90 rows)");

    table().expireSnapshots().expireSnapshotId(ids.get(0)).expireSnapshotId(ids.get(1)).commit();
    assertThat(run("count", "ice").ok().columns("version", "status"))
        .startsWith(ids.get(1) + " unavailable")
        .hasSize(4);
  }

  @Test
  void aFolderThatDoesNotSayWhatIsCurrentIsCountedWithANoteAndNeverWritten() throws IOException {
    sql(
        "CREATE TABLE own.ice.t USING iceberg AS SELECT 1 AS id",
        "INSERT INTO own.ice.t VALUES (2)");
    Files.writeString(folder.resolve("in.csv"), "id\n3\n");
    FileUtils.copyDirectory(folder.resolve("ice/t").toFile(), folder.resolve("copy").toFile());
    assertThat(run("refresh", "copy", "--from=in.csv").exits(2).err()).contains("a copy");
    Files.delete(folder.resolve("ice/t/metadata/version-hint.text"));
    assertThat(run("count", "ice/t", "--versions=latest").ok().columns("row_count", "detail"))
        .singleElement()
        .asString()
        .contains("2 The folder does not say", "v2.metadata.json was assumed");
    assertThat(run("convert", "in.csv", "--to=ice/t", "--mode=append").exits(2).err())
        .contains("catalog");
    assertThat(run("refresh", "ice/t/metadata/v1.metadata.json", "--from=in.csv").exits(2).err())
        .contains("cannot be written");
    FileUtils.deleteDirectory(folder.resolve("ice").toFile());
    assertThat(run("convert", "copy", "--to=out").ok().number("rows_published")).isEqualTo(2);
  }
}
