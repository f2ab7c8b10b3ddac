package io.tablewright.hive;

import io.tablewright.api.engine.Engine;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkHadoopUtil$;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.hive.HiveExternalCatalog;

/** Spark's own client of a metastore server, opened without Spark. It is enough to find tables. */
final class MetastoreClient {
  /** A process that runs for weeks opens one for each metastore, as it would one Spark. */
  private static final Map<Map<String, String>, ExternalCatalog> OPEN = new ConcurrentHashMap<>();

  private MetastoreClient() {}

  /**
   * Nothing if Spark runs already, if the metastore is an embedded one, or if only a session can
   * tell where a short name leads.
   */
  static Optional<SparkCatalog> open(Engine engine) throws IOException {
    Optional<Map<String, String>> settings = engine.settingsBeforeStart();
    if (settings.isEmpty()) {
      return Optional.empty();
    }
    SparkConf spark = new SparkConf();
    settings.get().forEach(spark::set);
    Configuration hadoop = SparkHadoopUtil$.MODULE$.newConfiguration(spark);
    hadoop.addResource("hive-site.xml");
    settings
        .get()
        .forEach(
            (key, value) -> {
              if (key.startsWith("hive.")) {
                hadoop.set(key, value);
              }
            });
    if (hadoop.get("hive.metastore.uris", "").isBlank()
        || !spark.get("spark.sql.catalogImplementation").equals("hive")
        || spark.contains("spark.sql.defaultCatalog")
        || spark.contains("spark.sql.catalog.spark_catalog.defaultDatabase")) {
      return Optional.empty();
    }
    if (hadoop.get("hive.security.authorization.manager") == null) {
      // To set up its default authorizer, which allows everything, Hive would drop the connection
      // and sleep for a second.
      hadoop.setBoolean("hive.internal.ss.authz.settings.applied.marker", true);
    }
    return Optional.of(
        new SparkCatalog(
            OPEN.computeIfAbsent(
                new HashMap<>(settings.get()), any -> new HiveExternalCatalog(spark, hadoop)),
            () -> hadoop));
  }
}
