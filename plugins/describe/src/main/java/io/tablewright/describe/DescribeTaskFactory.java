package io.tablewright.describe;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.TableAccess;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.support.conform.SourceReader;
import java.util.List;

/** Declares the describe task. */
final class DescribeTaskFactory implements TaskFactory {
  static final Option<Boolean> PROFILE =
      Option.flag("profile", "Also show each column's NULLs, bounds and distinct values.");
  static final Option<String> SCHEMA_TO =
      Option.text("schema-to", "FILE", "Write the columns as JSON, for --schema.").path().written();

  @Override
  public String name() {
    return "describe";
  }

  @Override
  public String summary() {
    return "Show the columns of any table, and find the types of a file's.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(HeadTaskFactory.TABLE, PROFILE, SCHEMA_TO);
  }

  @Override
  public TableAccess access() {
    return TableAccess.reading().applying(SourceReader.OPTIONS);
  }

  @Override
  public List<String> examples() {
    return List.of(
        "describe lake/emp --profile", "describe landing/orders --schema-to orders.json");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  @Override
  public Task create(Options options) {
    return new DescribeTask(options);
  }
}
