package io.tablewright.e2e.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.e2e.refresh.FaultSweepTest.Fault;
import io.tablewright.testing.FaultInjection;
import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fails a load at each of its operations in turn, and then simply runs it again. */
@Tag("ci")
class LoadSweepTest {
  private static final AtomicInteger TABLES = new AtomicInteger();

  @TempDir Path folder;

  @AfterEach
  void heal() {
    FaultInjection.hook = FaultInjection.NONE;
  }

  /** Some sweeps take every so many operations, unless -Dtablewright.everyFault is given. */
  @ParameterizedTest
  @CsvSource({
    "parquet, , FAILS, 7",
    "parquet, , LOSES_ANSWER, 1",
    "parquet, , DIES, 1",
    "parquet, first, DIES, 2",
    "delta, , FAILS, 7",
    "delta, , LOSES_ANSWER, 1",
    "delta, , DIES, 1",
    "delta, first, DIES, 2",
    "delta, key, DIES, 1",
    "hive, , DIES, 4"
  })
  void eachRowIsThereExactlyOnce(String format, String variant, Fault fault, int stride)
      throws Exception {
    int step = Boolean.getBoolean("tablewright.everyFault") ? 1 : stride;
    Set<Long> outcomes = new HashSet<>();
    try (AutoCloseable metastore = FaultInjection.inMetastore()) {
      for (int at = 0; ; at += step) {
        Lake lake = new Lake(Files.createDirectories(folder.resolve(at + "/in")).getParent());
        String table = table(format, lake);
        Object[] load = {
          "load",
          "in",
          "--to",
          table,
          "--partition-by=name",
          format.equals("hive") ? "--table-format=parquet" : "--max-rejects=0",
          "--settle=0s",
          "key".equals(variant) ? "--key=id" : "--keep=3"
        };

        lake.write("in/1.csv", "id,name\n1,a\n");
        if (!"first".equals(variant)) {
          lake.run(load).ok();
        }
        lake.write(
            "in/2.csv", "id,name\n" + ("key".equals(variant) ? "1,x\n" : "") + "2,a\n3,b\n4,c\n");
        AtomicReference<String> hit = new AtomicReference<>();
        FaultInjection.hook = FaultSweepTest.inject(fault, at, hit);
        Run run = lake.run(load);
        heal();
        String after = fault + " at " + hit + ", which said: " + run.err();
        List<String> seen = ids(lake, table);
        assertThat(seen.size())
            .as(after)
            .isIn(run.exit() == 0 ? List.of(4) : List.of("first".equals(variant) ? 0 : 1, 4));

        // The run that "died" is this process, whose lease would otherwise have to be waited out.
        Files.deleteIfExists(lake.folder().resolve(".t.tablewright/lease.json"));
        Run again = lake.run(load);
        assertThat(again.exit()).as("%s: %s", after, again.err()).isZero();
        assertThat(again.number("inserted")).as(after).isEqualTo(4 - seen.size());
        assertThat(ids(lake, table)).as(after).containsExactly("1", "2", "3", "4");
        assertThat(lake.run(load).ok().number("files_loaded")).as(after).isZero();
        outcomes.add(again.number("inserted"));
        if (hit.get() == null) {
          break;
        }
      }
    }
    assertThat(outcomes).hasSize(2);
  }

  private static String table(String format, Lake lake) {
    if (!format.equals("hive")) {
      return format + ":faulty:" + lake.folder() + "/t";
    }
    String database = "load_faults" + TABLES.incrementAndGet();
    Lake.sql("CREATE DATABASE " + database + " LOCATION 'faulty:" + lake.folder() + "'");
    return "hive:" + database + ".t";
  }

  private static List<String> ids(Lake lake, String table) {
    Run rows = lake.run("head", table);
    return rows.exit() == 0 ? rows.columns("id").stream().sorted().toList() : List.of();
  }
}
