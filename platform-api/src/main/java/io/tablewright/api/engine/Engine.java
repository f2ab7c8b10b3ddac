package io.tablewright.api.engine;

import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;

/** Runs work on this machine or on a cluster. Safe to use from several threads. */
public interface Engine {
  /**
   * The Spark session, which the first call starts: that takes seconds, so call it only on paths
   * that need it. The session is shared, and may be the caller's own: never stop it, and leave its
   * settings and temporary views as you found them.
   */
  SparkSession spark();

  /** The same. If it starts Spark, {@code --verbose} says "Starting Spark for" this purpose. */
  default SparkSession spark(String purpose) {
    return spark();
  }

  /**
   * The same Spark, for work that needs no SQL. On a cluster that spares a second of setting it up.
   */
  default SparkContext sparkContext(String purpose) {
    return spark(purpose).sparkContext();
  }

  /**
   * Sets up a session of a task's own, for {@link Sessions}. SQL in it is refused the paths that
   * {@link Storage#path} refuses, and reads tables as their connectors do.
   */
  default void prepare(SparkSession session) {}

  Storage storage();

  /** The Spark settings that the user or the platform chose. Asking does not start Spark. */
  default Map<String, String> settings() {
    return Map.of();
  }

  /**
   * All the settings with which {@link #spark} would start Spark, and nothing if it runs already.
   * They are for a client that spares that start, so asking logs in to Kerberos as the start would.
   */
  default Optional<Map<String, String>> settingsBeforeStart() throws IOException {
    return Optional.empty();
  }

  /** The zone for parsing times without an offset, and for the date of a run. */
  ZoneId timeZone();

  /** Whether {@link #map} sends its work to executors. */
  boolean isCluster();

  /** How many pieces of {@link Load#CPU} work run at once. */
  int cores();

  /**
   * Runs independent pieces of work, on local threads or, on a cluster, as Spark tasks. The first
   * failure cancels the rest and is thrown once they have stopped.
   *
   * @param label what the pieces are doing, for the progress bar
   * @return the results, in the order of the pieces
   */
  <R> List<R> map(String label, Load load, List<? extends Work<R>> pieces) throws IOException;

  /** What a piece of work mostly waits for, which decides how many run at once. */
  enum Load {
    CPU,
    STORAGE
  }
}
