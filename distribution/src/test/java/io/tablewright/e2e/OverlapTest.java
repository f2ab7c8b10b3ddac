package io.tablewright.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No command writes over what it reads. */
class OverlapTest {
  @TempDir Path folder;

  private Run run(String command) {
    return Shell.in(folder)
        .run(Stream.of(command.split(" ")).map(arg -> arg.replace('~', ' ')).toArray());
  }

  @BeforeEach
  void layOut() throws IOException {
    Files.createDirectories(folder.resolve("in"));
    Files.createDirectories(folder.resolve("links"));
    for (String file : List.of("a.csv", "a.dat", "in/b.csv")) {
      Files.writeString(folder.resolve(file), "id,name\n1,a\n");
    }
    Files.writeString(folder.resolve("s.json"), "{\"id\": \"int\", \"name\": \"string\"}");
    Files.writeString(folder.resolve("tablewright.yaml"), "time-zone: UTC\n");
    Files.writeString(
        folder.resolve("p.yaml"),
        """
        steps:
          - {id: fails, task: count, with: {tables: absent}}
          - {id: skipped, needs: fails, task: count, with: {tables: a.csv}}
        """);
    Files.writeString(
        folder.resolve("q.yaml"),
        "steps: [{id: s, task: diff, with: {left: link/t, right: a.csv, to: real/t, mode: overwrite}}]");
    run("convert a.csv --to real/t").ok();
    run("convert a.csv --to delta:real/d").ok();
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("real"));
    Files.createSymbolicLink(folder.resolve("links/c.csv"), folder.resolve("a.csv"));
  }

  private Map<Path, String> files() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        if (!file.startsWith(folder.resolve(".tablewright"))) {
          files.put(file, DigestUtils.md5Hex(Files.readAllBytes(file)));
        }
      }
    }
    return files;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "diff link/t a.csv --to real/t --mode overwrite",
        "diff real/d@0 a.csv --to link/d --mode append",
        "diff absent a.csv --output a.csv",
        "diff absent in --output in/b.csv",
        "diff real/t a.csv --report real/t/r.html",
        "count a.csv --output a.csv",
        "count a.dat --output ./in/../a.dat",
        "count a.csv --metrics-file a.csv",
        "count *.csv --output a.csv",
        "count files:links --output a.csv",
        "count real --output link/d/_delta_log/00000000000000000000.json",
        "count real/t --history real/t/history",
        "count a.csv --output tablewright.yaml",
        "count a.csv --output r.json --metrics-file r.json",
        "convert a.csv --schema s.json --to t --output s.json",
        "convert a.csv --to real/t --mode append --output real/t/r.json",
        "convert real/t --to link/t --mode append",
        "convert real/t --to real/t/copy",
        "convert in --to t --rejects in/b.csv",
        "convert a.csv --to t --rejects t/rejects",
        "refresh link/t --from real/t",
        "backups real/d --output real/d/_delta_log/00000000000000000000.json",
        "sql SELECT~*~FROM~csv.`a.csv` --output a.csv",
        "run p.yaml --output p.yaml",
        "run p.yaml --output a.csv",
        "run q.yaml",
        "airflow p.yaml --output p.yaml",
        "count a.csv --output x.xlsx",
        "count a.csv --output x.parquet",
        "diff a.csv real/t --to x.json",
        "sql SELECT~1~a --to x.xls",
        "convert a.csv --to a.csv --mode overwrite",
        "convert in --to in/b.csv --mode overwrite",
        "diff a.csv real/t --to a.csv --mode overwrite",
        "sql SELECT~*~FROM~csv.`a.csv` --to a.csv --mode overwrite"
      })
  void isRefusedAndChangesNothing(String command) throws IOException {
    Map<Path, String> before = files();
    run(command).exits(2);
    assertThat(files()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "count real --output real/counts.json --report real/counts.html --history real/history",
        "refresh real/d --from real/d@0",
        "refresh real/d --from real/d --dry-run",
        "convert in/*.csv --to in/out --mode overwrite --output in/result.json"
      })
  void outputsBesideInputsAreWrittenNightAfterNight(String command) {
    run(command).ok();
    run(command).ok();
  }

  @Test
  void theEndingOfTheResultChoosesItsFormat() {
    run("count a.csv --format json --output r.csv").ok();
    assertThat(folder.resolve("r.csv")).content().startsWith("connection,");
  }

  @Test
  void aResultThatCannotBePrintedSaysThatTheRowsAreInPlace() throws Exception {
    Process process =
        Shell.in(folder)
            .process(List.of(), "convert", "a.csv", "--to=real/t", "--mode=append")
            .redirectOutput(new File("/dev/full"))
            .start();
    assertThat(Shell.finish(process).exits(3).err()).contains("the rows are in place");
  }
}
