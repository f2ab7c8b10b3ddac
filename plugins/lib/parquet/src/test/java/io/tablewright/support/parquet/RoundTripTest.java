package io.tablewright.support.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.support.parquet.read.FolderSchema;
import io.tablewright.support.parquet.read.SourceFile;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.testing.DuckDb;
import io.tablewright.testing.LocalPlatform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The writer and the reader, each with DuckDB on the other side. */
class RoundTripTest {
  /** Long enough for several pages, with dictionaries that fill up and runs of NULLs. */
  private static final String ROWS =
      """
      SELECT i AS id, (i % 7 = 0) AS b, (i % 100)::tinyint AS t, if(i % 1000 < 300, NULL, i * 7919)::int AS n,
        i / 3 AS d, (i / 8)::decimal(12, 3) AS m, (-i)::decimal(38, 10) AS w, 'city ' || i % 50 AS few,
        md5(i::text) AS many, DATE '1969-12-01' + i::int AS day, make_timestamp(i * 999999937) AS time,
        if(i % 5 = 0, NULL, range(i % 4)) AS l, {'x': i, 'y': [NULL, 'é']} AS s, i % 3 AS p
      FROM range(30000) t(i)""";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"snappy, zstd, V1", "gzip, snappy, V2", "uncompressed, gzip, V2"})
  void aCopyHasEveryValue(String theirs, String ours, String version) throws IOException {
    DuckDb.execute(
        "COPY (%s) TO '%s/in' (FORMAT parquet, COMPRESSION %s, PARQUET_VERSION %s, ROW_GROUP_SIZE 8000, PER_THREAD_OUTPUT)"
            .formatted(ROWS, folder, theirs, version));
    Engine engine = LocalPlatform.in(folder).engine();
    List<SourceFile> files =
        engine.storage().list(engine.storage().path("in")).stream()
            .map(file -> SourceFile.of("", file))
            .toList();
    FolderSchema source = new FolderSchema(engine, files, Options.NONE);
    Options options =
        Options.NONE.with(ParquetOutput.COMPRESSION, ours).with(ParquetOutput.PARTITION_BY, "p");

    assertThat(
            ParquetOutput.write(
                source.data(source.schema()), engine.storage().path("out"), engine, options))
        .isEqualTo(30000);
    assertThat(
            DuckDb.query(
                "SELECT count(*) FROM ("
                    + ROWS
                    + " INTERSECT ALL FROM '"
                    + folder
                    + "/out/*/*.parquet')"))
        .containsExactly("30000");
  }
}
