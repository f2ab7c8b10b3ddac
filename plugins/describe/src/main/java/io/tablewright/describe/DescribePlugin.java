package io.tablewright.describe;

import io.tablewright.api.Plugin;
import io.tablewright.api.task.TaskFactory;
import java.util.List;

/** Provides the describe and head tasks. */
public final class DescribePlugin implements Plugin {
  @Override
  public int apiVersion() {
    return API_VERSION;
  }

  @Override
  public List<TaskFactory> tasks() {
    return List.of(new DescribeTaskFactory(), new HeadTaskFactory());
  }
}
