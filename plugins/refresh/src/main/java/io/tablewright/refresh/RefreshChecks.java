package io.tablewright.refresh;

import static io.tablewright.refresh.RefreshTaskFactory.ALLOW_EMPTY;
import static io.tablewright.refresh.RefreshTaskFactory.EXPECT_CHANGED;
import static io.tablewright.refresh.RefreshTaskFactory.MAX_CHANGED;
import static io.tablewright.refresh.RefreshTaskFactory.MAX_REMOVED;
import static io.tablewright.refresh.RefreshTaskFactory.MAX_REMOVED_BY_KEY;
import static io.tablewright.refresh.RefreshTaskFactory.MAX_SHRINK;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.diff.Differences;
import io.tablewright.support.BoundContract;
import io.tablewright.support.Budget;
import io.tablewright.support.CheckOptions;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckResults;
import io.tablewright.support.check.CheckSuite;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** The checks that staged rows must pass. Spark runs only those that need it. */
final class RefreshChecks {
  private final Options options;
  private final Engine engine;
  private final Data live;
  private final StructType key;
  private final Optional<BoundContract> contract;

  /** Refuses a wrong key or check before any long work is done. */
  RefreshChecks(Options options, Engine engine, Data live, Optional<BoundContract> contract)
      throws IOException {
    this.options = options;
    this.engine = engine;
    this.live = live;
    this.contract = contract;
    this.key = CheckSuite.key(live.schema(), options.get(CheckOptions.KEY));
    addSql(suite(live));
  }

  private CheckSuite suite(Data staged) throws IOException {
    return new CheckSuite(
        engine,
        staged,
        List.of(staged.schema().fieldNames()),
        Map.of("staged", staged, "live", live));
  }

  private void addSql(CheckSuite suite) throws IOException {
    for (String check : options.get(CheckOptions.CHECK)) {
      suite.addSql(check);
    }
  }

  void run(Data staged, Differences differences, CheckResults results) throws IOException {
    judgeSize(differences.leftRows(), differences.rightRows(), results);
    CheckSuite suite = suite(staged);
    if (key.size() > 0) {
      // The comparison counts keys repeated on either side, and so clears the usual case.
      if (differences.duplicateKeys() > 0) {
        suite.addUnique(key);
      } else {
        suite.add(
            CheckResult.of(CheckSuite.UNIQUE, true, "no key is repeated")
                .measuring(BigDecimal.ZERO));
      }
      suite.addNotNull(key);
    }
    addSql(suite);
    if (contract.isPresent()) {
      String table = options.get(Replacer.TABLE);
      contract.get().addTo(suite, contract.get().objectFor(table), table);
    }
    suite.run().forEach(result -> results.add(CheckOptions.weigh(result, options)));
    // Without a key every changed row counts as removed, so no default would suit.
    Option<Budget> maxRemoved =
        key.size() == 0 || isEmptied(differences.rightRows()) ? MAX_REMOVED : MAX_REMOVED_BY_KEY;
    limit(maxRemoved, differences.removed(), "removed", differences.leftRows(), results);
    limit(MAX_CHANGED, differences.changed(), "changed", differences.leftRows(), results);
    if (!options.get(EXPECT_CHANGED).isEmpty()) {
      Optional<String> surprise = differences.surprise();
      results.add(
          EXPECT_CHANGED.name(), surprise.isEmpty(), surprise.orElse("nothing else differs"));
    }
  }

  private boolean isEmptied(long after) {
    return after == 0 && options.get(ALLOW_EMPTY);
  }

  private void judgeSize(long before, long after, CheckResults results) {
    boolean emptied = isEmptied(after);
    String note = after > 0 ? "" : emptied ? ", by --allow-empty" : "; --allow-empty lets it pass";
    results.add("not empty", after > 0 || emptied, CheckResult.rows(after) + note);
    if (!emptied || options.has(MAX_SHRINK)) {
      limit(MAX_SHRINK, Math.max(0, before - after), "fewer", before, results);
    }
  }

  private void limit(Option<Budget> option, long rows, String what, long of, CheckResults results) {
    options
        .find(option)
        .ifPresent(
            budget ->
                results.add(
                    option.name(),
                    budget.allows(rows, of),
                    rows
                        + " of "
                        + CheckResult.rows(of)
                        + " "
                        + what
                        + "; the limit is "
                        + budget));
  }
}
