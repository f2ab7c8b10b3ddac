package io.tablewright.core.cli;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.core.Documents;
import io.tablewright.core.Platform;
import io.tablewright.core.config.Config;
import io.tablewright.core.config.ConfigFile;
import io.tablewright.core.config.Secrets;
import io.tablewright.core.engine.PlatformSession;
import io.tablewright.core.engine.SparkSettings;
import io.tablewright.core.job.Verb;
import io.tablewright.core.metrics.Metrics;
import io.tablewright.core.output.Format;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.table.OverlapCheck;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options that every command takes. */
final class GlobalOptions {
  static final Option<Format> FORMAT =
      Option.choice("format", Format.class, "How to print the result.").withDefault("table");
  static final Option<String> CONFIG =
      Option.text("config", "FILE", "The configuration, in place of ./tablewright.yaml.").path();
  static final Option<List<Map.Entry<String, String>>> CONF =
      Option.pairs("conf", "A Spark setting.");
  static final Option<String> MASTER =
      Option.text("master", "URL", "The Spark master. By default, all cores of this machine.");
  static final Option<Boolean> VERBOSE =
      Option.flag("verbose", "Show why Spark starts, its log, and stack traces on standard error.");
  static final Option<String> OUTPUT =
      Option.text(
              "output",
              "URI",
              "Also write the result to this file: as its ending .json or .csv says, or else as --format does, or as JSON.")
          .path()
          .written();
  static final Option<String> METRICS_FILE =
      Option.text("metrics-file", "FILE", "Keep Prometheus metrics in this file.").path().written();
  static final Option<String> METRICS_PUSH =
      Option.text("metrics-push", "URL", "Send metrics to this Pushgateway.");
  static final Option<InetSocketAddress> METRICS_LISTEN =
      Option.of(
          "metrics-listen",
          "[HOST:]PORT",
          "Serve metrics while the command runs, on 127.0.0.1 unless a host is given.",
          GlobalOptions::parseAddress);
  static final Option<String> METRICS_NAME =
      Option.of(
          "metrics-name",
          "NAME",
          "The metrics' name label, in place of the task's or pipeline's.",
          GlobalOptions::parseName);
  static final Option<Integer> METRICS_TABLES =
      Option.integer("metrics-tables", 0, "How many tables at most get a metric of their rows.")
          .withDefault("100");

  static final List<Option<?>> ALL =
      List.of(
          FORMAT,
          OUTPUT,
          CONFIG,
          CONF,
          MASTER,
          Config.TIME_ZONE,
          Config.STATE,
          METRICS_FILE,
          METRICS_PUSH,
          METRICS_LISTEN,
          METRICS_NAME,
          METRICS_TABLES,
          VERBOSE);

  /** Those that a generated DAG hands to each of its tasks. */
  static final List<Option<?>> FOR_SCHEDULED_STEPS =
      List.of(
          CONFIG,
          CONF,
          MASTER,
          Config.TIME_ZONE,
          Config.STATE,
          METRICS_FILE,
          METRICS_PUSH,
          METRICS_NAME,
          METRICS_TABLES);

  private GlobalOptions() {}

  /** The format asked for, even in a call that is otherwise wrong: its error is due in it. */
  static Format formatIn(List<String> args) {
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
  static Config config(Options options, Plugins plugins, Secrets secrets, Path workingFolder) {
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
  static Optional<Path> localConfig(Options options, Path workingFolder) {
    return options.has(CONFIG)
        ? options.find(CONFIG).filter(file -> !Documents.isUri(file)).map(workingFolder::resolve)
        : Optional.of(workingFolder.resolve(ConfigFile.DEFAULT_NAME)).filter(Files::exists);
  }

  /** With the platform's own credentials, as there are no others yet. */
  private static InputStream open(String uri) throws IOException {
    org.apache.hadoop.fs.Path file = new org.apache.hadoop.fs.Path(uri);
    return file.getFileSystem(PlatformSession.hadoop()).open(file);
  }

  /** Refuses a result or metrics that would be written over what the command reads. */
  static void checkOutputs(Verb verb, Options parsed, Options global, Platform platform)
      throws IOException {
    OverlapCheck overlaps = platform.overlaps();
    for (Option<String> output : List.of(OUTPUT, METRICS_FILE)) {
      if (global.has(output)) {
        overlaps.addOutput(output, global.get(output));
      }
    }
    overlaps.checkNames(verb.options(), parsed);
    Optional<String> config =
        localConfig(global, platform.setup().workingFolder()).map(Path::toString);
    overlaps.checkNames(
        List.of(CONFIG), config.map(file -> global.with(CONFIG, file)).orElse(global));
  }

  static Optional<OutputFile> output(Options options, Platform platform) throws IOException {
    Optional<Format> format = options.has(FORMAT) ? options.find(FORMAT) : Optional.empty();
    return options.has(OUTPUT)
        ? Optional.of(new OutputFile(options.get(OUTPUT), format, platform))
        : Optional.empty();
  }

  /** The ways out for metrics, if any is asked for. */
  static Optional<Metrics> metrics(Options options, Platform platform) {
    if (!options.has(METRICS_FILE) && !options.has(METRICS_PUSH) && !options.has(METRICS_LISTEN)) {
      return Optional.empty();
    }
    Metrics metrics =
        new Metrics(platform, options.find(METRICS_NAME), options.get(METRICS_TABLES));
    options.find(METRICS_FILE).ifPresent(metrics::writeTo);
    options.find(METRICS_PUSH).ifPresent(metrics::pushTo);
    options.find(METRICS_LISTEN).ifPresent(metrics::listenOn);
    return Optional.of(metrics);
  }

  private static InetSocketAddress parseAddress(String text) {
    int colon = text.lastIndexOf(':');
    String port = text.substring(colon + 1);
    if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535) {
      throw new IllegalArgumentException("expected a port, or HOST:PORT");
    }
    return InetSocketAddress.createUnresolved(
        colon > 0 ? text.substring(0, colon) : "127.0.0.1", Integer.parseInt(port));
  }

  private static String parseName(String text) {
    if (!text.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]*")) {
      throw new IllegalArgumentException("expected letters, digits, '.', '-' or '_'");
    }
    return text;
  }
}
