package io.tablewright.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathWriteTest {
  @TempDir Path folder;

  private Run write(String query, String to, String... more) {
    return Shell.in(folder)
        .json(Stream.concat(Stream.of("sql", query, "--to", to), Stream.of(more)).toArray());
  }

  private List<String> rows(String format) {
    return Shell.spark().read().format(format).load(folder + "/t").collectAsList().stream()
        .map(row -> row.mkString(" "))
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "delta"})
  void createsAppendsAndOverwritesAndLeavesNothingBeside(String format) {
    String table = format + ":t";
    write("SELECT 1 id, 'a' p", table, "--partition-by", "p").ok();
    write("SELECT 2 id, 'b' p", table).exits(2);
    write("SELECT 'b' P, 2L ID", table, "--mode", "append").ok();
    assertThat(rows(format)).containsExactly("1 a", "2 b");

    assertThat(write("SELECT 2.5 id, 'c' p", table, "--mode", "append").exits(1).err())
        .contains("id is int", "'2.5'");
    assertThat(write("SELECT 3 id, 'c' q", table, "--mode", "append").exits(2).err())
        .contains("they lack p", "the table has no q");
    write("SELECT 3 id, '' p", table, "--mode", "append").exits(1);
    assertThat(write("SELECT raise_error('late') id", table, "--mode", "overwrite").exit())
        .isNotZero();
    assertThat(rows(format)).containsExactly("1 a", "2 b");

    assertThat(write("SELECT 'x' other", table, "--mode", "overwrite").ok().number("rows_written"))
        .isEqualTo(1);
    assertThat(rows(format)).containsExactly("x");
    assertThat(folder.toFile().list()).containsExactly("t");
  }

  @Test
  void overwriteRefusesAFolderThatHoldsAnythingElse() throws IOException {
    write("SELECT 1 id", "t").ok();
    for (String stranger : List.of("README.md", ".git/HEAD", "docs/a.txt")) {
      Path file = folder.resolve("t").resolve(stranger);
      Files.createDirectories(file.getParent());
      Files.writeString(file, "mine");
      assertThat(write("SELECT 2 id", "t", "--mode", "overwrite").exits(2).err())
          .contains(stranger);
      Files.delete(file);
    }
  }

  @Test
  void aNewTableGoesIntoAnEmptyFolderAndAnOverwriteFollowsALink() throws IOException {
    Files.createFile(Files.createDirectories(folder.resolve("real")).resolve(".gitkeep"));
    write("SELECT 1 id", "real").ok();
    Files.delete(folder.resolve("real/.gitkeep"));
    Files.createSymbolicLink(folder.resolve("t"), folder.resolve("real"));
    write("SELECT 2 id", "t", "--mode", "overwrite").ok();
    assertThat(folder.resolve("t")).isSymbolicLink();
    assertThat(rows("parquet")).containsExactly("2");
  }

  @Test
  void appendsAtOnceTakeTurns() {
    write("SELECT 0 id", "t").ok();
    Stream.of(1, 2, 3)
        .map(
            id ->
                CompletableFuture.supplyAsync(
                    () -> write("SELECT " + id + " id", "t", "--mode", "append"),
                    work -> new Thread(work).start()))
        .toList()
        .forEach(run -> run.join().ok());
    assertThat(rows("parquet")).containsExactly("0", "1", "2", "3");
  }
}
