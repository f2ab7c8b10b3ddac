package io.tablewright.refresh;

import static io.tablewright.refresh.RefreshTaskFactory.ALLOW_EMPTY;
import static io.tablewright.refresh.RefreshTaskFactory.CHECK;
import static io.tablewright.refresh.RefreshTaskFactory.EXPECT_CHANGED;
import static io.tablewright.refresh.RefreshTaskFactory.KEY;
import static io.tablewright.refresh.RefreshTaskFactory.MAX_CHANGED;
import static io.tablewright.refresh.RefreshTaskFactory.MAX_REMOVED;
import static io.tablewright.refresh.RefreshTaskFactory.MAX_REMOVED_BY_KEY;
import static io.tablewright.refresh.RefreshTaskFactory.MAX_SHRINK;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.diff.Differences;
import io.tablewright.support.Budget;
import io.tablewright.support.column.ColumnNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The checks that staged rows must pass. Spark runs only those that need it. */
final class RefreshChecks {
  private static final String UNIQUE = "key is unique";
  private static final String NOT_NULL = "key is not null";

  private final Options options;
  private final Engine engine;
  private final Data live;
  private final List<StructField> key = new ArrayList<>();

  /** Refuses a wrong key or check before any long work is done. */
  RefreshChecks(Options options, Engine engine, Data live) throws IOException {
    this.options = options;
    this.engine = engine;
    this.live = live;
    StructType schema = live.schema();
    for (String name : options.get(KEY)) {
      key.add(
          ColumnNames.find(schema, name)
              .orElseThrow(
                  () ->
                      TablewrightException.invalid(
                          "--key",
                          "the table has no column " + name,
                          "Choose from " + List.of(schema.fieldNames()))));
    }
    new SqlChecks(engine, live, live).add(options.get(CHECK));
  }

  void run(Data staged, Differences differences, CheckResults results) throws IOException {
    judgeSize(differences.leftRows(), differences.rightRows(), results);
    SqlChecks checks = new SqlChecks(engine, staged, live);
    if (!key.isEmpty()) {
      StructType columns = new StructType(key.toArray(new StructField[0]));
      // The comparison counts keys repeated on either side, and so clears the usual case.
      if (differences.duplicateKeys() > 0) {
        checks.requireUnique(UNIQUE, columns, results);
      } else {
        results.add(UNIQUE, true, "no key is repeated");
      }
      checks.requireValues(NOT_NULL, columns);
    }
    checks.add(options.get(CHECK));
    checks.run(results);
    // Without a key every changed row counts as removed, so no default would suit.
    Option<Budget> maxRemoved =
        key.isEmpty() || isEmptied(differences.rightRows()) ? MAX_REMOVED : MAX_REMOVED_BY_KEY;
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
    results.add("not empty", after > 0 || emptied, CheckResults.rows(after) + note);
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
                        + CheckResults.rows(of)
                        + " "
                        + what
                        + "; the limit is "
                        + budget));
  }
}
