package io.tablewright.refresh;

import static io.tablewright.testing.Lake.people;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.TablewrightException;
import io.tablewright.testing.FaultInjection;
import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What fails after a commit says that the rows are in place, and no pipeline repeats the write. */
class AfterCommitTest {
  private static final String LISTING = "open .*backup\\.json";
  private static final String PRUNING = "(delete|rename) .*backup-1.*";

  private Lake lake;
  private String table;

  @BeforeEach
  void makeTable(@TempDir Path folder) {
    lake = new Lake(folder);
    table = "faulty://" + folder + "/t";
    lake.parquet(table, people(2, "v0"));
    lake.refresh(table, people(2, "v1")).ok();
  }

  @AfterEach
  void heal() {
    FaultInjection.hook = FaultInjection.NONE;
  }

  /** Once the journal is gone, fails the first matching operation as a wrong call would. */
  private void failAfterCommit(String pattern) {
    AtomicBoolean isCommitted = new AtomicBoolean();
    AtomicBoolean hasFailed = new AtomicBoolean();
    FaultInjection.hook =
        (name, changes, operation) -> {
          if (isCommitted.get() && name.matches(pattern) && !hasFailed.getAndSet(true)) {
            throw TablewrightException.invalid("storage", "it says no", "Ask again");
          }
          Object answer = operation.call();
          if (name.matches("delete .*journal.*")) {
            isCommitted.set(true);
          }
          return answer;
        };
  }

  @ParameterizedTest
  @CsvSource({
    "refresh, v2, " + LISTING,
    "refresh, v2, " + PRUNING,
    "rollback, v0, " + LISTING,
    "rollback, v0, " + PRUNING
  })
  void theStepIsNeitherRetriedNorResumed(String task, String name, String operation) {
    String what = task.equals("refresh") ? "from: " + lake.file(people(2, "v2")) : "backup: 1";
    lake.write(
        "p.yaml",
        "steps: [{id: a, task: %s, retries: 2, retry-delay: 0, with: {table: '%s', keep: 1, %s}}]"
            .formatted(task, table, what));
    failAfterCommit(operation);

    Run run = lake.run("run", "p.yaml").exits(3);

    assertThat(run.columns("status", "attempts")).containsExactly("unknown 1");
    assertThat(run.err())
        .contains("the data is in place", "it says no")
        .doesNotContain("untouched");
    assertThat(lake.run("run", "p.yaml", "--resume").exits(3).columns("attempts"))
        .containsExactly("0");
    assertThat(lake.holds("t", people(2, name))).isTrue();
    assertThat(lake.run("backups", table).columns("id")).containsExactly("2", "1");
  }
}
