package io.tablewright.core.builtin;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.core.config.Config;
import io.tablewright.core.platform.TaskContext;
import java.time.Duration;
import java.util.List;

/** Declares the runs task. */
final class RunsTaskFactory implements TaskFactory {
  static final Option<String> PIPELINE =
      Option.text("pipeline", "PIPELINE", "A pipeline's name or its YAML file. By default, all.")
          .positional();
  static final Option<Duration> SINCE =
      Option.duration("since", "Only the runs that began within this time, such as 7d.");
  static final Option<String> RUN_ID =
      Option.text("run-id", "ID", "Show the steps of this run, or of the latest for 'latest'.");

  @Override
  public String name() {
    return "runs";
  }

  @Override
  public String summary() {
    return "List past runs of pipelines, or the steps of one run.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(PIPELINE, SINCE, RUN_ID, Config.STATE);
  }

  @Override
  public List<String> examples() {
    return List.of("runs", "runs nightly --since 7d", "runs nightly.yaml --run-id latest");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  @Override
  public Task create(Options options) {
    return context -> ((TaskContext) context).instance(RunList.class).result(options);
  }
}
