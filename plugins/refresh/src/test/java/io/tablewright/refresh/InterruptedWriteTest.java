package io.tablewright.refresh;

import static io.tablewright.testing.Lake.sql;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.FaultInjection;
import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writes that die or race, and what is seen of them. */
class InterruptedWriteTest {
  private static final String OLD = "id,name\n1,a\n";
  private static final String NEW = "id,name\n2,a\n3,b\n4,c\n";

  @TempDir Path folder;

  @AfterEach
  void heal() {
    FaultInjection.hook = FaultInjection.NONE;
  }

  private Object[] write(String table, String csv, String mode) {
    return new Object[] {
      "convert", new Lake(folder).file(csv), "--to", table, "--mode", mode, "--partition-by=name"
    };
  }

  private Run run(Object... command) {
    return new Lake(folder).run(command);
  }

  private List<String> ids(String format) {
    return sql("SELECT id FROM " + format + ".`" + folder + "/t`");
  }

  private void kill(String signal, String at, Object... command) throws Exception {
    List<String> options =
        List.of("-D" + FaultInjection.SIGNAL + "=" + signal, "-D" + FaultInjection.AT + "=" + at);
    assertThat(Shell.finish(Shell.in(folder).process(options, command).start()).exit())
        .isGreaterThan(128);
  }

  @ParameterizedTest
  @CsvSource({
    "parquet, append, rename \\S*/staged/t/name=c/.*",
    "parquet, overwrite, rename \\S*/t \\S*/aside-.*",
    "delta, append, rename .*/_delta_log/0+1.json",
    "delta, overwrite, rename .*/_delta_log/0+1.json"
  })
  void aKilledWriteNeverPublishesLater(String format, String mode, String at) throws Exception {
    String table = format + ":faulty:" + folder + "/t";
    run(write(table, OLD, "error")).ok();
    kill("KILL", at, write(table, NEW, mode));

    assertThat(run("count", table, "--versions=latest").ok().number("rows")).isEqualTo(1);
    run("diff", table, new Lake(folder).file(OLD)).ok();
    assertThat(run(write(table, "id,name\n9,a\n", "append")).ok().err()).contains("undid");
    assertThat(ids(format)).containsExactly("1", "9");
  }

  @Test
  void aListingThatAnAppendOvertakesIsMadeAgain() {
    String table = "faulty:" + folder + "/t";
    run(write(table, "id,name\n1,a\n5,b\n", "error")).ok();
    CountDownLatch firstListed = new CountDownLatch(1);
    AtomicBoolean appended = new AtomicBoolean();
    FaultInjection.hook =
        (name, changes, operation) -> {
          if (name.matches("list .*/t/name=b") && !appended.getAndSet(true)) {
            firstListed.await();
            CompletableFuture.runAsync(() -> run(write(table, NEW, "append")).ok()).join();
          }
          Object answer = operation.call();
          if (name.matches("list .*/t/name=a")) {
            firstListed.countDown();
          }
          return answer;
        };
    assertThat(run("count", table).ok().number("rows")).isEqualTo(5);
  }

  @Test
  void theRestOfAnAppendStaysWhenOneOfItsPartitionsIsDeleted() {
    run(write("t", OLD, "error")).ok();
    run(write("t", NEW, "append")).ok();
    FileUtil.fullyDelete(folder.resolve("t/name=b").toFile());

    assertThat(run("count", "t").ok().number("rows")).isEqualTo(3);
    assertThat(run("count", "t/name=c").ok().number("rows")).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "parquet, append, 8",
    "delta, append, 8",
    "parquet, overwrite, 1",
    "delta, ignore, 1"
  })
  void firstWritesThatRaceTakeTurns(String format, String mode, int rows) {
    IntStream.range(0, 8)
        .mapToObj(id -> write(format + ":t", "id,name\n" + id + ",a\n", mode))
        .toList()
        .stream()
        .map(
            command ->
                CompletableFuture.supplyAsync(() -> run(command), task -> new Thread(task).start()))
        .toList()
        .forEach(run -> run.join().ok());
    assertThat(ids(format)).hasSize(rows).doesNotHaveDuplicates();
  }

  @Test
  void manyAppendsAtOnceAllSucceed() {
    run(write("t", OLD, "error")).ok();
    IntStream.range(2, 26)
        .mapToObj(id -> write("t", "id,name\n" + id + ",a\n" + -id + ",b\n", "append"))
        .toList()
        .stream()
        .map(
            command ->
                CompletableFuture.supplyAsync(() -> run(command), task -> new Thread(task).start()))
        .toList()
        .forEach(run -> run.join().ok());
    assertThat(ids("parquet")).hasSize(49).doesNotHaveDuplicates();
  }

  @Test
  void aFailureAfterTheCommitSaysThatTheRowsAreInPlace() {
    String table = "faulty:" + folder + "/t";
    run(write(table, OLD, "error")).ok();
    FaultInjection.hook =
        (name, changes, operation) -> {
          if (name.matches("delete .*/journal-.*")) {
            throw new IOException("Injected");
          }
          return operation.call();
        };
    assertThat(run(write(table, NEW, "append")).exits(3).err()).contains("the rows are in place");
    assertThat(ids("parquet")).containsExactly("1", "2", "3", "4");
  }

  /** Release 0.1.0 wrote these: a table of OLD, and the journal of an append of NEW that failed. */
  private void unpack(String fixture) throws IOException {
    Path source = Shell.ROOT.resolve("plugins/refresh/src/test/resources/journals-1/" + fixture);
    FileUtils.copyDirectory(source.toFile(), folder.toFile());
  }

  @ParameterizedTest
  @CsvSource({"parquet-unseen, parquet", "delta-unseen, delta"})
  void anUnseenAppendOfFormat1IsDiscarded(String fixture, String format) throws IOException {
    unpack(fixture);
    run(write("t", NEW, "append")).ok();
    assertThat(ids(format)).containsExactly("1", "2", "3", "4");
  }

  @Test
  void aPartlySeenAppendOfFormat1IsCompletedAndNotRepeated() throws IOException {
    unpack("parquet-partial");
    assertThat(run(write("t", NEW, "append")).exits(1).err()).contains("it is now whole");
    assertThat(ids("parquet")).containsExactly("1", "2", "3", "4");
    run(write("t", "id,name\n9,a\n", "append")).ok();
    assertThat(ids("parquet")).containsExactly("1", "2", "3", "4", "9");
  }
}
