package io.tablewright.e2e.refresh;

import static io.tablewright.testing.Lake.sql;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.e2e.refresh.FaultSweepTest.Fault;
import io.tablewright.testing.FaultInjection;
import io.tablewright.testing.Lake;
import io.tablewright.testing.RefreshedTable;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.SparkEnv;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Fails an append at each of its operations in turn, and then does as a user would: looks at the
 * table, and appends again if the rows are not there.
 */
@Tag("ci")
class AppendSweepTest {
  enum Kind {
    PARQUET,
    DELTA,
    DELTA_BY_SPARK,
    /** The first append, into a folder that cannot be swapped, as on an object store. */
    NEW_PARQUET,
    NEW_DELTA,
    HIVE,
    /** Only to partitions that the table lacks. */
    HIVE_NEW_PARTITIONS,
    NEW_HIVE
  }

  private static final AtomicInteger TABLES = new AtomicInteger();
  private static final String OLD = "id,name\n1,a\n";

  @TempDir Path folder;

  @AfterEach
  void heal() {
    FaultInjection.hook = FaultInjection.NONE;
  }

  /** Some sweeps take every so many operations, unless -Dtablewright.everyFault is given. */
  @ParameterizedTest
  @CsvSource({
    "PARQUET, FAILS, 7",
    "PARQUET, LOSES_ANSWER, 2",
    "PARQUET, DIES, 1",
    "DELTA, FAILS, 19",
    "DELTA, LOSES_ANSWER, 5",
    "DELTA, DIES, 3",
    "DELTA_BY_SPARK, FAILS, 61",
    "DELTA_BY_SPARK, LOSES_ANSWER, 13",
    "DELTA_BY_SPARK, DIES, 11",
    "NEW_PARQUET, FAILS, 11",
    "NEW_PARQUET, LOSES_ANSWER, 3",
    "NEW_PARQUET, DIES, 2",
    "NEW_DELTA, FAILS, 23",
    "NEW_DELTA, LOSES_ANSWER, 7",
    "NEW_DELTA, DIES, 3",
    "HIVE, FAILS, 29",
    "HIVE, LOSES_ANSWER, 5",
    "HIVE, DIES, 1",
    "HIVE_NEW_PARTITIONS, DIES, 3",
    "NEW_HIVE, LOSES_ANSWER, 7",
    "NEW_HIVE, DIES, 3"
  })
  void eachRowIsThereExactlyOnce(Kind kind, Fault fault, int stride) throws Exception {
    int step = Boolean.getBoolean("tablewright.everyFault") ? 1 : stride;
    Set<Boolean> outcomes = new HashSet<>();
    try (AutoCloseable metastore = FaultInjection.inMetastore()) {
      for (int at = 0; ; at += step) {
        Feed feed = new Feed(kind, Files.createDirectory(folder.resolve("at-" + at)));
        AtomicReference<String> hit = new AtomicReference<>();
        FaultInjection.hook = FaultSweepTest.inject(fault, at, hit);
        Run run = feed.append();
        heal();
        String after = fault + " at " + hit + ", which said: " + run.err();

        long seen = feed.look();
        assertThat(seen).as(after).isIn(feed.before, feed.before + 3);
        boolean isThere = seen > feed.before;
        if (run.exit() == 0 || run.err().contains("the rows are in place")) {
          assertThat(isThere).as(after).isTrue();
        } else if (isThere) {
          assertThat(run.err()).as(after).contains("it is not known whether");
        }
        feed.expireLease();
        // Either write settles what the first one left.
        Run next = isThere ? feed.append("id,name\n") : feed.append();
        assertThat(next.exit()).as("%s: %s", after, next.err()).isZero();
        assertThat(sql("SELECT id FROM " + feed.identifier))
            .as(after)
            .isEqualTo(List.of("1", "2", "3", "4").subList(1 - (int) feed.before, 4));
        assertThat(feed.lake.beside(feed.name)).as(after).isEmpty();
        outcomes.add(isThere);
        if (hit.get() == null) {
          break;
        }
      }
    }
    assertThat(outcomes).hasSize(2);
  }

  /** A table, and three rows for it that make three files. */
  private static final class Feed {
    final Lake lake;
    final String name;
    final String table;
    final String identifier;
    final long before;
    private final String rows;

    Feed(Kind kind, Path folder) throws IOException {
      Shell.spark();
      SparkEnv.get().conf().set(RefreshedTable.LOG_STORE, RefreshedTable.LOCAL_LOG_STORE);
      lake = new Lake(folder);
      int number = TABLES.incrementAndGet();
      name = "t" + number;
      rows = "id,name\n2," + (kind == Kind.HIVE_NEW_PARTITIONS ? "d" : "a") + "\n3,b\n4,c\n";
      before = kind.name().startsWith("NEW") ? 0 : 1;
      String location = "faulty:" + folder + "/" + name;
      if (kind.name().contains("HIVE")) {
        identifier = "append_faults" + number + "." + name;
        table = "hive:" + identifier;
        sql("CREATE DATABASE append_faults" + number + " LOCATION 'faulty:" + folder + "'");
        if (before > 0) {
          sql(
              "CREATE TABLE "
                  + identifier
                  + "(id INT) PARTITIONED BY (name STRING) STORED AS PARQUET");
        }
      } else {
        String format = kind.name().contains("DELTA") ? "delta" : "parquet";
        identifier = format + ".`" + location + "`";
        table = format + ":" + location;
        if (before == 0) {
          Files.createFile(Files.createDirectory(folder.resolve(name)).resolve(".gitkeep"));
        }
      }
      if (before > 0) {
        append(OLD).ok();
      }
      if (kind == Kind.DELTA_BY_SPARK) {
        RefreshedTable.leaveCommitsToDelta(folder.resolve(name));
      }
    }

    Run append() {
      return append(rows);
    }

    Run append(String csv) {
      String schema = lake.write("schema.json", "{\"id\": \"int\", \"name\": \"string\"}");
      return lake.run(
          "convert",
          lake.file(csv),
          "--schema",
          schema,
          "--to",
          table,
          "--mode=append",
          "--partition-by=name");
    }

    /** The rows that count shows, and that a query shows too. A missing table has none. */
    long look() {
      Run count = lake.run("count", table, "--versions=latest");
      if (count.exit() != 0 && before == 0) {
        return 0;
      }
      long counted = count.ok().number("rows");
      if (!identifier.startsWith("delta")) {
        assertThat(lake.run("sql", "SELECT count(*) n FROM " + identifier).ok().columns("n"))
            .containsExactly(String.valueOf(counted));
      }
      return counted;
    }

    /** The run that "died" is this process, whose lease would otherwise have to be waited out. */
    void expireLease() throws IOException {
      Files.deleteIfExists(lake.folder().resolve("." + name + ".tablewright/lease.json"));
    }
  }
}
