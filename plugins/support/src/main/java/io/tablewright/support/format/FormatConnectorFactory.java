package io.tablewright.support.format;

import io.tablewright.api.Context;
import io.tablewright.api.connector.Connector;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import java.util.List;

/** Declares the connector of a {@link FileFormat}. */
public final class FormatConnectorFactory implements ConnectorFactory {
  private final String name;
  private final String summary;
  private final FileFormat format;
  private final List<Option<?>> readOptions;

  public FormatConnectorFactory(
      String name, String summary, FileFormat format, List<Option<?>> readOptions) {
    this.name = name;
    this.summary = summary;
    this.format = format;
    this.readOptions = List.copyOf(readOptions);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String summary() {
    return summary;
  }

  @Override
  public List<Option<?>> readOptions() {
    return readOptions;
  }

  @Override
  public Connector create(String connection, Options settings, Context context) {
    return new FormatConnector(connection, format, context);
  }
}
