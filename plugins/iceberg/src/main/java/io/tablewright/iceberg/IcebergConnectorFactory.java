package io.tablewright.iceberg;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.Connector;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.support.parquet.write.ParquetOutput;
import java.net.URI;
import java.util.List;

/** Declares the Iceberg connector. With a URI, a connection is a REST catalog. */
final class IcebergConnectorFactory implements ConnectorFactory {
  static final Option<String> URI =
      Option.text("uri", "URL", "A REST catalog, whose tables this connection has.");

  /** They have the names of Iceberg's own properties. */
  static final List<Option<String>> OF_CATALOG =
      List.of(
          URI,
          Option.text("warehouse", "NAME", "The warehouse, where the catalog has several."),
          Option.text("token", "TOKEN", "A bearer token for the catalog.").secret(),
          Option.text("credential", "ID:SECRET", "A client's credentials, by which to get tokens.")
              .secret(),
          Option.text(
              "oauth2-server-uri", "URL", "Where to get those tokens, if not from the catalog."),
          Option.text("scope", "SCOPE", "The scope of those tokens."));

  @Override
  public String name() {
    return "iceberg";
  }

  @Override
  public String summary() {
    return "Iceberg tables, at a path, in the Hive metastore or in a REST catalog.";
  }

  @Override
  public List<Option<?>> options() {
    return List.copyOf(OF_CATALOG);
  }

  @Override
  public List<Option<?>> writeOptions() {
    return List.of(ParquetOutput.COMPRESSION, ParquetOutput.PARTITION_BY);
  }

  @Override
  public Connector create(String connection, Options settings, Context context) {
    if (settings.has(URI)) {
      return new RestConnector(connection, settings, context);
    }
    if (!connection.equals(name()) || OF_CATALOG.stream().anyMatch(settings::has)) {
      throw TablewrightException.invalid(
          connection,
          "it has no uri",
          "Give it that of a REST catalog. Tables at paths need no connection");
    }
    return new IcebergConnector(connection, context);
  }
}
