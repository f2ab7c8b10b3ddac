package io.tablewright.e2e.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.FaultInjection;
import io.tablewright.testing.RefreshedTable;
import io.tablewright.testing.RefreshedTable.Kind;
import io.tablewright.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fails a refresh at each of its storage and metastore operations in turn. */
@Tag("once")
class FaultSweepTest {
  enum Fault {
    /** The operation fails, and the next ones work. */
    FAILS,
    /** A change is made, but its answer is lost. */
    LOSES_ANSWER,
    /** Nothing works from this change on, as if the process were gone. */
    DIES
  }

  @TempDir Path folder;

  @AfterEach
  void heal() {
    FaultInjection.hook = FaultInjection.NONE;
  }

  @ParameterizedTest
  @CsvSource({"PARQUET, DIES, 1", "DELTA, LOSES_ANSWER, 1", "HIVE, DIES, 3"})
  void aSampleOfTheSweep(Kind kind, Fault fault, int stride) throws Exception {
    aTableIsWhollyOldOrWhollyNew(kind, fault, stride);
  }

  /** The slowest sweeps take every so many operations, unless -Dtablewright.everyFault is given. */
  @Tag("ci")
  @ParameterizedTest
  @CsvSource({
    "PARQUET, FAILS, 1",
    "PARQUET, LOSES_ANSWER, 1",
    "DELTA, FAILS, 1",
    "DELTA, DIES, 1",
    "DELTA_BY_SPARK, FAILS, 41",
    "DELTA_BY_SPARK, LOSES_ANSWER, 7",
    "DELTA_BY_SPARK, DIES, 5",
    "ICEBERG, FAILS, 3",
    "ICEBERG, LOSES_ANSWER, 1",
    "ICEBERG, DIES, 1",
    "HIVE, FAILS, 7",
    "HIVE, LOSES_ANSWER, 1",
    "HIVE, DIES, 1",
    "PARTITIONS, FAILS, 13",
    "PARTITIONS, LOSES_ANSWER, 1",
    "PARTITIONS, DIES, 1"
  })
  void aTableIsWhollyOldOrWhollyNew(Kind kind, Fault fault, int stride) throws Exception {
    int step = Boolean.getBoolean("tablewright.everyFault") ? 1 : stride;
    RefreshedTable subject = new RefreshedTable(kind, folder);
    Set<Boolean> outcomes = new HashSet<>();
    try (AutoCloseable metastore = FaultInjection.inMetastore()) {
      for (int at = 0; ; at += step) {
        if (kind == Kind.DELTA || kind == Kind.DELTA_BY_SPARK || kind == Kind.ICEBERG) {
          // A growing log would add operations, and shift the others.
          subject = new RefreshedTable(kind, Files.createDirectory(folder.resolve("at-" + at)));
        }
        AtomicReference<String> hit = new AtomicReference<>();
        FaultInjection.hook = inject(fault, at, hit);
        Run run = subject.lake.run(subject.quickRefresh());
        heal();
        String after = fault + " at " + hit + ", which said: " + run.err();
        boolean changed = subject.recover(after);
        if (run.exit() == 0) {
          assertThat(changed).as(after).isTrue();
        } else if (changed) {
          assertThat(run.err()).as(after).containsAnyOf("stopped halfway", "the data is in place");
        }
        outcomes.add(changed);
        if (hit.get() == null) {
          System.out.println(kind + " " + fault + ": " + at + " operations at most");
          break;
        }
      }
    }
    assertThat(outcomes).hasSize(2);
    subject.lake.rollback(subject.table).ok();
    assertThat(subject.recover("rollback")).isTrue();
  }

  static FaultInjection.Hook inject(Fault fault, int at, AtomicReference<String> hit) {
    AtomicInteger seen = new AtomicInteger();
    return (name, changes, operation) -> {
      if (fault == Fault.DIES && hit.get() != null) {
        throw new IOException("Injected: gone");
      }
      boolean counts = !FaultInjection.isBeat() && (changes || fault == Fault.FAILS);
      if (!counts || seen.getAndIncrement() != at) {
        return operation.call();
      }
      hit.set(name);
      if (fault == Fault.LOSES_ANSWER) {
        operation.call();
      }
      throw new IOException("Injected");
    };
  }
}
