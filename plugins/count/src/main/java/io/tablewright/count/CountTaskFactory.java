package io.tablewright.count;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.TableAccess;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.support.TableSelection;
import io.tablewright.support.html.Page;
import java.util.List;

/** Declares the count task. */
final class CountTaskFactory implements TaskFactory {
  /** Which versions of a Delta table to count. */
  enum Versions {
    ALL,
    LATEST
  }

  static final Option<Versions> VERSIONS =
      Option.choice("versions", Versions.class, "Which versions of a Delta table to count.")
          .withDefault("all");
  static final Option<String> HISTORY =
      Option.text(
              "history",
              "TABLE",
              "Add the counts to this Delta table, and read only what is new since.")
          .table()
          .updated();
  static final Option<String> REPORT =
      Page.option("Write the counts, their charts and the history's alerts as one page.");
  static final Option<Boolean> ESTIMATE =
      Option.flag(
          "estimate", "Take a SQL pool's counts from its catalog: one query, but not exact.");

  @Override
  public String name() {
    return "count";
  }

  @Override
  public String summary() {
    return "Count the rows of every version of every table.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(
        TableSelection.TABLES,
        VERSIONS,
        TableSelection.INCLUDE,
        TableSelection.EXCLUDE,
        HISTORY,
        REPORT,
        ESTIMATE);
  }

  @Override
  public TableAccess access() {
    return TableAccess.reading();
  }

  @Override
  public List<String> examples() {
    return List.of(
        "count docs/examples/lake",
        "count docs/examples/lake/sales/orders --format csv",
        "count 'hive:*' 'pool:*' --exclude 'tmp_*' --history audit/row_counts --report lake.html");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  /** None, as looking for changes in a lake would take as long as counting it. */
  @Override
  public List<String> inputs(Options options) {
    return List.of();
  }

  @Override
  public Task create(Options options) {
    return new CountTask(options);
  }
}
