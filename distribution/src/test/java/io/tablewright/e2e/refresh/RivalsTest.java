package io.tablewright.e2e.refresh;

import static io.tablewright.testing.Lake.sql;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.FaultInjection;
import io.tablewright.testing.RefreshedTable;
import io.tablewright.testing.RefreshedTable.Kind;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A refresh beside kills, stops, readers, writers and other refreshes. */
@Tag("ci")
@Timeout(60)
class RivalsTest {
  private static final String JOURNAL = "rename .*journal-.*";
  private static final String FIRST_RENAME = "rename \\S*/t \\S*/aside-.*";
  private static final String SECOND_RENAME = "rename \\S*/staged/t .*";
  private static final String SPARE_MOVES_IN = "rename \\S*/spare/\\S*part.*";
  private static final String BACKUP_APPEARS = "rename .*/backup-\\d+";

  @TempDir Path folder;

  @AfterEach
  void heal() {
    FaultInjection.hook = FaultInjection.NONE;
  }

  private Process start(RefreshedTable subject, Servers servers, String signal, String at)
      throws Exception {
    String metastore = subject.table.startsWith("hive:") ? servers.metastore() : "";
    Object[] command =
        subject.refresh(
            "--grace=0",
            "--lease=500ms",
            subject.kind == Kind.DELTA_BY_SPARK
                ? "--conf=" + RefreshedTable.LOG_STORE + "=" + RefreshedTable.LOCAL_LOG_STORE
                : "--conf=spark.hadoop.hive.metastore.uris=" + metastore);
    List<String> options =
        List.of("-D" + FaultInjection.SIGNAL + "=" + signal, "-D" + FaultInjection.AT + "=" + at);
    return Shell.in(folder).process(options, command).start();
  }

  static Stream<Object[]> points() {
    return Stream.of(
        new Object[] {Kind.PARQUET, JOURNAL, false},
        new Object[] {Kind.PARQUET, FIRST_RENAME, false},
        new Object[] {Kind.PARQUET, SECOND_RENAME, false},
        new Object[] {Kind.PARQUET, BACKUP_APPEARS, true},
        new Object[] {Kind.DELTA, "rename .*/_delta_log/0+1.json", false},
        new Object[] {Kind.DELTA, "rename \\S*/staged/t/part.*", false},
        new Object[] {Kind.DELTA_BY_SPARK, "rename .*/_delta_log/0+1.json", false},
        new Object[] {Kind.ICEBERG, "rename .*/v3.metadata.json", false},
        new Object[] {Kind.PARTITIONS, SPARE_MOVES_IN, true});
  }

  /** Delta's own writer, stalled, loses to its rule that a version is written once. */
  static Stream<Object[]> stops() {
    return points().filter(point -> point[0] != Kind.DELTA_BY_SPARK);
  }

  @ParameterizedTest
  @MethodSource("points")
  void afterAKillTheNextRunFinishesOrUndoes(Kind kind, String at, boolean finishes)
      throws Exception {
    RefreshedTable subject = new RefreshedTable(kind, folder);
    try (Servers servers = new Servers()) {
      Shell.finish(start(subject, servers, "KILL", at)).exits(137);
    }
    assertThat(subject.recover(at)).isEqualTo(finishes);
  }

  @ParameterizedTest
  @ValueSource(strings = {JOURNAL, SECOND_RENAME})
  void aRollbackAfterAKillGivesTheRowsFromBeforeThatRefresh(String at) throws Exception {
    RefreshedTable subject = new RefreshedTable(Kind.PARQUET, folder);
    subject.lake.run(subject.quickRefresh()).ok();
    subject.flip();
    Shell.finish(start(subject, new Servers(), "KILL", at)).exits(137);

    subject.lake.rollback(subject.table).ok();

    assertThat(subject.recover(at)).isFalse();
  }

  @ParameterizedTest
  @MethodSource("stops")
  void oneThatIsStoppedTakenOverAndContinuedDoesNoHarm(Kind kind, String at, boolean finishes)
      throws Exception {
    RefreshedTable subject = new RefreshedTable(kind, folder);
    try (Servers servers = new Servers()) {
      Process stalled = start(subject, servers, "STOP", at);
      try {
        Path state = Path.of("/proc/" + stalled.pid() + "/stat");
        while (!Files.readString(state).contains(") T ")) {
          Thread.sleep(20);
        }
        assertThat(subject.recover(at)).isEqualTo(finishes);
        subject.lake.run(subject.quickRefresh()).ok();
        subject.flip();

        FaultInjection.signal("CONT", stalled.toHandle());
        Shell.finish(stalled).exits(3);
      } finally {
        stalled.destroyForcibly();
      }
    }
    assertThat(subject.recover("continued")).isFalse();
    subject.lake.rollback(subject.table).ok();
    assertThat(subject.recover("rolled back")).isTrue();
  }

  /** The worst place to stall: after the last look at the lease, before the metastore's call. */
  @Test
  void oneThatPointsTheTableAwayTooLatePointsItBack() throws Exception {
    RefreshedTable subject = new RefreshedTable(Kind.HIVE, folder);
    AtomicBoolean stalled = new AtomicBoolean();
    try (AutoCloseable metastore = FaultInjection.inMetastore()) {
      FaultInjection.hook =
          (name, changes, operation) -> {
            if (FaultInjection.isBeat() && stalled.get()) {
              throw new IOException("Stalled");
            }
            if (name.equals("metastore alterTable") && !stalled.getAndSet(true)) {
              assertThat(CompletableFuture.supplyAsync(() -> subject.recover(name)).join())
                  .isFalse();
            }
            return operation.call();
          };
      subject.lake.run(subject.refresh("--grace=0", "--lease=2s")).exits(3);
    }
    heal();
    assertThat(sql("SELECT * FROM " + subject.identifier)).containsExactly("1|a", "2|b");
    assertThat(subject.recover("continued")).isFalse();
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "DELTA", "HIVE"})
  void ofTwoAtOnceOneWins(Kind kind) throws Exception {
    RefreshedTable subject = new RefreshedTable(kind, folder);
    CountDownLatch bothAsk = new CountDownLatch(2);
    CountDownLatch oneEnded = new CountDownLatch(1);
    FaultInjection.hook =
        (name, changes, operation) -> {
          if (name.matches("rename .*/lease.json")) {
            bothAsk.countDown();
            bothAsk.await();
          } else if (name.matches(JOURNAL)) {
            oneEnded.await();
          }
          return operation.call();
        };
    Object[] command = subject.refresh("--grace=0", "--lease=5s");

    List<CompletableFuture<Run>> runs =
        Stream.of(1, 2)
            .map(
                any ->
                    CompletableFuture.supplyAsync(
                        () -> subject.lake.run(command), work -> new Thread(work).start()))
            .map(run -> run.whenComplete((ended, failure) -> oneEnded.countDown()))
            .toList();

    assertThat(runs).map(run -> run.join().exit()).containsExactlyInAnyOrder(0, 1);
    assertThat(runs).anyMatch(run -> run.join().err().contains("it is held by a refresh"));
    assertThat(subject.recover("two at once")).isTrue();
  }

  @Test
  void rowsInsertedWhileTheTablePointsAwayAreKept() throws Exception {
    RefreshedTable subject = new RefreshedTable(Kind.HIVE, folder);
    AtomicBoolean inserted = new AtomicBoolean();
    FaultInjection.hook =
        (name, changes, operation) -> {
          if (name.matches("create .*/begun") && !inserted.getAndSet(true)) {
            sql("INSERT INTO " + subject.identifier + " VALUES (9, 'late')");
          }
          return operation.call();
        };

    assertThat(subject.lake.run(subject.quickRefresh()).exits(3).err())
        .contains("counts 4 rows rather than 3");

    assertThat(sql("SELECT id FROM " + subject.identifier)).containsExactly("3", "4", "5", "9");
  }

  @Test
  void anInsertThatIsUnderWayWhenTheTablePointsHomeIsWaitedFor() throws Exception {
    RefreshedTable subject = new RefreshedTable(Kind.HIVE, folder);
    subject.lake.parquet("late", "id,name\n9,late\n");
    Path rows =
        folder
            .resolve("late")
            .toFile()
            .listFiles((any, name) -> name.endsWith(".parquet"))[0]
            .toPath();
    FaultInjection.hook =
        (name, changes, operation) -> {
          if (name.matches("create .*/filled")) {
            Path staged = Path.of(name.substring(name.indexOf('/'))).resolveSibling("staged/t");
            Files.createDirectory(staged.resolve("_temporary"));
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS)
                .execute(() -> rows.toFile().renameTo(staged.resolve("000000_0").toFile()));
          }
          return operation.call();
        };

    assertThat(subject.lake.run(subject.refresh("--grace=3s")).exits(3).err())
        .contains("counts 4 rows rather than 3");

    assertThat(sql("SELECT id FROM " + subject.identifier)).containsExactly("3", "4", "5", "9");
  }

  /**
   * A query that outlasts the grace, or meets a bare folder's swap, may fail, but never miscount.
   */
  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "DELTA", "PARTITIONS"})
  void aReaderLoopingThroughTwentyRefreshesNeverGetsAWrongCount(Kind kind) throws Exception {
    RefreshedTable subject = new RefreshedTable(kind, folder);
    Semaphore reading = new Semaphore(1, true);
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Set<String>> counts =
        CompletableFuture.supplyAsync(
            () -> {
              Set<String> seen = new HashSet<>();
              while (!done.get()) {
                reading.acquireUninterruptibly();
                try {
                  seen.addAll(count(kind, subject));
                } finally {
                  reading.release();
                }
              }
              return seen;
            },
            work -> new Thread(work).start());
    // In place of a timed grace, which a busy machine would outlast: the running query ends first.
    FaultInjection.hook =
        (name, changes, operation) -> {
          if (kind == Kind.PARTITIONS && name.matches("create .*/begun|delete .*/journal-.*")) {
            reading.acquire();
            reading.release();
          }
          return operation.call();
        };
    try {
      for (int i = 0; i < 20; i++) {
        subject.lake.run(subject.refresh("--grace=0")).ok();
        subject.flip();
      }
    } finally {
      done.set(true);
    }
    assertThat(counts.join()).containsExactlyInAnyOrder("2", "3");
  }

  private static List<String> count(Kind kind, RefreshedTable subject) {
    if (kind == Kind.PARTITIONS) {
      return sql("SELECT count(*) FROM " + subject.identifier);
    }
    Run run = subject.lake.run("count", subject.table, "--versions", "latest");
    return kind == Kind.PARQUET && run.exit() != 0 ? List.of() : run.ok().columns("row_count");
  }
}
