package io.tablewright.files;

import io.tablewright.api.Plugin;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.files.avro.AvroFormat;
import io.tablewright.files.orc.OrcFormat;
import io.tablewright.support.format.FormatConnectorFactory;
import java.util.List;

/** Provides the connectors for CSV, Excel, JSON Lines, ORC and Avro. */
public final class FilesPlugin implements Plugin {
  @Override
  public int apiVersion() {
    return API_VERSION;
  }

  @Override
  public List<ConnectorFactory> connectors() {
    return List.of(
        new FilesConnectorFactory(),
        new FormatConnectorFactory(
            "json", "JSON Lines files, and folders of them.", new JsonFormat(), JsonFormat.OPTIONS),
        new FormatConnectorFactory(
            "orc", "ORC files, and folders of them.", new OrcFormat(), List.of()),
        new FormatConnectorFactory(
            "avro", "Avro files, and folders of them.", new AvroFormat(), List.of()));
  }
}
