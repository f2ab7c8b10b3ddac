package io.tablewright.hive;

import io.tablewright.api.Context;
import io.tablewright.api.connector.Connector;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.connector.CreatingConnector;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.support.parquet.write.ParquetOutput;
import java.util.List;
import java.util.Map;

/** Declares the connector for Spark's catalog. */
final class HiveConnectorFactory implements ConnectorFactory {
  static final Option<String> METASTORE_URI =
      Option.text(
          "metastore-uri",
          "URI",
          "The metastore, as thrift://HOST:9083. By default hive-site.xml's, else an embedded one.");

  @Override
  public String name() {
    return "hive";
  }

  @Override
  public String summary() {
    return "Tables in Spark's catalog: a Hive metastore, or Synapse's lake databases.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(METASTORE_URI, Impala.URL, Impala.TIMEOUT);
  }

  @Override
  public List<Option<?>> writeOptions() {
    return List.of(
        CreatingConnector.FORMAT,
        ParquetOutput.COMPRESSION,
        ParquetOutput.PARTITION_BY,
        ParquetOutput.TIMESTAMPS);
  }

  @Override
  public Map<String, String> sparkSettings(Options settings) {
    return settings
        .find(METASTORE_URI)
        .map(uri -> Map.of("spark.hadoop.hive.metastore.uris", uri))
        .orElse(Map.of());
  }

  @Override
  public Connector create(String connection, Options settings, Context context) {
    return new HiveConnector(connection, new Impala(settings, context), context);
  }
}
