package io.tablewright.jdbc.plugin;

import io.tablewright.api.Plugin;
import io.tablewright.api.connector.ConnectorFactory;
import java.util.List;

/** Provides the jdbc connector. */
public final class JdbcPlugin implements Plugin {
  @Override
  public int apiVersion() {
    return API_VERSION;
  }

  @Override
  public List<ConnectorFactory> connectors() {
    return List.of(new JdbcConnectorFactory());
  }
}
