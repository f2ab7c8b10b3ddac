package io.tablewright.core.platform;

import static java.util.stream.Collectors.toMap;

import io.tablewright.api.Context;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Tables;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.core.plugin.Plugins;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** The platform as one task sees it: with tables that keep its outputs off its inputs. */
public class TaskContext implements Context {
  private final Platform platform;
  private final Tables tables;

  /** Refuses options whose outputs overlap their inputs or each other. */
  public TaskContext(Platform platform, TaskFactory task, Options options) throws IOException {
    this.platform = platform;
    this.tables = platform.tablesFor(task, options);
  }

  /** For core's own tasks: the class that does their work, with all that it asks for. */
  public <T> T instance(Class<T> type) {
    return platform.instance(type);
  }

  @Override
  public Engine engine() {
    return platform.engine();
  }

  @Override
  public Tables tables() {
    return tables;
  }

  @Override
  public Map<String, List<Option<?>>> taskOptions() {
    Plugins plugins = platform.instance(Plugins.class);
    return plugins.tasks().stream().collect(toMap(TaskFactory::name, plugins::optionsOf));
  }

  @Override
  public Clock clock() {
    return platform.clock();
  }

  @Override
  public void say(String message) {
    platform.say(message);
  }

  @Override
  public Progress progress(String label, long total) {
    return platform.progress(label, total);
  }

  @Override
  public String redact(String text) {
    return platform.redact(text);
  }
}
