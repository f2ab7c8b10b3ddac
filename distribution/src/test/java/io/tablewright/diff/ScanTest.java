package io.tablewright.diff;
import io.tablewright.support.batch.Batches;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.table.Data;
import io.tablewright.e2e.Shell;
import io.tablewright.support.Sql;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is scanned without Spark is what Spark reads. */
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
    assertThat(scannedAsSparkReads(folder.resolve("t"))).hasSize(names.length);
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
    assertThat(scannedAsSparkReads(file)).containsExactly("i", "d", "s", "h", "b", "nothing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "007 -1 | true",
        "2024-02-29 | true",
        "eu a%3Ab | true",
        "eu 1 | false",
        "NaN | false",
        "2023-02-29 | false",
        "3000000000 | false"
      })
  void partitionsInFoldersNames(String values, boolean scanned) throws IOException {
    Shell.spark().range(0, 2, 1, 1).write().parquet(folder + "/one");
    File file = folder.resolve("one").toFile().listFiles((in, name) -> name.startsWith("part"))[0];
    for (String value : (values + " __HIVE_DEFAULT_PARTITION__").split(" ")) {
      Path partition = Files.createDirectories(folder.resolve("t/p=" + value + "/q=x"));
      Files.copy(file.toPath(), partition.resolve(file.getName()));
    }
    assertThat(scannedAsSparkReads(folder.resolve("t"))).hasSize(scanned ? 3 : 0);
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
            .filter(line -> line.matches(".*(colmap|rf:variant).*"))
            .map(line -> line.split("\t")[0])
            .collect(toSet());
    int scanned = 0;
    for (String line : Files.readAllLines(Shell.CORPUS.resolve("delta-counts.tsv"))) {
      String[] cells = line.split("\t");
      if (cells[2].matches("\\d+") && !needSpark.contains(cells[0])) {
        Data data =
            Platforms.read(folder.resolve(cells[0]) + "@" + cells[1]);
        if (data.scan(data.schema()).isPresent()) {
          Data none = new MemoryData(data.schema(), List.of(), 0);
          assertThat(
                  Comparison.builder().build().run(Platforms.SHARED.engine(), none, data).added())
              .as(line)
              .isEqualTo(Long.parseLong(cells[2]));
          scanned++;
        }
      }
    }
    assertThat(scanned).isGreaterThan(200);
  }

  @Test
  void datesInTheOldCalendarAreLeftToSpark() throws IOException {
    SparkSession spark = Shell.spark().newSession();
    spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY");
    spark.sql("SELECT 1 id, DATE'0001-01-01' day").write().parquet(folder + "/t");
    assertThat(scannedAsSparkReads(folder.resolve("t"))).containsExactly("id");
  }

  @Test
  void aDamagedPageIsRefusedByTheFilesName() throws IOException {
    Shell.spark().range(0, 1000, 1, 1).write().option("compression", "none").parquet(folder + "/t");
    File file = folder.resolve("t").toFile().listFiles((in, name) -> name.startsWith("part"))[0];
    byte[] bytes = Files.readAllBytes(file.toPath());
    bytes[4000] ^= 1;
    Files.write(file.toPath(), bytes);
    Data data = Platforms.read(file);
    assertThatThrownBy(() -> Comparison.builder().build().run(Platforms.SHARED.engine(), data, data))
        .hasMessageContainingAll(file.getName(), "does not match its checksum");
  }

  @Test
  @Tag("corpus")
  void publicFiles() throws IOException {
    // Spark itself cannot read these.
    Set<String> unreadable =
        Set.of("byte_stream_split", "float16", "repeated_no_annotation", "lz4");
    int columns = 0;
    for (File file : Shell.CORPUS.resolve("parquet").toFile().listFiles()) {
      if (unreadable.stream().noneMatch(file.getName()::contains)) {
        columns += scannedAsSparkReads(file.toPath()).size();
      }
    }
    assertThat(columns).isGreaterThan(100);
  }

  /** Reads a few rows, some far apart and some together, beside all. */
  private static void assertSkipsCorrectly(Data data, StructType columns)
      throws IOException {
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
                  random
                      .ints(List.of(0, 2, 300).get(random.nextInt(3)), 0, rows)
                      .forEach(wanted::set);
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

  /** Checks the columns that can be scanned, and returns their names. */
  private static List<String> scannedAsSparkReads(Path table) throws IOException {
    Data data = Platforms.read(table);
    // Spark's own batch reader fails on some valid files.
    SparkSession session = Shell.spark().newSession();
    session.conf().set("spark.sql.parquet.enableVectorizedReader", false);
    Dataset<Row> spark = session.read().parquet(table.toString());
    assertThat(data.schema()).as("%s", table).isEqualTo(spark.schema());
    List<String> names = new ArrayList<>();
    for (StructField column : spark.schema().fields()) {
      data.scan(new StructType().add(column)).ifPresent(scan -> names.add(column.name()));
    }
    if (!names.isEmpty()) {
      Dataset<Row> chosen =
          spark.select(
              names.stream().map(Sql::identifier).map(functions::col).toArray(Column[]::new));
      Data expected = new MemoryData(chosen.schema(), chosen.collectAsList(), 0);
      Differences found =
          Comparison.builder()
              .columns(names)
              .build()
              .run(Platforms.SHARED.engine(), expected, data);
      assertThat(found.surprise()).as("%s", table).isEmpty();
      assertSkipsCorrectly(data, chosen.schema());
    }
    return names;
  }
}
