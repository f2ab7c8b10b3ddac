package io.tablewright.delta;

import io.tablewright.api.Context;
import io.tablewright.api.connector.Connector;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.support.parquet.write.ParquetOutput;
import java.util.List;
import java.util.Map;

/** Declares the Delta connector. */
final class DeltaConnectorFactory implements ConnectorFactory {
  static final Map<String, String> SPARK_SETTINGS =
      Map.of(
          "spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension",
          "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog",
          // Commits by Storage's rename, so that two local processes cannot both win a version.
          "spark.delta.logStore.file.impl", "io.delta.storage.LocalLogStore",
          // Delta's 50 make every small table cost 50 tasks at each step.
          "spark.databricks.delta.snapshotPartitions", "4");

  @Override
  public String name() {
    return "delta";
  }

  @Override
  public String summary() {
    return "Delta tables, at a path or in Spark's catalog, with all their versions.";
  }

  @Override
  public Map<String, String> sparkSettings(Options settings) {
    return SPARK_SETTINGS;
  }

  @Override
  public List<Option<?>> writeOptions() {
    return ParquetOutput.OPTIONS;
  }

  @Override
  public Connector create(String connection, Options settings, Context context) {
    return new DeltaConnector(connection, context);
  }
}
