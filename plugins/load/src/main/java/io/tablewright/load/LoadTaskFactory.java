package io.tablewright.load;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.TableAccess;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.support.Budget;
import io.tablewright.support.CheckOptions;
import io.tablewright.support.RejectStore;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.schema.SchemaSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Declares the load task. */
final class LoadTaskFactory implements TaskFactory {
  /** What to do with a file that was loaded, and has other content now. */
  enum OnChange {
    STOP,
    SKIP,
    LOAD
  }

  static final Option<List<String>> SOURCES =
      Option.text("sources", "SOURCES", "Landing folders, globs or files.")
          .table()
          .repeated()
          .positional()
          .required();
  static final Option<String> TO =
      Option.text("to", "TABLE", "The table to load into. A new one becomes a Delta table.")
          .table()
          .written()
          .required();
  static final Option<List<String>> KEY =
      Option.text(
              "key",
              "COLUMNS",
              "Columns that identify a row. A new row replaces the stored one of its key.")
          .commaSeparated();
  static final Option<String> LATEST_BY =
      Option.text(
          "latest-by", "COLUMN", "The time or number by which the newest row of a key is picked.");
  static final Option<Boolean> ADD_COLUMNS =
      Option.flag("add-columns", "Add the columns that the table lacks.");
  static final Option<Boolean> ALLOW_MISSING =
      Option.flag("allow-missing-columns", "Fill the columns that a file lacks with NULL.");
  static final Option<String> FILE_COLUMN =
      Option.text("file-column", "NAME", "A column for the path of each row's file.");
  static final Option<String> TIME_COLUMN =
      Option.text("time-column", "NAME", "A column for the time of each row's load.");
  static final Option<OnChange> ON_CHANGE =
      Option.choice(
          "on-change",
          OnChange.class,
          "What to do with a loaded file that has changed, or may have moved. By default stop, unless a key makes it harmless.");
  static final Option<Boolean> RELOAD =
      Option.flag("reload", "Load every file, even those that the table has had.");
  static final Option<Boolean> ALLOW_EMPTY =
      Option.flag("allow-empty", "Go on with the new files, although the table has been emptied.");
  static final Option<Duration> SETTLE =
      Option.duration("settle", "How long a file must have stayed the same to count as complete.")
          .withDefault("2s");
  static final Option<Budget> MAX_REJECTS =
      Budget.option("max-rejects", "How many rows may be rejected before nothing is loaded.")
          .withDefault("0");
  static final Option<Boolean> DRY_RUN =
      Option.flag(
          "dry-run", "Show what would be inserted and updated, and leave the table as it is.");
  static final Option<Integer> KEEP =
      Option.integer("keep", 1, "How many backups to keep. Older ones go after a success.")
          .withDefault("3");

  @Override
  public String name() {
    return "load";
  }

  @Override
  public String summary() {
    return "Load the files that a table has not had yet, exactly once.";
  }

  @Override
  public List<Option<?>> options() {
    List<Option<?>> options =
        new ArrayList<>(
            List.of(
                SOURCES,
                TO,
                KEY,
                LATEST_BY,
                ADD_COLUMNS,
                ALLOW_MISSING,
                FILE_COLUMN,
                TIME_COLUMN,
                ON_CHANGE,
                RELOAD,
                ALLOW_EMPTY,
                SETTLE,
                MAX_REJECTS,
                RejectStore.OPTION,
                DRY_RUN,
                KEEP));
    CheckOptions.ALL.stream()
        .filter(option -> !option.equals(CheckOptions.KEY))
        .forEach(options::add);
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
        "load landing/orders --to lake/orders --schema orders.json",
        "load 'landing/*.csv' --to lake/orders --key id --latest-by changed_at",
        "load landing/orders --to hive:ods.orders --file-column source --dry-run");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return options.get(DRY_RUN) || options.has(KEY) || !options.get(RELOAD);
  }

  @Override
  public List<String> inputs(Options options) {
    List<String> inputs = new ArrayList<>(options.get(SOURCES));
    CheckOptions.file(options).ifPresent(inputs::add);
    SchemaSource.file(options).ifPresent(inputs::add);
    return inputs;
  }

  @Override
  public Task create(Options options) {
    SchemaSource.check(options);
    CheckOptions.check(options);
    if (options.has(LATEST_BY) && options.get(KEY).isEmpty()) {
      throw TablewrightException.invalid(
          "--latest-by", "it picks among the rows of one key", "Pass --key too");
    }
    return context -> new LoadRun(options, context).run();
  }
}
