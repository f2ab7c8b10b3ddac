package io.tablewright.diff;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.table.Data;
import io.tablewright.diff.model.Comparison;
import io.tablewright.support.batch.Batches;
import io.tablewright.testing.DuckDb;
import io.tablewright.testing.Platforms;
import io.tablewright.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is scanned is what Spark's and Delta's own readers read. */
class ScanTest {
  private static final String ROWS =
      Stream.of(
              "n > 0",
              "tinyint(n % 100)",
              "smallint(n % 30000)",
              "n",
              "id * n",
              "float(n / 7)",
              "n / 7",
              "string(n)",
              "repeat('é', id % 5)",
              "unhex(hex(n))",
              "cast(n % 999 / 10 AS decimal(5, 1))",
              "cast(n / 100 AS decimal(18, 2))",
              "cast(n * 1e15 AS decimal(38, 9))",
              "date_add(DATE'1970-01-01', n % 40000)",
              "timestamp_millis(n * 999L)",
              "cast(timestamp_micros(n) AS timestamp_ntz)",
              "int(NULL)")
          .map(value -> "if(id < 3000 AND hash(id, \"%s\") %% 4 = 0, NULL, %1$s)".formatted(value))
          .collect(
              joining(
                  ", ", "SELECT id, ", " FROM (SELECT id, hash(id) n FROM range(0, 9000, 1, 1))"));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "parquet.block.size=100000 compression=snappy",
        "parquet.writer.version=v2 parquet.dictionary.page.size=2000 compression=zstd spark.sql.parquet.outputTimestampType=TIMESTAMP_MILLIS",
        "parquet.enable.dictionary=false compression=gzip spark.sql.parquet.writeLegacyFormat=true spark.sql.parquet.outputTimestampType=TIMESTAMP_MICROS"
      })
  void filesThatSparkWrote(String settings) throws IOException {
    SparkSession spark = Shell.spark().newSession();
    Map<String, String> options = new HashMap<>(Map.of("parquet.page.size", "3000"));
    for (String setting : settings.split(" ")) {
      String[] parts = setting.split("=");
      options.put(parts[0], parts[1]);
      spark.conf().set(parts[0], parts[1]);
    }
    Dataset<Row> rows = spark.sql(ROWS);
    String[] names =
        IntStream.range(0, rows.columns().length).mapToObj(i -> "c" + i).toArray(String[]::new);
    rows.toDF(names).write().options(options).parquet(folder + "/t");
    assertThatItIsScannedAsSparkReads(folder.resolve("t"));
  }

  @Test
  void aFileThatDuckDbWrote() throws Exception {
    Path file = folder.resolve("t.parquet");
    try (var duck = DriverManager.getConnection("jdbc:duckdb:");
        var statement = duck.createStatement()) {
      statement.execute(
          """
          COPY (SELECT i, i / 3 AS d, nullif(i %% 7, 0)::varchar AS s, md5(i::varchar) AS h,
            i %% 2 = 0 AS b, NULL::varchar AS nothing, i::uinteger AS unsigned, [i] AS nested
          FROM range(5000) t(i)) TO '%s'"""
              .formatted(file));
    }
    assertThatItIsScannedAsSparkReads(file);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "7 -1 | int",
        "007 -1 | string",
        "2024-02-29 | date",
        "2023-02-29 | string",
        "1.5 | double",
        "1.50 | string",
        "eu 1 | string",
        "NaN | string",
        "3000000000 | bigint"
      })
  void aPartitionIsTextUnlessEveryValuePrintsBack(String values, String type) throws IOException {
    Shell.spark().range(0, 2, 1, 1).write().parquet(folder + "/one");
    File file = folder.resolve("one").toFile().listFiles((in, name) -> name.startsWith("part"))[0];
    for (String value : (values + " __HIVE_DEFAULT_PARTITION__").split(" ")) {
      Path partition = Files.createDirectories(folder.resolve("t/p=" + value + "/q=x"));
      Files.copy(file.toPath(), partition.resolve(file.getName()));
    }
    Dataset<Row> rows = Platforms.read(folder.resolve("t")).dataset();
    assertThat(rows.schema().apply("p").dataType().simpleString()).isEqualTo(type);
    assertThat(rows.selectExpr("nvl(string(p), 'NULL')").distinct().collectAsList())
        .map(row -> row.getString(0))
        .containsExactlyInAnyOrder((values + " NULL").split(" "));
  }

  /** Each version that can be scanned has as many rows as a full scan by Delta found. */
  @Test
  @Tag("corpus")
  void publicDeltaTables() throws Exception {
    var tar =
        new ProcessBuilder("tar", "xzf", Shell.CORPUS + "/delta.tar.gz", "-C", folder.toString());
    Shell.finish(tar.start()).ok();
    Set<String> needSpark =
        Files.readAllLines(Shell.CORPUS.resolve("delta-features.tsv")).stream()
            .filter(line -> line.matches(".*rf:variant.*"))
            .map(line -> line.split("\t")[0])
            .collect(toSet());
    int scanned = 0;
    Map<String, String> latest = new TreeMap<>();
    for (String line : Files.readAllLines(Shell.CORPUS.resolve("delta-counts.tsv"))) {
      String[] cells = line.split("\t");
      if (cells[2].matches("\\d+") && !needSpark.contains(cells[0])) {
        Data data = Platforms.read(folder.resolve(cells[0]) + "@" + cells[1]);
        assertThat(data.scan(data.schema())).as(line).isPresent();
        Data none = new MemoryData(data.schema(), List.of(), 0);
        assertThat(
                Differences.between(
                        none, data, Comparison.builder().build(), Platforms.SHARED.engine())
                    .added())
            .as(line)
            .isEqualTo(Long.parseLong(cells[2]));
        latest.put(cells[0], cells[1]);
        scanned++;
      }
    }
    assertThat(scanned).isGreaterThan(200);
    // Delta takes seconds for a table, so it reads only those whose values are at risk.
    latest
        .keySet()
        .removeIf(
            name ->
                !name.matches(
                    "(?i).*(column.?mapping|dv-partitioned-with|partition.values|multi_partitioned|nested).*"));
    assertThat(latest).hasSizeGreaterThan(8);
    // Delta 3 cannot read the widened ones.
    latest.keySet().removeIf(name -> name.contains("widening"));
    for (Map.Entry<String, String> table : latest.entrySet()) {
      Path path = folder.resolve(table.getKey());
      Dataset<Row> delta =
          Shell.spark()
              .read()
              .format("delta")
              .option("versionAsOf", table.getValue())
              .load(path.toString());
      assertSameRows(Platforms.read(path + "@" + table.getValue()), delta, path);
    }
  }

  @Test
  @Tag("corpus")
  void widenedColumnsHaveTheValuesOfTheirNarrowFiles() throws Exception {
    Shell.finish(
            new ProcessBuilder(
                    "tar",
                    "xzf",
                    Shell.CORPUS + "/delta.tar.gz",
                    "-C",
                    folder.toString(),
                    "delta-golden/type-widening")
                .start())
        .ok();
    Path table = folder.resolve("delta-golden/type-widening");
    Dataset<Row> first = Platforms.read(table + "@0").dataset();
    Dataset<Row> wide = Platforms.read(table).dataset();
    assertThat(wide.schema().catalogString()).isNotEqualTo(first.schema().catalogString());
    assertThat(texts(wide))
        .containsAll(
            texts(
                first.select(
                    Stream.of(wide.schema().fields())
                        .map(field -> first.col(field.name()).cast(field.dataType()))
                        .toArray(Column[]::new))));
  }

  @Test
  void datesInTheOldCalendarAreRebased() throws IOException {
    SparkSession spark = Shell.spark().newSession();
    spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY");
    spark.conf().set("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY");
    spark
        .sql("SELECT DATE'0001-01-01' day, array(TIMESTAMP'1000-01-01 10:00:00') times")
        .write()
        .parquet(folder + "/t");
    assertThatItIsScannedAsSparkReads(folder.resolve("t"));
  }

  @Test
  void aDamagedPageIsRefusedByTheFilesName() throws IOException {
    Shell.spark().range(0, 1000, 1, 1).write().option("compression", "none").parquet(folder + "/t");
    File file = folder.resolve("t").toFile().listFiles((in, name) -> name.startsWith("part"))[0];
    byte[] bytes = Files.readAllBytes(file.toPath());
    bytes[4000] ^= 1;
    Files.write(file.toPath(), bytes);
    Data data = Platforms.read(file);
    assertThatThrownBy(
            () ->
                Differences.between(
                    data, data, Comparison.builder().build(), Platforms.SHARED.engine()))
        .hasMessageContainingAll(file.getName(), "does not match its checksum");
  }

  @Test
  @Tag("corpus")
  void publicFiles() throws IOException {
    // Spark itself cannot read these.
    Set<String> unreadable =
        Set.of("byte_stream_split", "float16", "repeated_no_annotation", "lz4");
    for (File file : Shell.CORPUS.resolve("parquet").toFile().listFiles()) {
      if (unreadable.stream().noneMatch(file.getName()::contains)) {
        assertThatItIsScannedAsSparkReads(file.toPath());
      } else if (!file.getName().contains("hadoop_lz4")) {
        Path copy = folder.resolve(file.getName() + "-copy");
        Shell.in(folder).run("convert", file, "--to", copy).ok();
        assertThat(DuckDb.query("FROM '" + copy + "/*.parquet'"))
            .isNotEmpty()
            .isEqualTo(DuckDb.query("FROM '" + file + "'"));
      }
    }
  }

  /** Reads a few rows, some far apart and some together, beside all. */
  private static void assertSkipsCorrectly(Data data, StructType columns) throws IOException {
    StructType twice =
        new StructType(
            Stream.of(columns.fields())
                .flatMap(column -> Stream.of(column, column))
                .toArray(StructField[]::new));
    Batches.map(
        Platforms.SHARED.engine(),
        "Reading",
        data.scan(twice).orElseThrow().splits(),
        (split, batches, storage) -> {
          Random random = new Random(7);
          for (int rows = batches.next(); rows > 0; rows = batches.next()) {
            for (int i = 0; i < twice.size(); i += 2) {
              BitSet wanted = new BitSet();
              random.ints(List.of(0, 2, 300).get(random.nextInt(3)), 0, rows).forEach(wanted::set);
              Vector all = batches.column(i);
              Vector some = batches.column(i + 1, wanted);
              assertThat(wanted.stream().mapToObj(row -> cell(some, row)))
                  .isEqualTo(wanted.stream().mapToObj(row -> cell(all, row)).toList());
            }
          }
          return true;
        });
  }

  private static Object cell(Vector column, int row) {
    if (column.isNull(row)) {
      return "NULL";
    }
    return column.isOfBytes()
        ? ByteBuffer.wrap(column.bytes(), column.start(row), column.end(row) - column.start(row))
        : column.number(row);
  }

  private static void assertThatItIsScannedAsSparkReads(Path table) throws IOException {
    Data data = Platforms.read(table);
    // Spark's own batch reader fails on some valid files.
    SparkSession session = Shell.spark().newSession();
    session.conf().set("spark.sql.parquet.enableVectorizedReader", false);
    assertSameRows(data, session.read().parquet(table.toString()), table);
    assertSkipsCorrectly(data, data.schema());
  }

  /** By their texts, which no code of ours has a part in. */
  private static void assertSameRows(Data data, Dataset<Row> expected, Path table)
      throws IOException {
    assertThat(data.schema().catalogString())
        .as("%s", table)
        .isEqualTo(expected.schema().catalogString());
    assertThat(texts(data.dataset())).as("%s", table).isEqualTo(texts(expected));
  }

  private static List<String> texts(Dataset<Row> rows) {
    return rows.toJSON().collectAsList().stream().sorted().toList();
  }
}
