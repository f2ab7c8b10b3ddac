package io.tablewright.core.engine;

import static java.util.Map.entry;

import io.tablewright.api.TablewrightException;
import io.tablewright.core.config.Config;
import io.tablewright.core.secret.Secrets;
import io.tablewright.core.storage.LocalFiles;
import io.tablewright.core.storage.LocalFilesContext;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** The settings of the embedded Spark: defaults, then plugins', then the user's. */
public final class SparkSettings {
  public static final String MASTER = "spark.master";
  static final String TIME_ZONE = "spark.sql.session.timeZone";
  static final String HADOOP_PREFIX = "spark.hadoop.";
  static final String CATALOG = "spark.sql.catalogImplementation";
  static final String REDACTED_KEYS = "spark.redaction.regex";

  private static final String EXTENSIONS = "spark.sql.extensions";
  private static final String METASTORE_DATABASE = "javax.jdo.option.ConnectionURL";

  private final Config config;
  private final List<Map<String, String>> fromConnectors;
  private final Secrets secrets;
  private final Path workingFolder;

  public SparkSettings(
      Config config,
      List<Map<String, String>> fromConnectors,
      Secrets secrets,
      Path workingFolder) {
    this.config = config;
    this.fromConnectors = fromConnectors;
    this.secrets = secrets;
    this.workingFolder = workingFolder;
  }

  /** Where the embedded metastore, its warehouse and the logs live. */
  public static Path stateFolder(Path workingFolder) {
    return workingFolder.resolve(".tablewright");
  }

  Path workingFolder() {
    return workingFolder;
  }

  ZoneId timeZone() {
    return config.timeZone();
  }

  String master() {
    return config.spark().getOrDefault(MASTER, "local[*]");
  }

  /** What storage needs, without starting Spark. */
  Configuration hadoop() {
    return hadoop(chosen());
  }

  static Configuration hadoop(Map<String, String> settings) {
    Configuration hadoop = new Configuration();
    settings.forEach(
        (key, value) -> {
          if (key.startsWith(HADOOP_PREFIX)) {
            hadoop.set(key.substring(HADOOP_PREFIX.length()), value);
          }
        });
    return hadoop;
  }

  Map<String, String> spark() {
    Map<String, String> settings = new HashMap<>();
    settings.put(MASTER, master());
    settings.put("spark.app.name", "tablewright");
    settings.put(CATALOG, "hive");
    settings.put("spark.sql.datetime.java8API.enabled", "true");
    settings.put("spark.ui.showConsoleProgress", "false");
    settings.put(REDACTED_KEYS, redactedKeys(chosen(), secrets));
    settings.putAll(embedded());
    settings.putAll(embeddedMetastore());
    settings.putAll(chosen());
    settings.put(TIME_ZONE, timeZone().getId());
    return settings;
  }

  private static Map<String, String> embedded() {
    String partitions = String.valueOf(4 * Runtime.getRuntime().availableProcessors());
    return Map.ofEntries(
        entry("spark.ui.enabled", "false"),
        // Spark keeps these records even without a UI, and a process may run for weeks.
        entry("spark.ui.retainedJobs", "20"),
        entry("spark.ui.retainedStages", "20"),
        entry("spark.ui.retainedTasks", "1000"),
        entry("spark.sql.ui.retainedExecutions", "10"),
        entry("spark.driver.host", "127.0.0.1"),
        entry("spark.driver.bindAddress", "127.0.0.1"),
        entry("spark.sql.shuffle.partitions", partitions),
        entry("spark.sql.adaptive.coalescePartitions.initialPartitionNum", "64"),
        entry("spark.hadoop.fs.file.impl", LocalFiles.class.getName()),
        entry("spark.hadoop.fs.AbstractFileSystem.file.impl", LocalFilesContext.class.getName()));
  }

  /** Keeps Derby's files out of the working folder itself, unless a metastore is configured. */
  private Map<String, String> embeddedMetastore() {
    Configuration site = hadoop();
    site.addResource("hive-site.xml");
    String uris = "hive.metastore.uris";
    if (!site.get(uris, chosen().getOrDefault(uris, "")).isBlank()
        || site.get(METASTORE_DATABASE) != null) {
      return Map.of();
    }
    Path state = stateFolder(workingFolder);
    System.setProperty("derby.stream.error.field", "java.lang.System.err");
    return Map.of(
        HADOOP_PREFIX + METASTORE_DATABASE,
        "jdbc:derby:;databaseName=" + state.resolve("metastore") + ";create=true",
        "spark.sql.warehouse.dir",
        state.resolve("warehouse").toString());
  }

  /** What connectors and the user ask for. Extensions add up; any other setting has one value. */
  Map<String, String> chosen() {
    Map<String, String> chosen = new HashMap<>();
    Set<String> extensions = new LinkedHashSet<>();
    for (Map<String, String> settings : fromConnectors) {
      settings.forEach(
          (key, value) -> {
            String rival = chosen.put(key, value);
            if (key.equals(EXTENSIONS)) {
              extensions.add(value);
            } else if (rival != null && !rival.equals(value)) {
              throw TablewrightException.invalid(
                  key,
                  "two connections need different values, and Spark has room for one",
                  "Keep them in separate configuration files");
            }
          });
    }
    chosen.putAll(config.spark());
    Optional.ofNullable(config.spark().get(EXTENSIONS)).ifPresent(extensions::add);
    chosen.computeIfPresent(EXTENSIONS, (key, last) -> String.join(",", extensions));
    return chosen;
  }

  /** Spark's own pattern, and every key that holds a secret, so that SET and plans mask them. */
  static String redactedKeys(Map<String, String> settings, Secrets secrets) {
    StringJoiner keys = new StringJoiner("|", "(?i)secret|password|token|access[.]?key|", "");
    keys.add("account[.]key");
    settings.forEach(
        (key, value) -> {
          if (secrets.holdsSecret(value)) {
            keys.add(Pattern.quote(key.replace(HADOOP_PREFIX, "")));
          }
        });
    return keys.toString();
  }
}
