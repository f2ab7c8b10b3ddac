package io.tablewright.files.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.InputFile;
import io.tablewright.files.source.RecordSource;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvSplitterTest {
  private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");
  private static final List<String> FRAGMENTS =
      List.of(
          "a", "bc", ",", "\"", "\"\"", "\n", "\r\n", "\r", "\\", " ", "\t", "张", "\n1,\"x\"\n");

  private final Storage storage;
  @TempDir Path folder;
  private CsvDialect dialect = CsvDialect.of(",", "\"", "");

  CsvSplitterTest() throws IOException {
    storage = new LocalStorage();
  }

  @Test
  void everySplitPointGivesTheRecordsOfASequentialRead() throws IOException {
    Random random = new Random(1);
    int cuts = 0;
    for (int round = 0; round < 120; round++) {
      Generated table = new Generated().add(random, 1 + random.nextInt(12), 5);
      String text = table.text + (round % 2 == 0 ? "" : LINE_ENDS.get(random.nextInt(3)));
      CsvSource source = source(text, round % 3 == 0 ? Charset.forName("GBK") : UTF_8);
      List<String> sequential = read(List.of(source));
      assertThat(sequential).as(text).isEqualTo(table.records);
      // As many chunks as bytes puts a boundary everywhere.
      for (int chunks : List.of(2, 3, 7, (int) source.file().length())) {
        List<CsvSource> stretches = split(source, chunks);
        assertThat(read(stretches)).as("%d chunks of %s", chunks, text).isEqualTo(sequential);
        cuts += stretches.size() - 1;
      }
    }
    assertThat(cuts).isGreaterThan(500);
  }

  @Test
  void recordsAndCharactersMayStraddleBuffers() throws IOException {
    Random random = new Random(2);
    Generated table = new Generated().add(random, 9000, 60).add(random, 3, 200_000);
    CsvSource source = source(table.text.toString(), UTF_8);
    List<String> expected = table.records;
    assertThat(read(List.of(source)).equals(expected)).isTrue();
    assertThat(split(source, 5)).hasSizeGreaterThan(2);
    assertThat(read(split(source, 5)).equals(expected)).isTrue();
  }

  @Test
  void linesAreCountedRightWhereQuotesAreRare() throws IOException {
    Random random = new Random(5);
    Generated table = new Generated();
    for (int round = 0; round < 300; round++) {
      table.add(random, 1, 9).addBare(random, random.nextInt(200));
    }
    CsvSource source = source(table.text.toString(), UTF_8);

    for (int chunks = 2; chunks < 8; chunks++) {
      assertThat(split(source, chunks)).hasSize(chunks);
      assertThat(read(split(source, chunks)).equals(table.records)).isTrue();
    }
  }

  @Test
  void aMalformedFileFailsAlikeWhereverItIsSplit() throws IOException {
    Random random = new Random(3);
    for (int round = 0; round < 300; round++) {
      CsvSource source = source("x" + fragments(random, 25), UTF_8);
      assertThat(read(split(source, 2 + random.nextInt(20)))).isEqualTo(read(List.of(source)));
    }
  }

  @Test
  void everyDialectIsReadAlikeWhereverItIsSplit() throws IOException {
    Random random = new Random(4);
    int cuts = 0;
    for (int round = 0; round < 1200; round++) {
      dialect =
          CsvDialect.of(
              List.of(",", ",,", ",a,", "张").get(round % 4),
              List.of("\"", "").get(round / 4 % 2),
              List.of("\\", "").get(round / 8 % 2));
      String text = "x" + fragments(random, 30);
      CsvSource source = source(text, UTF_8);
      List<CsvSource> stretches =
          split(source, round % 3 == 0 ? (int) source.file().length() : 2 + random.nextInt(9));
      assertThat(read(stretches)).as("%s in %s", text, dialect).isEqualTo(read(List.of(source)));
      cuts += stretches.size() - 1;
    }
    assertThat(cuts).isGreaterThan(1000);
  }

  /** Random CSV, and the records that it was written from, each with its line. */
  private static final class Generated {
    final StringBuilder text = new StringBuilder();
    final List<String> records = new ArrayList<>();
    private long line = 1;

    Generated addBare(Random random, int rows) {
      for (int row = 0; row < rows; row++) {
        String value = "x".repeat(1 + random.nextInt(9));
        text.append(LINE_ENDS.get(random.nextInt(3))).append(value);
        records.add(line++ + ": " + value);
      }
      return this;
    }

    Generated add(Random random, int rows, int longest) {
      for (int row = 0; row < rows; row++) {
        text.append(records.isEmpty() ? "" : LINE_ENDS.get(random.nextInt(3))).append(row);
        StringBuilder record = new StringBuilder(line + ": " + row);
        for (int column = 0; column < 3; column++) {
          String value = fragments(random, random.nextInt(longest));
          boolean isBare = value.matches("(?!\")[^,\r\n]*") && random.nextBoolean();
          text.append(',').append(isBare ? value : '"' + value.replace("\"", "\"\"") + '"');
          record.append('|').append(value);
        }
        records.add(record.toString());
        line += (record + ".").lines().count();
      }
      return this;
    }
  }

  private static String fragments(Random random, int count) {
    return random.ints(count, 0, FRAGMENTS.size()).mapToObj(FRAGMENTS::get).collect(joining());
  }

  private CsvSource source(String text, Charset charset) throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), text, charset);
    InputFile input =
        InputFile.of("", storage.status(storage.path(file.toString())).orElseThrow(), false);
    return CsvSource.dialects(
            input, Packing.NONE, "", charset, Optional.of(","), any -> dialect, storage)
        .get(0);
  }

  private List<CsvSource> split(CsvSource source, int chunks) throws IOException {
    List<CsvSplitter.Scan> scans = new ArrayList<>();
    for (Work<CsvSplitter.Scan> scan : CsvSplitter.scans(source, chunks)) {
      scans.add(scan.run(storage));
    }
    return CsvSplitter.join(source, scans);
  }

  /** Each record with its line, and then the error if there is one. */
  private List<String> read(List<CsvSource> stretches) throws IOException {
    List<String> records = new ArrayList<>();
    for (CsvSource stretch : stretches) {
      try (RecordSource.Reader reader = stretch.open(storage)) {
        for (Cells cells = reader.next(); cells != null; cells = reader.next()) {
          records.add(
              cells.line()
                  + ": "
                  + IntStream.range(0, cells.size()).mapToObj(cells::text).collect(joining("|")));
        }
      } catch (TablewrightException malformed) {
        records.add(malformed.getMessage());
        break;
      }
    }
    return records;
  }

  private static final class LocalStorage implements Storage {
    private final RawLocalFileSystem files = new RawLocalFileSystem();

    LocalStorage() throws IOException {
      files.initialize(files.getUri(), configuration());
    }

    @Override
    public Configuration configuration() {
      return new Configuration(false);
    }

    @Override
    public FileSystem fileSystem(org.apache.hadoop.fs.Path path) {
      return files;
    }

    @Override
    public org.apache.hadoop.fs.Path path(String text) {
      return new org.apache.hadoop.fs.Path(text);
    }

    @Override
    public <R> Pending<R> submit(Request<R> request) {
      throw new AssertionError("Reading CSV makes no requests in the background");
    }
  }
}
