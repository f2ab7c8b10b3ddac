package io.tablewright.refresh;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.CreatingConnector;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.TableAccess;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.diff.model.Comparison;
import io.tablewright.support.Budget;
import io.tablewright.support.CheckOptions;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.support.schema.SchemaSource;
import io.tablewright.support.storage.Partitions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Declares the refresh task. */
final class RefreshTaskFactory implements TaskFactory {
  static final Option<String> FROM =
      Option.text("from", "SOURCE", "The new rows: CSV or Excel files, or any table.")
          .table()
          .required();
  static final Option<Boolean> CREATE =
      Option.flag("create", "Make the table if it does not exist, behind the same checks.");

  static final Option<Budget> MAX_REJECTS =
      Budget.option("max-rejects", "How many rows may be left out as they do not fit.")
          .withDefault("0");
  static final Option<Budget> MAX_SHRINK =
      Budget.option("max-shrink", "How far the number of rows may fall.").withDefault("50%");
  static final Option<Budget> MAX_REMOVED =
      Budget.option(
          "max-removed",
          "How many live rows may go: with a key, 50% by default. Without one, changed rows count.");
  static final Option<Budget> MAX_REMOVED_BY_KEY = MAX_REMOVED.withDefault("50%");
  static final Option<Budget> MAX_CHANGED =
      Budget.option("max-changed", "How many live rows may change. It needs a key.");
  static final Option<List<String>> EXPECT_CHANGED =
      Option.text(
              "expect-changed",
              "COLUMNS",
              "The only columns that may change, while no row comes or goes. It needs a key.")
          .commaSeparated();
  static final Option<Boolean> ALLOW_EMPTY =
      Option.flag("allow-empty", "Let a source without rows empty the table.");
  static final Option<Boolean> ALLOW_MISSING =
      Option.flag("allow-missing-columns", "Fill the columns that the source lacks with NULL.");
  static final Option<Boolean> ALLOW_EXTRA =
      Option.flag("allow-extra-columns", "Leave out the source's columns that the table lacks.");
  static final Option<List<Map<String, String>>> PARTITION =
      Option.of(
              "partition",
              "COLUMN=VALUE,...",
              "Replace only this partition of a Hive table. Rows outside it are rejects.",
              RefreshTaskFactory::parsePartition)
          .repeated();
  static final Option<Boolean> DROP_PARTITIONS =
      Option.flag("drop-partitions", "Drop a Hive table's partitions that the source lacks.");
  static final Option<Boolean> DRY_RUN =
      Option.flag("dry-run", "Stage and check, and leave the table as it is.");
  static final Option<Integer> KEEP = Replacer.KEEP.withDefault("3");

  /** One column's value, bare as in a folder's name or quoted as in SQL. */
  private static final Pattern VALUE =
      Pattern.compile("\\G\\s*([^=,/]+?)\\s*=\\s*(?:'([^']+)'|([^,/']+?))\\s*(?:[,/]|$)");

  private static Map<String, String> parsePartition(String text) {
    Map<String, String> values = new LinkedHashMap<>();
    int end = 0;
    for (Matcher value = VALUE.matcher(text); value.find(); end = value.end()) {
      values.putAll(
          value.group(2) != null
              ? Map.of(value.group(1), value.group(2))
              : Partitions.parse(value.group(1) + "=" + value.group(3)));
    }
    if (values.isEmpty() || end < text.length()) {
      throw new IllegalArgumentException("expected values such as day=2024-05-01,region='EU'");
    }
    return values;
  }

  @Override
  public String name() {
    return "refresh";
  }

  @Override
  public String summary() {
    return "Replace a live table's rows behind checks, and keep a backup.";
  }

  @Override
  public List<Option<?>> options() {
    List<Option<?>> options =
        new ArrayList<>(
            List.of(
                Replacer.TABLE.updated(),
                FROM,
                CREATE,
                MAX_REJECTS,
                MAX_SHRINK,
                MAX_REMOVED,
                MAX_CHANGED,
                EXPECT_CHANGED,
                ALLOW_EMPTY,
                ALLOW_MISSING,
                ALLOW_EXTRA,
                PARTITION,
                DROP_PARTITIONS,
                DRY_RUN,
                RefreshReport.OPTION,
                KEEP,
                Replacer.GRACE,
                Replacer.LEASE));
    options.addAll(options.indexOf(MAX_REJECTS), CheckOptions.ALL);
    options.addAll(SchemaSource.OPTIONS);
    return options;
  }

  @Override
  public TableAccess access() {
    return TableAccess.reading().applying(SourceReader.OPTIONS).andWriting();
  }

  @Override
  public List<String> examples() {
    return List.of(
        "refresh hive:ods.emp --from emp.xlsx --key id --check 'salary > 0'",
        "refresh lake/emp --from emp.csv --key id --max-removed 1% --dry-run",
        "refresh delta:lake/emp --from emp.csv --schema emp.json --key id --create",
        "refresh hive:ods.sales --from may.csv --partition month=2024-05");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  @Override
  public List<String> inputs(Options options) {
    List<String> inputs = new ArrayList<>(options.texts(FROM));
    SchemaSource.file(options).ifPresent(inputs::add);
    CheckOptions.file(options).ifPresent(inputs::add);
    return inputs;
  }

  @Override
  public Task create(Options options) {
    SchemaSource.check(options);
    CheckOptions.check(options);
    for (Option<?> layout : List.of(ParquetOutput.PARTITION_BY, CreatingConnector.FORMAT)) {
      if (options.has(layout) && !options.get(CREATE)) {
        throw TablewrightException.invalid(
            "--" + layout.name(),
            "a table that exists keeps its own",
            "Leave it out, or add --create");
      }
    }
    if (options.get(CREATE) && options.has(PARTITION)) {
      throw TablewrightException.invalid(
          "--create",
          "it makes a whole table, and --partition replaces a part of one",
          "Choose one");
    }
    if (options.has(MAX_CHANGED) && options.get(CheckOptions.KEY).isEmpty()) {
      throw TablewrightException.invalid(
          "--max-changed", "without a key, no row has a counterpart to differ from", "Add --key");
    }
    return new RefreshTask(
        Comparison.builder()
            .key(options.get(CheckOptions.KEY))
            .expectChanged(options.get(EXPECT_CHANGED))
            .build(),
        options);
  }
}
