package io.tablewright.core.metrics;

import com.google.auto.value.AutoValue;
import io.tablewright.api.Status;
import io.tablewright.api.task.Gauge;
import io.tablewright.api.task.Result;
import io.tablewright.core.job.JobReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of one series. */
@AutoValue
abstract class MetricSample {
  static final String NAME = "name";
  static final String STEP = "step";

  private static final Pattern LINE =
      Pattern.compile("(\\w+)\\{(.*)} (-?\\d+(\\.\\d+)?(E-?\\d+)?)", Pattern.DOTALL);
  private static final Pattern LABEL = Pattern.compile("(\\w+)=\"((?:[^\"\\\\]++|\\\\.)*+)\"");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

  /** The full name of the metric. */
  abstract String metric();

  abstract String help();

  abstract Map<String, String> labels();

  abstract double value();

  /**
   * The samples of a report under a name, with at most {@code maxTables} tables: the first by name.
   */
  static List<MetricSample> of(
      JobReport report, String name, int maxTables, UnaryOperator<String> redact) {
    Map<String, String> labels = Map.of(NAME, name, STEP, report.step(), "task", report.task());
    Result result = report.result();
    double end = report.end().toEpochMilli() / 1000.0;
    List<MetricSample> samples = new ArrayList<>();
    if (result.status() == Status.OK) {
      samples.add(one(Metric.LAST_SUCCESS, labels, end));
    }
    samples.add(one(Metric.LAST_COMPLETION, labels, end));
    samples.add(one(Metric.DURATION, labels, report.duration().toMillis() / 1e3));
    samples.add(one(Metric.EXIT_STATUS, labels, result.status().exitCode()));
    result
        .summary()
        .forEach((key, number) -> samples.add(one(Metric.NUMBER, labels, "number", key, number)));
    SortedMap<String, List<MetricSample>> tables = new TreeMap<>();
    for (Gauge gauge : gauges(result)) {
      Map<String, String> all = new HashMap<>(labels);
      gauge.labels().forEach((key, text) -> all.putIfAbsent(key, redact.apply(text)));
      String table = all.get(Gauge.TABLE);
      (table == null ? samples : tables.computeIfAbsent(table, key -> new ArrayList<>()))
          .add(
              new AutoValue_MetricSample(
                  Metric.PREFIX + gauge.name(), gauge.help(), all, gauge.value()));
    }
    tables.values().stream().limit(maxTables).forEach(samples::addAll);
    if (!tables.isEmpty()) {
      samples.add(one(Metric.TABLES_OMITTED, labels, Math.max(0, tables.size() - maxTables)));
    }
    return samples;
  }

  private static List<Gauge> gauges(Result result) {
    List<Gauge> gauges = new ArrayList<>(result.gauges());
    result
        .tableRows()
        .forEach(
            (table, rows) ->
                gauges.add(
                    Gauge.of(
                        "table_rows",
                        "How many rows a table had.",
                        Map.of(Gauge.TABLE, table),
                        rows)));
    return gauges;
  }

  private static MetricSample one(Metric metric, Map<String, String> labels, double value) {
    return new AutoValue_MetricSample(metric.fullName(), metric.help(), labels, value);
  }

  private static MetricSample one(
      Metric metric, Map<String, String> labels, String label, String text, Number value) {
    Map<String, String> more = new HashMap<>(labels);
    more.put(label, text);
    return one(metric, more, value.doubleValue());
  }

  /**
   * The sample on a line of the text format, if it is one that Tablewright wrote. Neither
   * Micrometer nor Prometheus's Java client can read that format.
   */
  static Optional<MetricSample> parse(String line, Map<String, String> helps) {
    Matcher parts = LINE.matcher(line);
    if (!parts.matches() || !parts.group(1).startsWith(Metric.PREFIX)) {
      return Optional.empty();
    }
    Map<String, String> labels = new HashMap<>();
    LABEL
        .matcher(parts.group(2))
        .results()
        .forEach(label -> labels.put(label.group(1), unescaped(label.group(2))));
    return Optional.of(
        new AutoValue_MetricSample(
            parts.group(1),
            helps.getOrDefault(parts.group(1), ""),
            labels,
            Double.parseDouble(parts.group(3))));
  }

  private static String unescaped(String text) {
    return ESCAPE.matcher(text).replaceAll(escape -> escape.group(1).equals("n") ? "\n" : "$1");
  }

  final boolean is(Metric metric) {
    return metric().equals(metric.fullName());
  }

  final String label(String key) {
    return labels().getOrDefault(key, "");
  }

  /** The command or step that the sample is about. */
  final List<String> source() {
    return List.of(label(NAME), label(STEP));
  }
}
