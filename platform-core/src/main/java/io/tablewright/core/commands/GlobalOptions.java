package io.tablewright.core.commands;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.core.config.Config;
import io.tablewright.core.config.ConfigFile;
import io.tablewright.core.engine.PlatformSession;
import io.tablewright.core.engine.SparkSettings;
import io.tablewright.core.metrics.MetricOptions;
import io.tablewright.core.output.Format;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.secret.Secrets;
import io.tablewright.core.storage.Documents;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options that every command takes. */
public final class GlobalOptions {
  public static final Option<Format> FORMAT =
      Option.choice("format", Format.class, "How to print the result.").withDefault("table");
  public static final Option<String> CONFIG =
      Option.text("config", "FILE", "The configuration, in place of ./tablewright.yaml.").path();
  static final Option<List<Map.Entry<String, String>>> CONF =
      Option.pairs("conf", "A Spark setting.");
  static final Option<String> MASTER =
      Option.text("master", "URL", "The Spark master. By default, all cores of this machine.");
  public static final Option<Boolean> VERBOSE =
      Option.flag("verbose", "Show why Spark starts, its log, and stack traces on standard error.");
  public static final Option<String> OUTPUT =
      Option.text(
              "output",
              "URI",
              "Also write the result to this file: as its ending .json or .csv says, or else as --format does, or as JSON.")
          .path()
          .written();
  static final List<Option<?>> ALL =
      List.of(
          FORMAT,
          OUTPUT,
          CONFIG,
          CONF,
          MASTER,
          Config.TIME_ZONE,
          Config.STATE,
          MetricOptions.FILE,
          MetricOptions.PUSH,
          MetricOptions.LISTEN,
          MetricOptions.NAME,
          MetricOptions.TABLES,
          VERBOSE);

  /** Those that a generated DAG hands to each of its tasks. */
  static final List<Option<?>> FOR_SCHEDULED_STEPS =
      List.of(
          CONFIG,
          CONF,
          MASTER,
          Config.TIME_ZONE,
          Config.STATE,
          MetricOptions.FILE,
          MetricOptions.PUSH,
          MetricOptions.NAME,
          MetricOptions.TABLES);

  private GlobalOptions() {}

  /** The format asked for, even in a call that is otherwise wrong: its error is due in it. */
  public static Format formatIn(List<String> args) {
    for (Format format : Format.values()) {
      for (int i = 0; i < args.size(); i++) {
        String arg = args.get(i);
        String pair =
            arg.equals("--format") && i + 1 < args.size() ? arg + "=" + args.get(i + 1) : arg;
        if (pair.equalsIgnoreCase("--format=" + format)) {
          return format;
        }
      }
    }
    return Format.TABLE;
  }

  /** The configuration file, with what the command line overrides. */
  public static Config config(
      Options options, Plugins plugins, Secrets secrets, Path workingFolder) {
    Config config =
        localConfig(options, workingFolder)
            .map(file -> new ConfigFile(file, plugins, secrets))
            .or(
                () ->
                    options
                        .find(CONFIG)
                        .map(uri -> new ConfigFile(uri, () -> open(uri), plugins, secrets)))
            .map(ConfigFile::read)
            .orElse(Config.EMPTY);
    Map<String, String> spark = new HashMap<>();
    options
        .get(CONF)
        .forEach(setting -> spark.put(setting.getKey(), secrets.resolve(setting.getValue())));
    options.find(MASTER).ifPresent(master -> spark.put(SparkSettings.MASTER, master));
    return config
        .withSpark(spark)
        .withTimeZone(options.find(Config.TIME_ZONE).orElse(config.timeZone()));
  }

  /** The configuration file, if there is one and it is not on shared storage. */
  public static Optional<Path> localConfig(Options options, Path workingFolder) {
    return options.has(CONFIG)
        ? options.find(CONFIG).filter(file -> !Documents.isUri(file)).map(workingFolder::resolve)
        : Optional.of(workingFolder.resolve(ConfigFile.DEFAULT_NAME)).filter(Files::exists);
  }

  /** With the platform's own credentials, as there are no others yet. */
  private static InputStream open(String uri) throws IOException {
    org.apache.hadoop.fs.Path file = new org.apache.hadoop.fs.Path(uri);
    return file.getFileSystem(PlatformSession.hadoop()).open(file);
  }
}
