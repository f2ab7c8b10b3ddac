package io.tablewright.check;

import io.tablewright.api.Plugin;
import io.tablewright.api.task.TaskFactory;
import java.util.List;

/** Provides the check task. */
public final class CheckPlugin implements Plugin {
  @Override
  public int apiVersion() {
    return API_VERSION;
  }

  @Override
  public List<TaskFactory> tasks() {
    return List.of(new CheckTaskFactory());
  }
}
