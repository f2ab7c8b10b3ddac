package io.tablewright.notify;

import io.tablewright.api.Plugin;
import io.tablewright.api.task.TaskFactory;
import java.util.List;

/** Provides the notify task. */
public final class NotifyPlugin implements Plugin {
  @Override
  public int apiVersion() {
    return API_VERSION;
  }

  @Override
  public List<TaskFactory> tasks() {
    return List.of(new NotifyTaskFactory());
  }
}
