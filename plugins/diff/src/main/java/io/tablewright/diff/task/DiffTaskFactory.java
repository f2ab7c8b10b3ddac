package io.tablewright.diff.task;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.Destination;
import io.tablewright.api.task.TableAccess;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.diff.model.Comparison;
import io.tablewright.diff.model.Tolerance;
import io.tablewright.support.SqlText;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.html.Page;
import java.util.List;

/** Declares the diff task. */
final class DiffTaskFactory implements TaskFactory {
  static final Option<String> LEFT =
      Option.text("left", "LEFT", "The old table. TABLE@N is a version.")
          .table()
          .positional()
          .required();
  static final Option<String> RIGHT =
      Option.text("right", "RIGHT", "The new table.").table().positional().required();
  static final Option<String> REPORT = Page.option("Write the totals and samples as a web page.");

  private static final Option<List<String>> KEY =
      columns("key", "Match rows by these columns. Without a key, whole rows are matched.");
  private static final Option<List<String>> COLUMNS =
      columns("columns", "Compare only these columns, beside the key.");
  private static final Option<List<String>> IGNORE = columns("ignore", "Leave these columns out.");
  private static final Option<List<String>> EXPECT_CHANGED =
      columns("expect-changed", "Exit 0 if only these columns changed, and no row came or went.");
  private static final Option<String> WHERE =
      Option.text("where", "SQL", "Compare only the keys for which either side matches.")
          .writtenIn(SqlText.SYNTAX);
  private static final Option<List<Tolerance>> TOLERANCE =
      Option.of(
              "tolerance",
              "COLUMN=N[%]",
              "Take close numbers for equal: price=0.01 is absolute, and price=0.5% relative.",
              Tolerance::parse)
          .commaSeparated();
  private static final Option<Integer> SAMPLES =
      Option.integer("samples", 0, "How many changed, added and removed rows to show, each.")
          .withDefault(String.valueOf(Comparison.DEFAULT_SAMPLES));

  private static Option<List<String>> columns(String name, String description) {
    return Option.text(name, "COLUMNS", description).commaSeparated();
  }

  @Override
  public String name() {
    return "diff";
  }

  @Override
  public String summary() {
    return "Compare two tables, or two versions of one, and exit 1 if they differ.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(
        LEFT,
        RIGHT,
        KEY,
        COLUMNS,
        IGNORE,
        WHERE,
        TOLERANCE,
        EXPECT_CHANGED,
        SAMPLES,
        REPORT,
        Destination.TO,
        Destination.MODE);
  }

  @Override
  public TableAccess access() {
    return TableAccess.reading(LEFT.name(), RIGHT.name())
        .applying(SourceReader.OPTIONS)
        .andWriting();
  }

  @Override
  public List<String> examples() {
    return List.of(
        "diff hive:ods.emp emp.xlsx --key id --report emp.html",
        "diff lake/orders@3 lake/orders@7 --key order_id --expect-changed status",
        "diff old/ new/ --key day,shop --tolerance revenue=0.01 --to differences");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  @Override
  public Task create(Options options) {
    Comparison.Builder comparison =
        Comparison.builder()
            .key(options.get(KEY))
            .columns(options.get(COLUMNS))
            .ignore(options.get(IGNORE))
            .tolerances(options.get(TOLERANCE))
            .expectChanged(options.get(EXPECT_CHANGED))
            .samples(options.get(SAMPLES));
    options.find(WHERE).ifPresent(comparison::where);
    return new DiffTask(comparison.build(), options);
  }
}
