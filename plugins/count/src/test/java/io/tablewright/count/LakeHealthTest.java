package io.tablewright.count;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablewright.testing.ParquetSamples;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LakeHealthTest {
  @TempDir Path folder;

  private Run at(String time, Object... args) {
    return Shell.in(folder).at(time + ":00:00Z").json(args);
  }

  private Path part(String name, int rows, String written) throws IOException {
    Files.deleteIfExists(folder.resolve("lake/" + name + ".parquet"));
    return Files.setLastModifiedTime(
        ParquetSamples.write(folder.resolve("lake/" + name + ".parquet"), rows),
        FileTime.from(Instant.parse(written + ":00:00Z")));
  }

  @Test
  void eachVersionHasTheFilesAndBytesThatDeltaReports() {
    Run run = at("2026-05-01T00", "count", Shell.EXAMPLES.resolve("lake/sales/orders"));

    for (JsonNode version : run.ok().rows()) {
      List<File> files =
          Stream.of(
                  Shell.spark()
                      .read()
                      .format("delta")
                      .option("versionAsOf", version.get("version").asText())
                      .load(Shell.EXAMPLES.resolve("lake/sales/orders").toString())
                      .inputFiles())
              .map(file -> new File(URI.create(file)))
              .toList();
      assertThat(version.get("file_count").asInt()).isEqualTo(files.size());
      assertThat(version.get("size_bytes").asLong())
          .isPositive()
          .isEqualTo(files.stream().mapToLong(File::length).sum());
    }
    assertThat(run.rows()).hasSize(5);
  }

  @Test
  void smallFilesAreMarkedAndTheLastWriteIsAMetric() throws IOException {
    long bytes = 0;
    for (int i = 0; i < 50; i++) {
      bytes += Files.size(part("t/part-" + i, 1, "2026-05-01T0" + i % 3));
    }
    Run run =
        at("2026-05-02T00", "count", "lake", "--report", "r.html", "--metrics-file", "m.prom").ok();
    at("2026-05-02T00", "plugins", "--metrics-file", "m.prom").ok();

    assertThat(run.columns("file_count", "size_bytes")).containsExactly("50 " + bytes);
    assertThat(folder.resolve("r.html")).content().contains("Many small files");
    assertThat(folder.resolve("m.prom"))
        .content()
        .containsPattern("tablewright_table_last_commit_timestamp_seconds\\{.*} 1.7776008E9")
        .contains("# HELP tablewright_table_files How many");
  }

  @Test
  void thresholdsNeedNoBaseline() throws IOException {
    part("old/part-0", 100, "2026-05-01T00");
    part("new/part-0", 10, "2026-05-02T00");
    at("2026-05-02T03", "count", "lake", "--history", "h").ok();

    at("2026-05-02T04", "alerts", "h", "--stale-after", "27h", "--min-rows", 10).ok();
    assertThat(
            at("2026-05-02T04", "alerts", "h", "--stale-after", "26h", "--min-rows", 11)
                .exits(1)
                .columns("alert", "row_count"))
        .containsExactly("stale 100", "too_few 10");
    at("2026-05-02T04", "alerts", "h", "--stale-after", "26h", "--exclude", "old").ok();
    assertThat(
            at("2026-05-04T04", "alerts", "h", "--stale-after", "27h")
                .exits(1)
                .columns("table", "alert"))
        .containsExactly("h stale");

    part("old/part-0", 94, "2026-05-03T00");
    part("new/part-0", 13, "2026-05-03T00");
    at("2026-05-03T03", "count", "lake", "--history", "h").ok();
    at("2026-05-03T04", "alerts", "h", "--max-shrink", "6%", "--max-growth", 3).ok();
    assertThat(
            at("2026-05-03T04", "alerts", "h", "--max-shrink", "5%", "--max-growth", 2)
                .exits(1)
                .columns("alert"))
        .containsExactly("shrank", "grew");
  }

  /** Version 0.1.0 wrote the fixture. With a setting of Delta's, its own writer commits. */
  @ParameterizedTest
  @ValueSource(strings = {"spark.app.name=plain", "spark.databricks.delta.stats.collect=true"})
  void aHistoryOfFormat1OpensWholeAndGainsTheColumns(String setting) throws IOException {
    Path history = Files.createDirectory(folder.resolve("h"));
    PathUtils.copyDirectory(
        Shell.ROOT.resolve("plugins/count/src/test/resources/history-1"), history);
    Dataset<Row> old = Shell.spark().read().format("delta").load(history.toString());
    String[] columns = old.columns();
    List<Row> before = old.collectAsList();
    assertThat(at("2030-01-01T00", "alerts", "h").ok().number("tables")).isEqualTo(3);

    long bytes = Files.size(part("t/part-0", 4, "2029-12-31T00"));
    at("2030-01-01T00", "count", "lake", "--history", "h", "--conf", setting).ok();

    Dataset<Row> now = Shell.spark().read().format("delta").load(history.toString());
    assertThat(
            now.where("format_version = 1 AND file_count IS NULL")
                .selectExpr(columns)
                .collectAsList())
        .hasSize(10)
        .containsExactlyInAnyOrderElementsOf(before);
    assertThat(
            now.where("format_version = 2")
                .select("row_count", "file_count", "size_bytes")
                .collectAsList())
        .containsExactly(RowFactory.create(4L, 1L, bytes));
  }
}
