package io.tablewright.core.metrics;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import java.net.InetSocketAddress;

/** The options that say where metrics go. */
public final class MetricOptions {
  public static final Option<String> FILE =
      Option.text("metrics-file", "FILE", "Keep Prometheus metrics in this file.").path().written();
  public static final Option<String> PUSH =
      Option.text("metrics-push", "URL", "Send metrics to this Pushgateway.");
  public static final Option<InetSocketAddress> LISTEN =
      Option.of(
          "metrics-listen",
          "[HOST:]PORT",
          "Serve metrics while the command runs, on 127.0.0.1 unless a host is given.",
          MetricOptions::parseAddress);
  public static final Option<String> NAME =
      Option.of(
          "metrics-name",
          "NAME",
          "The metrics' name label, in place of the task's or pipeline's.",
          MetricOptions::parseName);
  public static final Option<Integer> TABLES =
      Option.integer("metrics-tables", 0, "How many tables at most get metrics of their own.")
          .withDefault("100");

  private MetricOptions() {}

  public static boolean areAskedFor(Options options) {
    return options.has(FILE) || options.has(PUSH) || options.has(LISTEN);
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
