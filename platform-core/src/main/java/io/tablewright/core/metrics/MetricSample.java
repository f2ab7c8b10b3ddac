package io.tablewright.core.metrics;

import com.google.auto.value.AutoValue;
import io.tablewright.api.Status;
import io.tablewright.api.task.Result;
import io.tablewright.core.job.JobReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The value of one series. */
@AutoValue
abstract class MetricSample {
  static final String NAME = "name";
  static final String STEP = "step";

  private static final Pattern LINE =
      Pattern.compile("(\\w+)\\{(.*)} (-?\\d+(\\.\\d+)?(E-?\\d+)?)", Pattern.DOTALL);
  private static final Pattern LABEL = Pattern.compile("(\\w+)=\"((?:[^\"\\\\]++|\\\\.)*+)\"");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

  abstract Metric metric();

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
      samples.add(new AutoValue_MetricSample(Metric.LAST_SUCCESS, labels, end));
    }
    samples.add(new AutoValue_MetricSample(Metric.LAST_COMPLETION, labels, end));
    samples.add(
        new AutoValue_MetricSample(Metric.DURATION, labels, report.duration().toMillis() / 1e3));
    samples.add(new AutoValue_MetricSample(Metric.EXIT_STATUS, labels, result.status().exitCode()));
    result
        .summary()
        .forEach((key, number) -> samples.add(one(Metric.NUMBER, labels, "number", key, number)));
    Map<String, Long> tables = new TreeMap<>();
    result.tableRows().forEach((table, rows) -> tables.put(redact.apply(table), rows));
    tables.entrySet().stream()
        .limit(maxTables)
        .map(table -> one(Metric.TABLE_ROWS, labels, "table", table.getKey(), table.getValue()))
        .forEach(samples::add);
    if (!tables.isEmpty()) {
      int omitted = Math.max(0, tables.size() - maxTables);
      samples.add(new AutoValue_MetricSample(Metric.TABLES_OMITTED, labels, omitted));
    }
    return samples;
  }

  private static MetricSample one(
      Metric metric, Map<String, String> labels, String label, String text, Number value) {
    Map<String, String> more = new HashMap<>(labels);
    more.put(label, text);
    return new AutoValue_MetricSample(metric, more, value.doubleValue());
  }

  /**
   * The sample on a line of the text format, if it is one that Tablewright wrote. Neither
   * Micrometer nor Prometheus's Java client can read that format.
   */
  static Optional<MetricSample> parse(String line) {
    Matcher parts = LINE.matcher(line);
    if (!parts.matches()) {
      return Optional.empty();
    }
    Map<String, String> labels = new HashMap<>();
    LABEL
        .matcher(parts.group(2))
        .results()
        .forEach(label -> labels.put(label.group(1), unescaped(label.group(2))));
    return Stream.of(Metric.values())
        .filter(metric -> metric.fullName().equals(parts.group(1)))
        .findFirst()
        .map(
            metric ->
                new AutoValue_MetricSample(metric, labels, Double.parseDouble(parts.group(3))));
  }

  private static String unescaped(String text) {
    return ESCAPE.matcher(text).replaceAll(escape -> escape.group(1).equals("n") ? "\n" : "$1");
  }

  final String label(String key) {
    return labels().getOrDefault(key, "");
  }

  /** The command or step that the sample is about. */
  final List<String> source() {
    return List.of(label(NAME), label(STEP));
  }
}
