package io.tablewright.e2e.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.ConvertFixture;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON Lines, ORC and Avro, as Spark and Avro's own library write them. */
class FormatsTest extends ConvertFixture {
  private static final String ALL_TYPES =
      """
      SELECT id, id % 2 = 0 AS b, tinyint(id % 100) AS t, float(id / 3) AS f, id / 7 AS d,
        CAST(id / 8 AS decimal(9,3)) AS m, CAST(id AS decimal(38,10)) AS w,
        if(id % 5 = 0, NULL, repeat('é', int(id % 3))) AS s, binary(string(id)) AS y,
        date_add(date '1969-12-01', int(id)) AS day, timestamp_micros(id * 999999937 - 86400000000) AS at,
        array(id, NULL) AS l, map('k', named_struct('a', id, 'c', array('x'))) AS n, string(id % 2) AS p
      FROM range(3000)""";

  @Test
  void jsonLinesAreTypedAsCsvIs() throws IOException {
    write(
        "in.jsonl",
        """
        {"id": 1, "Day": "4 Mar 2021", "more": {"a": [1.10, "\\u00e9"]}, "note": "a\\nb"}

        {"id": 1.5}
        {"id": 3, "id": 4}
        {"id":
        {"note": "", "id": "12345678901234567", "more": null}
        """);
    Run run = convert("in.jsonl", "id:bigint day:date", "--max-rejects=3").ok();
    assertThat(run.columns("line", "reason"))
        .containsExactly("3 not a whole number", "4 the key id twice", "5 not valid JSON");
    assertThat(rows())
        .containsExactly(
            "1|2021-03-04|{\"a\": [1.10, \"\\u00e9\"]}|a\nb", "12345678901234567|NULL|NULL|");
  }

  @Test
  void aKeyThatComesLateIsKept() throws IOException {
    write("in.jsonl", "{\"id\": 1}\n".repeat(5000) + "{\"id\": 2, \"late\": true}\n");
    convert("in.jsonl", "").ok();
    assertThat(query("SELECT id, late FROM %s WHERE late IS NOT NULL")).containsExactly("2|true");
    assertThat(convert("in.jsonl", "id:int").exits(1).out()).contains("the key late");
  }

  @Test
  void aJsonDocumentIsNoTable() throws IOException {
    assertThat(convert(write("in.json", "[\n{\"id\": 1}\n]"), "").exits(2).out())
        .contains("JSON Lines");
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "json"})
  void whatSparkWroteIsATableForEveryCommand(String format) throws IOException {
    Dataset<Row> rows =
        Shell.spark()
            .sql(ALL_TYPES)
            .drop(format.equals("json") ? new String[] {"y", "at"} : new String[0]);
    rows.write().partitionBy("p").format(format).save(folder + "/lake/t");
    rows.write().parquet(folder + "/expected");
    write("schema.json", rows.schema().json());
    assertThat(shell().json("count", "lake").ok().columns("table_name", "row_count"))
        .containsExactly("t 3000");
    convert("lake/t", "", "--schema=schema.json").ok();
    String expected = "FROM '" + folder + "/expected/*.parquet'";
    assertThat(query("SELECT count(*) FROM (FROM %s INTERSECT ALL " + expected + ")"))
        .containsExactly("3000");
    shell().run("diff", "lake/t", "expected", "--key=id").ok();
    shell().run("refresh", "expected", "--from=lake/t", "--key=id", "--max-changed=0").ok();
  }

  @Test
  void arrowsEarlyTimesInOrcStayAsTheyAre() throws IOException {
    convert(
            Shell.ROOT.resolve("distribution/src/test/resources/file-cases/orc-early-times/in.orc"),
            "")
        .ok();
    assertThat(rows())
        .containsExactly(
            "0001-01-01|1965-05-05 12:00:00.25",
            "1582-10-10|1969-12-31 23:59:59.999999",
            "2024-03-04|1500-03-01 00:00:00");
  }

  @Test
  void aSearchCountsEachFileOnce() throws IOException {
    writeAvro("lake/a/part-0.avro", 1);
    writeAvro("lake/a/HIVE_UNION_SUBDIR_1/part-0.avro", 1);
    shell().run("convert", "lake/a", "--to=lake/b").ok();
    writeAvro("lake/b/stray.avro", 3);
    write("lake/c/export-000000000000.json", "{\"id\": 1}");
    assertThat(shell().json("count", "lake").ok().columns("table_name", "row_count"))
        .containsExactly("a 2", "b 2", "stray.avro 3", "c 1");
  }

  private Path writeAvro(String name, int rows) throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
        {"type": "record", "name": "r", "fields": [
          {"name": "id", "type": "int"},
          {"name": "s", "type": ["null", "string"]},
          {"name": "m", "type": {"type": "bytes", "logicalType": "decimal", "precision": 5, "scale": 2}},
          {"name": "at", "type": {"type": "long", "logicalType": "timestamp-millis"}},
          {"name": "u", "type": ["int", "string"]},
          {"name": "n", "type": {"type": "map", "values": {"type": "array", "items": "double"}}}]}""");
    Path file = write(name, "");
    try (var out = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())) {
      out.setCodec(CodecFactory.snappyCodec()).setSyncInterval(1000).create(schema, file.toFile());
      for (int id = 0; id < rows; id++) {
        out.append(
            new GenericRecordBuilder(schema)
                .set("id", id)
                .set("s", id == 0 ? null : "é")
                .set("m", ByteBuffer.wrap(new byte[] {-5}))
                .set("at", -1L)
                .set("u", id == 0 ? 7 : "x")
                .set("n", Map.of("k", List.of(1.5)))
                .build());
      }
    }
    return file;
  }

  @Test
  void avroKeepsItsTypes() throws IOException {
    writeAvro("lake/t/zip=00501/000000_0", 2);
    writeAvro("lake/single.avro", 5000);
    assertThat(shell().json("count", "lake").ok().columns("table_name", "row_count"))
        .containsExactly("single.avro 5000", "t 2");
    convert("lake/t", "").ok();
    assertThat(rows())
        .containsExactly(
            "0|NULL|-0.05|1969-12-31 23:59:59.999+00|{'member0': 7, 'member1': NULL}|{k=[1.5]}|00501",
            "1|é|-0.05|1969-12-31 23:59:59.999+00|{'member0': NULL, 'member1': x}|{k=[1.5]}|00501");
  }

  @Test
  void anAvroFileThatIsCutShortIsRefused() throws IOException {
    byte[] whole = Files.readAllBytes(writeAvro("in.avro", 5000));
    for (int missing : List.of(1, 20, whole.length / 2)) {
      write("in.avro", Arrays.copyOf(whole, whole.length - missing));
      assertThat(convert("in.avro", "").exit()).isGreaterThan(1);
      shell().run("count", "in.avro").exits(3);
    }
  }
}
