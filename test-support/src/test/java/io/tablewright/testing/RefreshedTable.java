package io.tablewright.testing;

import static io.tablewright.testing.Lake.sql;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.SparkEnv;

/** A table of some kind on {@link FaultyFiles}, which goes back and forth between two loads. */
public final class RefreshedTable {
  public enum Kind {
    PARQUET,
    DELTA,
    /** With a property that leaves all commits to Delta's own writer. */
    DELTA_BY_SPARK,
    HIVE,
    PARTITIONS,
    ICEBERG
  }

  /** Between them, one partition stays, one goes and one comes. */
  static final List<String> LOADS = List.of("id,name\n1,a\n2,b\n", "id,name\n3,a\n4,c\n5,c\n");

  public static final String LOG_STORE = "spark.delta.logStore.faulty.impl";
  public static final String LOCAL_LOG_STORE = "io.delta.storage.LocalLogStore";
  private static final AtomicInteger TABLES = new AtomicInteger();

  public final Kind kind;
  public final Lake lake;
  public final String table;

  /** In Spark SQL. */
  public final String identifier;

  /** The load that the table held when it was last looked at. */
  private int held;

  public RefreshedTable(Kind kind, Path folder) throws IOException {
    this.kind = kind;
    lake = new Lake(folder);
    Shell.spark();
    SparkEnv.get().conf().set(LOG_STORE, LOCAL_LOG_STORE);
    String location = "faulty:" + folder + "/t";
    if (kind != Kind.HIVE && kind != Kind.PARTITIONS) {
      String format = kind == Kind.PARQUET ? "parquet" : kind == Kind.ICEBERG ? "iceberg" : "delta";
      table = location;
      identifier = format + ".`" + location + "`";
      lake.parquet(format + ":" + location, LOADS.get(0));
      if (kind == Kind.DELTA_BY_SPARK) {
        leaveCommitsToDelta(folder.resolve("t"));
      }
      return;
    }
    identifier = "refresh_faults.t" + TABLES.incrementAndGet();
    table = "hive:" + identifier;
    String columns =
        kind == Kind.HIVE ? "(id INT, name STRING)" : "(id INT) PARTITIONED BY (name STRING)";
    sql(
        "CREATE DATABASE IF NOT EXISTS refresh_faults",
        "CREATE TABLE " + identifier + columns + " STORED AS PARQUET LOCATION '" + location + "'");
    lake.refresh(table, LOADS.get(0)).ok();
  }

  /** Gives a new Delta table a property that only Delta's own writer keeps. */
  public static void leaveCommitsToDelta(Path table) throws IOException {
    Path first = table.resolve("_delta_log/00000000000000000000.json");
    Files.writeString(
        first,
        Files.readString(first)
            .replace(
                "\"configuration\":{", "\"configuration\":{\"delta.checkpointInterval\":\"100\""));
  }

  /** The command that gives the table the other load. */
  public Object[] refresh(Object... more) {
    return Lake.with(
        more, "refresh", table, "--from", lake.file(LOADS.get(1 - held)), "--drop-partitions");
  }

  public Object[] quickRefresh() {
    return refresh("--grace", "0", "--lease", "100ms", "--keep", "1");
  }

  /**
   * Recovers by a dry run, and checks that the table holds one load whole, that what it replaced is
   * backed up, and that nothing else is left.
   *
   * @return whether the load is the other one
   */
  public boolean recover(String after) {
    Run dry = lake.run(refresh("--grace", "0", "--dry-run"));
    assertThat(dry.exit()).as("%s: %s", after, dry.err()).isZero();
    boolean changed = dry.number("removed") == 0;
    assertThat(List.of(dry.number("rows_before"), dry.number("unchanged")))
        .as(after)
        .isEqualTo(changed ? List.of(rows(1 - held), rows(1 - held)) : List.of(rows(held), 0L));
    if (changed) {
      assertThat(lake.run("backups", table).columns("rows")).as(after).startsWith("" + rows(held));
      held = 1 - held;
    }
    if (kind == Kind.ICEBERG) {
      assertThat(lake.folder().resolve("t/.metadata.tablewright")).as(after).doesNotExist();
    }
    assertThat(lake.beside("t")).as(after).allMatch(name -> name.startsWith("backup-"));
    // Otherwise backups would pile up, and each refresh would have more operations than the last.
    lake.beside("t").stream()
        .sorted(comparing((String name) -> -Integer.parseInt(name.replace("backup-", ""))))
        .skip(1)
        .forEach(
            name -> FileUtil.fullyDelete(lake.folder().resolve(".t.tablewright/" + name).toFile()));
    return changed;
  }

  public void flip() {
    held = 1 - held;
  }

  static long rows(int load) {
    return LOADS.get(load).lines().count() - 1;
  }
}
