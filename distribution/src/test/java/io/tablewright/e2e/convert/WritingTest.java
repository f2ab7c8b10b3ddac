package io.tablewright.e2e.convert;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.ConvertFixture;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class WritingTest extends ConvertFixture {
  private static final String ALL_TYPES =
      "id:bigint! b:boolean t:tinyint s:smallint i:int f:float d:double small:decimal(7,4)"
          + " mid:decimal(18,0) big:decimal(38,9) few:string many:string drift:string raw:binary"
          + " day:date at:timestamp none:int";

  /** Random values of every type, in runs of several pages, with Spark's casts as the reference. */
  private Dataset<Row> writeAllTypes(int rows) throws IOException {
    Random random = new Random(7);
    StringBuilder csv =
        new StringBuilder(ALL_TYPES.replaceAll(":\\S+", "").replace(' ', ',')).append('\n');
    for (int id = 0; id < rows; id++) {
      Stream<Object> values =
          Stream.of(
              random.nextBoolean(),
              (byte) random.nextInt(),
              (short) random.nextInt(),
              random.nextInt(),
              (float) random.nextGaussian(),
              random.nextGaussian() - 5,
              BigDecimal.valueOf(random.nextInt(-9_999_999, 9_999_999), 4),
              random.nextLong() / 10,
              new BigDecimal(
                      new BigInteger(1 + id % 125, random).subtract(BigInteger.TEN.pow(id % 37)), 9)
                  .toPlainString(),
              List.of("a", "é", "张", "😀").get(random.nextInt(4)),
              Long.toHexString(random.nextLong()),
              id < 9000 ? "same" : ("" + id).repeat(20),
              "r" + id % 300,
              LocalDate.ofEpochDay(random.nextInt(-719_162, 2_932_896)),
              Instant.ofEpochSecond(
                  random.nextLong(-60_000_000_000L, 250_000_000_000L),
                  1000L * random.nextInt(1_000_000)),
              "");
      csv.append(id);
      values.forEach(value -> csv.append(',').append(random.nextInt(10) == 0 ? "" : value));
      csv.append('\n');
    }
    return Shell.spark()
        .read()
        .option("header", true)
        .csv(write("in.csv", csv.toString()).toString())
        .selectExpr(
            Stream.of(ALL_TYPES.replace("!", "").split(" "))
                .map(column -> column.replaceFirst("(.*):(.*)", "CAST(`$1` AS $2) AS `$1`"))
                .toArray(String[]::new));
  }

  private static List<String> texts(Dataset<Row> rows) {
    return rows.toJSON().collectAsList();
  }

  @Test
  void sparkAndDuckDbReadEveryTypeBackUnderEveryCodec() throws IOException {
    Dataset<Row> reference = writeAllTypes(30_000);
    List<String> expected = texts(reference.coalesce(1).sort("id"));
    Set<List<String>> byDuckDb = new HashSet<>();
    for (String codec : List.of("gzip", "zstd", "none", "snappy")) {
      convert("in.csv", ALL_TYPES, "--compression", codec).ok();
      assertThat(query("SELECT DISTINCT lower(compression) FROM parquet_metadata(%s)"))
          .containsExactly(codec.replace("none", "uncompressed"));
      byDuckDb.add(query("SELECT count(*), sum(hash(COLUMNS(*))) FROM %s"));
    }
    Dataset<Row> written = Shell.spark().read().parquet(folder.resolve("out").toString());
    assertThat(written.schema().catalogString()).isEqualTo(reference.schema().catalogString());
    assertThat(texts(written.coalesce(1).sort("id")).equals(expected)).isTrue();
    shell().json("convert", "out", "--to", "by-spark").ok();
    assertThat(byDuckDb)
        .containsExactly(
            query(
                "SELECT count(*), sum(hash(COLUMNS(*))) FROM '" + folder + "/by-spark/*.parquet'"));
    assertThat(
            query(
                "SELECT DISTINCT unnest(string_split(encodings, ', ')) FROM parquet_metadata(%s)"))
        .containsExactlyInAnyOrder("PLAIN", "PLAIN_DICTIONARY", "RLE");
    for (String column :
        List.of(
            "i:int",
            "d:double",
            "f:float",
            "big:decimal(38,9)",
            "small:decimal(7,4)",
            "few:text")) {
      String[] parts = column.split(":");
      assertThat(
              query(
                  "SELECT min(stats_min_value::%2$s), max(stats_max_value::%2$s), sum(stats_null_count) FROM parquet_metadata(%%s) WHERE path_in_schema = '%1$s'"
                      .formatted(parts[0], parts[1])))
          .isEqualTo(
              query(
                  "SELECT min(v), max(v), count(*) - count(v) FROM (SELECT unnest(list("
                      + parts[0]
                      + ")) v FROM %s)"));
    }
  }

  @Test
  void sparkScansEveryTypeOfAFile() throws IOException {
    Dataset<Row> reference = writeAllTypes(300);
    // Only Spark names the folders of a double, so the rows go through its scan.
    convert("in.csv", ALL_TYPES.replace("none:int", "none:double"), "--partition-by", "none").ok();
    shell().json("convert", "out", "--to", "delta:copy").ok();
    convert("copy", "").ok();
    assertThat(
            texts(
                Shell.spark()
                    .read()
                    .parquet(folder.resolve("out").toString())
                    .coalesce(1)
                    .sort("id")))
        .isEqualTo(texts(reference.coalesce(1).sort("id")));
  }

  @Test
  void hivesOwnReaderReadsTheFiles() throws IOException {
    convert(
            Shell.EXAMPLES.resolve("emp.csv"),
            "emp_id:int emp_name:string emp_salary:decimal(7,4) active:boolean born:date joining_date:timestamp",
            "--timestamps=int96")
        .ok();
    SparkSession spark = Shell.spark().newSession();
    spark.conf().set("spark.sql.hive.convertMetastoreParquet", false);
    spark.sql(
        "CREATE EXTERNAL TABLE convert_by_hive (emp_id int, emp_name string, emp_salary decimal(7,4), active boolean, born date, joining_date timestamp) STORED AS PARQUET LOCATION '"
            + folder.resolve("out")
            + "'");
    Dataset<Row> rows = spark.sql("SELECT * FROM convert_by_hive WHERE emp_id = 4");
    assertThat(rows.queryExecution().executedPlan().toString()).contains("Scan hive");
    assertThat(rows.first().mkString("|"))
        .isEqualTo("4|张伟|75.2500|true|1990-01-31|2022-07-18T17:45:00Z");
    spark.sql("DROP TABLE convert_by_hive");
  }

  @Test
  void partitionsByAnyText() throws IOException {
    convertText(
            "id,k,day\n1,a/b,2021-03-04\n2,,2021-03-04\n3,50% é,2021-03-05\n4,a/b,2021-03-04\n",
            "id:int day:date", "--partition-by", "K,day")
        .ok();
    assertThat(folder.resolve("out/k=a%2Fb/day=2021-03-04")).isDirectory();
    assertThat(Shell.spark().read().parquet(folder.resolve("out").toString()).collectAsList())
        .map(row -> row.mkString("|"))
        .containsExactlyInAnyOrder(
            "1|a/b|2021-03-04", "2|null|2021-03-04", "3|50% é|2021-03-05", "4|a/b|2021-03-04");
    assertThat(convertText("id,k\n1,\"\"\n", "id:int", "--partition-by", "k").exits(1).err())
        .contains("read back as NULL");
  }

  @Test
  void aPartitionColumnKeepsItsType() throws IOException {
    shell()
        .json("convert", write("a.csv", "id,zip\n1,007\n"), "--to", "a", "--partition-by", "zip")
        .ok();
    shell().json("convert", write("b.csv", "id,zip\n2,08\n"), "--to", "a", "--mode", "append").ok();
    shell().json("convert", "a", "--to", "b", "--partition-by", "zip").ok();
    convert("b", "").ok();
    assertThat(rows()).containsExactlyInAnyOrder("1|007", "2|08");
  }

  @Test
  void followsItsMode() throws IOException {
    Path one = write("one.csv", "id,name\n1,a\n");
    shell().json("convert", one, "--schema", schema("id:int name:string"), "--to", "out").ok();
    assertThat(shell().json("convert", one, "--to", "out").exits(2).err())
        .contains("already exists");
    shell()
        .json("convert", write("two.csv", "NAME,id\nb,02\n"), "--to", "out", "--mode", "ignore")
        .ok();
    assertThat(rows()).containsExactly("1|a");
    shell().json("convert", "two.csv", "--to", "out", "--mode", "append").ok();
    assertThat(rows()).containsExactlyInAnyOrder("1|a", "2|b");
    assertThat(
            shell()
                .json(
                    "convert",
                    write("3.csv", "id,name,x\n3,c,x\n"),
                    "--to",
                    "out",
                    "--mode",
                    "append")
                .exits(2)
                .err())
        .contains("the table has no column x");
    shell()
        .json("convert", write("4.csv", "id,name\n4.5,d\n"), "--to", "out", "--mode", "append")
        .exits(1);
    assertThat(rows()).hasSize(2);
  }

  @Test
  void overwriteLosesNothingByAccident() throws IOException {
    convertText("id\n1\n", "id:int").ok();
    assertThat(convertText("id\n", "id:int").exits(1).err()).contains("--allow-empty");
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("out"));
    assertThat(convert("link", "").exits(2).err()).contains("holds the input");
    Path notes = write("out/notes.md", "mine");
    convertText("id\n2\n", "id:int").exits(2);
    assertThat(notes).hasContent("mine");
    assertThat(rows()).containsExactly("1");
    Files.delete(notes);
    convertText("id\n", "id:int", "--allow-empty").ok();
    assertThat(rows()).isEmpty();
    assertThat(names()).containsExactly("id");
  }

  @Test
  void exportsACatalogTableAndAppendsToIt() throws IOException {
    Shell.spark().sql("CREATE TABLE convert_emp (id int, name varchar(2)) USING parquet");
    Path csv = write("in.csv", "name,id\nab,1\nabc,2\n");
    Run run =
        shell()
            .json(
                "convert",
                csv,
                "--to",
                "hive:default.convert_emp",
                "--mode",
                "append",
                "--max-rejects",
                1)
            .ok();
    assertThat(run.columns("value")).containsExactly("abc");
    assertThat(
            shell()
                .json("convert", csv, "--to", "hive:default.convert_emp", "--mode", "overwrite")
                .exits(2)
                .err())
        .contains("refresh");
    convert("hive:default.convert_emp", "").ok();
    assertThat(rows()).containsExactly("1|ab");
    Shell.spark().sql("DROP TABLE convert_emp");
  }

  @Test
  void needsNoSparkAndFollowsTheTimeZone() throws Exception {
    write("in.csv", "k,at\na,2021-03-04 09:30\nb,never\n");
    Path classes = folder.resolve("classes.log");
    Shell.finish(
            shell()
                .process(
                    List.of("-Xlog:class+load:file=" + classes),
                    "convert",
                    "in.csv",
                    "--schema",
                    schema("at:timestamp"),
                    "--to",
                    "out",
                    "--partition-by",
                    "k",
                    "--max-rejects",
                    1,
                    "--rejects",
                    "bad",
                    "--time-zone",
                    "Asia/Shanghai")
                .start())
        .ok();
    assertThat(rows()).containsExactly("2021-03-04 01:30:00+00|a");
    assertThat(Files.readString(classes).contains(".BatchOutput ")).isTrue();
    assertThat(Files.readString(classes).contains("org.apache.spark.SparkContext$ ")).isFalse();
  }

  @Test
  @Tag("ci")
  void aKillOrAFullDiskLeavesTheOldTable() throws Exception {
    convertText("id,text\n1,old\n", "id:int").ok();
    Path big =
        write(
            "big.csv",
            "id,text\n"
                + IntStream.range(0, 2_000_000)
                    .mapToObj(id -> id + ",text " + id + "\n")
                    .collect(joining()));
    Object[] args = {"convert", big, "--to", "out", "--mode", "overwrite"};

    // A limit on the size of files fails writes as a full disk does.
    ProcessBuilder limited = shell().process(List.of(), args);
    limited.command().addAll(0, List.of("bash", "-c", "ulimit -f 2000; exec \"$@\"", "-"));
    assertThat(Shell.finish(limited.start()).exits(3).err()).contains("File too large");
    assertThat(rows()).containsExactly("1|old");

    // Many partitions keep it writing for long enough to be caught.
    ProcessBuilder slow = shell().process(List.of(), args);
    slow.command().addAll(List.of("--partition-by", "id"));
    Process process = slow.start();
    while (process.isAlive() && leftovers().isEmpty()) {
      Thread.sleep(10);
    }
    process.destroyForcibly().waitFor();
    assertThat(leftovers()).isNotEmpty();
    assertThat(rows()).containsExactly("1|old");

    convertText("id,text\n2,new\n", "id:int").ok();
    assertThat(rows()).containsExactly("2|new");
    assertThat(leftovers()).isEmpty();
  }

  private List<Path> leftovers() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(
              file ->
                  file.toString().endsWith(".parquet") && !file.startsWith(folder.resolve("out")))
          .toList();
    } catch (UncheckedIOException vanished) {
      return List.of();
    }
  }
}
