package io.tablewright.core.metrics;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.auto.value.AutoValue;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The latest samples of each command and step. It does not grow with the number of rounds. */
@AutoValue
abstract class MetricSet {
  static final MetricSet EMPTY = of(List.of());

  private static final Pattern HELP = Pattern.compile("(?m)^# HELP (\\w+) (.*)$");

  abstract List<MetricSample> samples();

  static MetricSet of(List<MetricSample> samples) {
    return new AutoValue_MetricSet(samples);
  }

  static MetricSet parse(String text) {
    Map<String, String> helps = new HashMap<>();
    HELP.matcher(text).results().forEach(help -> helps.put(help.group(1), help.group(2)));
    return of(
        text.lines().flatMap(line -> MetricSample.parse(line, helps).stream()).collect(toList()));
  }

  /** This set after a round. What failed keeps the time of its last success. */
  final MetricSet with(List<MetricSample> round) {
    Set<List<String>> reported = round.stream().map(MetricSample::source).collect(toSet());
    Set<List<String>> succeeded =
        round.stream()
            .filter(sample -> sample.is(Metric.LAST_SUCCESS))
            .map(MetricSample::source)
            .collect(toSet());
    Predicate<MetricSample> isOutdated =
        old ->
            // A pipeline that succeeded has reported on all the steps that it still has.
            succeeded.contains(List.of(old.label(MetricSample.NAME), ""))
                || succeeded.contains(old.source())
                || (reported.contains(old.source()) && !old.is(Metric.LAST_SUCCESS));
    return of(
        Stream.concat(samples().stream().filter(isOutdated.negate()), round.stream())
            .collect(toList()));
  }

  final PrometheusMeterRegistry registry() {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    for (MetricSample sample : samples()) {
      Gauge.Builder<?> gauge =
          Gauge.builder(sample.metric(), sample::value).description(sample.help());
      sample.labels().forEach(gauge::tag);
      gauge.register(registry);
    }
    return registry;
  }

  /** The samples in Prometheus's text format 0.0.4. */
  final String text() {
    return registry().scrape();
  }
}
