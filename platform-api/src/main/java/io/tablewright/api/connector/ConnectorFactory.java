package io.tablewright.api.connector;

import io.tablewright.api.Context;
import io.tablewright.api.Factory;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/**
 * Declares a connector. One with no required option needs no configuration: its own name is a
 * connection, as in {@code delta:PATH}.
 */
public interface ConnectorFactory extends Factory {
  /** Offered by every task that reads tables. Connectors that share a name share its meaning. */
  default List<Option<?>> readOptions() {
    return List.of();
  }

  /** Offered by every task that writes tables. */
  default List<Option<?>> writeOptions() {
    return List.of();
  }

  /**
   * Settings that this connection needs in a Spark session that Tablewright starts. The user's
   * settings win over these, and a session that the caller supplies is used as it is.
   */
  default Map<String, String> sparkSettings(Options settings) {
    return Map.of();
  }

  /** Sets up a session of a task's own, so that SQL reads this connector's tables as it does. */
  default void prepare(SparkSession session) {}

  /**
   * Makes the connector for one connection, without connecting yet. Core closes it at the end of
   * the run if it is {@link AutoCloseable}.
   *
   * @param settings the connection's entry in the configuration
   */
  Connector create(String connection, Options settings, Context context);
}
