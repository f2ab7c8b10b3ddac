package io.tablewright.iceberg;

import io.tablewright.api.Plugin;
import io.tablewright.api.connector.ConnectorFactory;
import java.util.List;

/** Provides the Iceberg connector. */
public final class IcebergPlugin implements Plugin {
  @Override
  public int apiVersion() {
    return API_VERSION;
  }

  @Override
  public List<ConnectorFactory> connectors() {
    return List.of(new IcebergConnectorFactory());
  }
}
