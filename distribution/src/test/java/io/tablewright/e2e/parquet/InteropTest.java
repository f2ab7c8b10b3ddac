package io.tablewright.e2e.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.DuckDb;
import io.tablewright.testing.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * pyarrow, DuckDB and Spark each write a random table, and read back what Tablewright makes of it.
 * The truth is a file that Tablewright's own reader has no part in comparing with.
 */
@Tag("ci")
class InteropTest {
  private static final List<String> FILTERS =
      List.of(
          "true",
          "i64 < 0",
          "f64 < 3",
          "f32 > 3",
          "d20 > 0.05",
          "d4 <= 0",
          "text >= 'é'",
          "day < DATE '1970-01-03'",
          "clock IS NULL",
          "p = '00501'");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"pyarrow, 1", "pyarrow, 2", "pyarrow, 3", "duckdb, 4", "spark, 5"})
  void everyReaderGetsWhatAnyWriterWrote(String writer, int seed) throws Exception {
    python("write", seed, folder);
    if (writer.equals("duckdb")) {
      DuckDb.execute(
          "COPY (FROM '%1$s/truth.parquet') TO '%1$s/duckdb' (FORMAT parquet, PARTITION_BY (p))"
              .formatted(folder));
    } else if (writer.equals("spark")) {
      spark()
          .read()
          .parquet(folder + "/truth.parquet")
          .write()
          .partitionBy("p")
          .parquet(folder + "/spark");
    }

    run("convert", writer, "--to=splits", "--partition-by=p");
    run("sql", "SELECT * FROM parquet.`" + writer + "`", "--to=dataset", "--partition-by=p");
    run("convert", "dataset", "--to=delta:delta", "--partition-by=p");
    run("convert", "delta", "--to", writer, "--mode=append");
    for (String table : List.of("splits", "dataset", "delta")) {
      run("diff", "truth.parquet", table, "--key=id");
    }
    // The subquery sends both sides through their Datasets.
    run("diff", "truth.parquet", "splits", "--where=id >= (SELECT 0)");

    for (String table : List.of("splits", "dataset")) {
      python("check", folder, folder.resolve(table), 1);
      assertThatDuckDbReads(table, 1);
      assertThatSparkReads(
          spark().read().schema(truth().schema()).parquet(folder + "/" + table), 1);
    }
    assertThatSparkReads(spark().read().format("delta").load(folder + "/delta"), 1);
    run("convert", writer, "--to=appended", "--partition-by=p", "--timestamps=micros");
    assertThatDuckDbReads("appended", 2);
  }

  private void run(Object... args) {
    Shell.in(folder).json(args).ok();
  }

  private void assertThatDuckDbReads(String table, int times) {
    String found =
        "read_parquet('%s/%s/*/*.parquet', hive_types = {'p': VARCHAR})".formatted(folder, table);
    String select =
        "SELECT * EXCLUDE (p), nullif(p, '__HIVE_DEFAULT_PARTITION__') FROM %s WHERE %s";
    for (String filter : FILTERS) {
      assertSame(
          DuckDb.query(select.formatted(found, filter)),
          DuckDb.query(
              select.formatted(
                  "'" + folder + "/truth.parquet'", "if(" + filter + ", true, false)")),
          times,
          filter);
    }
  }

  /** Filters are pushed down to the statistics of our files, and not to the truth's. */
  private void assertThatSparkReads(Dataset<Row> found, int times) {
    Dataset<Row> truth = truth().localCheckpoint();
    for (String filter : FILTERS) {
      assertSame(
          json(found.where(filter).selectExpr(truth.columns())),
          json(truth.where(filter)),
          times,
          filter);
    }
  }

  private static List<String> json(Dataset<Row> rows) {
    String micros = "yyyy-MM-dd HH:mm:ss.SSSSSS";
    return rows
        .select(
            functions.to_json(
                functions.struct("*"),
                Map.of("timestampFormat", micros, "timestampNTZFormat", micros)))
        .collectAsList()
        .stream()
        .map(row -> row.getString(0))
        .toList();
  }

  private static void assertSame(List<String> found, List<String> truth, int times, String filter) {
    assertThat(found.stream().sorted().toList())
        .as(filter)
        .isNotEmpty()
        .isEqualTo(
            Collections.nCopies(times, truth).stream().flatMap(List::stream).sorted().toList());
  }

  private Dataset<Row> truth() {
    return spark().read().parquet(folder + "/truth.parquet");
  }

  private static SparkSession spark() {
    SparkSession spark = Shell.spark().newSession();
    for (String mode :
        List.of(
            "datetimeRebaseModeInRead", "datetimeRebaseModeInWrite", "int96RebaseModeInWrite")) {
      spark.conf().set("spark.sql.parquet." + mode, "CORRECTED");
    }
    return spark;
  }

  private static void python(Object... args) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getenv("TABLEWRIGHT_PYARROW_PYTHON"),
                Shell.ROOT + "/distribution/src/test/resources/random_table.py"));
    Stream.of(args).map(String::valueOf).forEach(command::add);
    Shell.finish(new ProcessBuilder(command).start()).ok();
  }
}
