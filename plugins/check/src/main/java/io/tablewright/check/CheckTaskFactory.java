package io.tablewright.check;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.TableAccess;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.support.CheckOptions;
import io.tablewright.support.TableSelection;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.html.Page;
import io.tablewright.support.schema.SchemaSource;
import java.util.ArrayList;
import java.util.List;

/** Declares the check task. */
final class CheckTaskFactory implements TaskFactory {
  static final Option<String> REPORT = Page.option("Also write the results as one page.");

  @Override
  public String name() {
    return "check";
  }

  @Override
  public String summary() {
    return "Test tables against a key, conditions in SQL, or a data contract.";
  }

  @Override
  public List<Option<?>> options() {
    List<Option<?>> options = new ArrayList<>(List.of(TableSelection.TABLES));
    options.addAll(CheckOptions.ALL);
    options.addAll(List.of(REPORT, TableSelection.INCLUDE, TableSelection.EXCLUDE));
    options.addAll(SchemaSource.OPTIONS);
    return options;
  }

  @Override
  public TableAccess access() {
    return TableAccess.reading().applying(SourceReader.OPTIONS);
  }

  @Override
  public List<String> examples() {
    return List.of(
        "check lake/emp --key id --check 'salary > 0'",
        "check emp.csv --contract emp.odcs.yaml",
        "check 'hive:hr.*' --contract https://example.com/contracts/hr --report hr.html");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  @Override
  public List<String> inputs(Options options) {
    List<String> inputs = new ArrayList<>(options.get(TableSelection.TABLES));
    CheckOptions.file(options).ifPresent(inputs::add);
    SchemaSource.file(options).ifPresent(inputs::add);
    return inputs;
  }

  @Override
  public Task create(Options options) {
    SchemaSource.check(options);
    CheckOptions.check(options);
    if (!CheckOptions.hasAny(options)) {
      throw TablewrightException.invalid(
          "check", "there is nothing to check", "Pass --contract, --key or --check");
    }
    return context -> new CheckRun(options, context).run();
  }
}
