package io.tablewright.core.job;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.core.platform.Platform;
import io.tablewright.core.platform.TaskContext;
import io.tablewright.core.plugin.Plugins;
import java.util.List;
import java.util.function.Function;

/** A plugin's task as a command. */
public final class TaskCommand implements Command {
  /** A dry run is not reported, or it would pass for the success of the real thing. */
  private static final Option<Boolean> DRY_RUN = Option.flag("dry-run", "");

  private final TaskFactory factory;
  private final Plugins plugins;

  public TaskCommand(TaskFactory factory, Plugins plugins) {
    this.factory = factory;
    this.plugins = plugins;
  }

  @Override
  public String name() {
    return factory.name();
  }

  @Override
  public String summary() {
    return factory.summary();
  }

  @Override
  public List<Option<?>> options() {
    return plugins.optionsOf(factory);
  }

  @Override
  public List<String> examples() {
    return factory.examples();
  }

  @Override
  public Job job(Options options) {
    Task task = factory.create(options);
    Function<Platform, Result> work =
        platform -> platform.run(any -> task.run(new TaskContext(platform, factory, options)));
    if (options.texts(DRY_RUN).contains("true")) {
      return (platform, reports) -> work.apply(platform);
    }
    return (platform, reports) ->
        JobReport.on(() -> work.apply(platform), this::name, name(), platform.clock(), reports);
  }
}
