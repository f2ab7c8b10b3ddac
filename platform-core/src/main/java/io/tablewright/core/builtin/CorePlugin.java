package io.tablewright.core.builtin;

import io.tablewright.api.Plugin;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.task.TaskFactory;
import java.util.List;

/** Provides what needs core's own state, or the caller's session. */
public final class CorePlugin implements Plugin {
  @Override
  public int apiVersion() {
    return API_VERSION;
  }

  @Override
  public List<ConnectorFactory> connectors() {
    return List.of(new ViewConnectorFactory());
  }

  @Override
  public List<TaskFactory> tasks() {
    return List.of(new RunsTaskFactory());
  }
}
