package io.tablewright.load;

import io.tablewright.api.Plugin;
import io.tablewright.api.task.TaskFactory;
import java.util.List;

/** Provides the load task. */
public final class LoadPlugin implements Plugin {
  @Override
  public int apiVersion() {
    return API_VERSION;
  }

  @Override
  public List<TaskFactory> tasks() {
    return List.of(new LoadTaskFactory());
  }
}
