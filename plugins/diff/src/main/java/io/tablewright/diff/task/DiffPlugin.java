package io.tablewright.diff.task;

import io.tablewright.api.Plugin;
import io.tablewright.api.task.TaskFactory;
import java.util.List;

/** Provides the diff task. */
public final class DiffPlugin implements Plugin {
  @Override
  public int apiVersion() {
    return API_VERSION;
  }

  @Override
  public List<TaskFactory> tasks() {
    return List.of(new DiffTaskFactory());
  }
}
