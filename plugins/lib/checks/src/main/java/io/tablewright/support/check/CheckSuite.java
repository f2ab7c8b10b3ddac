package io.tablewright.support.check;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Sessions;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Conditions;
import io.tablewright.support.column.ColumnNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** The checks of one table. Adding one reads no rows, so that all of them can share the reading. */
public final class CheckSuite {
  public static final String UNIQUE = "key is unique";

  private static final Pattern QUERY =
      Pattern.compile("(?is)(\\s|--[^\\n]*\\n|/\\*.*?\\*/)*+(SELECT|WITH)\\s.*");

  private final Engine engine;
  private final Data table;
  private final SharedScan scan;
  private final KeyChecks keys;
  private final Queries queries;
  private final List<Storage.Request<CheckResult>> checks = new ArrayList<>();

  /** A check that is ready to run. */
  @FunctionalInterface
  public interface Check {
    CheckResult run(String name) throws IOException;
  }

  /**
   * Starts with no checks.
   *
   * @param identity the columns that every sample of failing rows shows
   * @param views what queries may read, by name. Conditions call the table {@code staged}
   */
  public CheckSuite(Engine engine, Data table, Collection<String> identity, Map<String, Data> views)
      throws IOException {
    this.engine = engine;
    this.table = table;
    this.scan = new SharedScan(engine, table, identity);
    this.keys = new KeyChecks(engine, table, scan);
    this.queries = new Queries(engine, views);
  }

  /** The columns that {@code --key} names. */
  public static StructType key(StructType table, List<String> names) {
    StructType key = new StructType();
    for (String name : names) {
      key =
          key.add(
              ColumnNames.find(table, name)
                  .orElseThrow(
                      () ->
                          TablewrightException.invalid(
                              "--key",
                              "the table has no column " + name,
                              "Choose from " + List.of(table.fieldNames()))));
    }
    return key;
  }

  public Data table() {
    return table;
  }

  public SharedScan scan() {
    return scan;
  }

  public KeyChecks keys() {
    return keys;
  }

  public Queries queries() {
    return queries;
  }

  /** Adds a check whose result is known already. */
  public void add(CheckResult result) {
    checks.add(() -> result);
  }

  /** Adds the check that {@code plan} readies now. Either may throw {@link Unrunnable}. */
  public void add(String name, Storage.Request<Check> plan) throws IOException {
    try {
      Check check = plan.call();
      checks.add(
          () -> {
            try {
              return check.run(name);
            } catch (Unrunnable reason) {
              return CheckResult.notRun(name, String.valueOf(reason.getMessage()));
            }
          });
    } catch (Unrunnable reason) {
      add(CheckResult.notRun(name, String.valueOf(reason.getMessage())));
    }
  }

  /** The check that no row breaks a rule. */
  public static Check forbidding(Storage.Request<Defects> defects) {
    return name -> defects.call().forbidden(name);
  }

  public void addUnique(StructType key) throws IOException {
    add(UNIQUE, () -> forbidding(() -> keys.repeated(key)));
  }

  public void addNotNull(StructType key) throws IOException {
    add("key is not null", () -> forbidding(scan.incomplete(key)));
  }

  /** Adds a condition for every row, or a query. It refuses one that does not fit the columns. */
  public void addSql(String check) throws IOException {
    String sql = check.replaceFirst("[;\\s]+$", "");
    try {
      if (QUERY.matcher(sql).matches()) {
        Dataset<Row> query = queries.plan(sql);
        checks.add(() -> Queries.judge(check, query, table.schema()));
      } else {
        Conditions parser =
            Conditions.ofChecks(
                engine,
                "staged",
                rows -> Sessions.bring(rows.dataset(), queries.session()).as("staged"));
        add(check, () -> forbidding(scan.failing(parser, sql)));
      }
    } catch (Conditions.Unfit unfit) {
      throw TablewrightException.invalid(
              "--check " + check,
              TablewrightException.describe(unfit),
              "Give a condition on one row, or a SELECT over the views staged and live")
          .causedBy(unfit);
    }
  }

  /** The results, in the order in which the checks were added. */
  public List<CheckResult> run() throws IOException {
    List<CheckResult> results = new ArrayList<>();
    for (Storage.Request<CheckResult> check : checks) {
      results.add(check.call());
    }
    return results;
  }
}
