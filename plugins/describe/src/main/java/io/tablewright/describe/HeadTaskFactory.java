package io.tablewright.describe;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.TableAccess;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.support.batch.FirstRows;
import io.tablewright.support.conform.SourceReader;
import java.util.List;

/** The head task. */
final class HeadTaskFactory implements TaskFactory {
  static final Option<String> TABLE =
      Option.text("table", "TABLE", "Any table or file.").table().positional().required();
  private static final Option<Integer> ROWS =
      Option.integer("rows", 0, "How many rows to show.").withDefault("10");

  /** They are all held in memory. */
  private static final int MAX_ROWS = 1_000_000;

  @Override
  public String name() {
    return "head";
  }

  @Override
  public String summary() {
    return "Show the first rows of any table.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(TABLE, ROWS);
  }

  @Override
  public TableAccess access() {
    return TableAccess.reading().applying(SourceReader.OPTIONS);
  }

  @Override
  public List<String> examples() {
    return List.of("head emp.csv", "head hive:ods.emp --rows 3");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  @Override
  public Task create(Options options) {
    if (options.get(ROWS) > MAX_ROWS) {
      throw TablewrightException.invalid(
          "--rows", "it is more than " + MAX_ROWS, "Use convert for so many");
    }
    return context -> {
      SourceReader source =
          new SourceReader(
              List.of(context.tables().get(options.get(TABLE), options)),
              options,
              context.engine());
      Data rows = source.readAll();
      SourceReader.requireEffect(List.of(source), false);
      return Result.builder().rows(FirstRows.of(context.engine(), rows, options.get(ROWS))).build();
    };
  }
}
