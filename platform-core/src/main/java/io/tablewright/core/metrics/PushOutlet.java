package io.tablewright.core.metrics;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.prometheus.metrics.exporter.pushgateway.Format;
import io.prometheus.metrics.exporter.pushgateway.PushGateway;
import io.prometheus.metrics.exporter.pushgateway.Scheme;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.core.secret.Secrets;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URL;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Pushgateway, with a group for each command and each step, so that each keeps its own past. */
final class PushOutlet implements Outlet {
  private static final Pattern URL =
      Pattern.compile("(?:(https?)://)?(?:([^:@/]+):(.*)@)?([\\w.:\\[\\]-]+(?:/[\\w./-]*?)?)/?");

  private final Matcher url;

  static final class Factory implements Outlet.Factory {
    private final Secrets secrets;

    @Inject
    Factory(Secrets secrets) {
      this.secrets = secrets;
    }

    /** A wrong address is a wrong call, so it is refused here, before any work. */
    @Override
    public Optional<String> purpose(Options options) {
      return options
          .find(MetricOptions.PUSH)
          .map(
              url -> {
                parse(url);
                return "pushed to " + url;
              });
    }

    @Override
    public Outlet open(Options options) {
      return new PushOutlet(parse(options.get(MetricOptions.PUSH)));
    }

    private Matcher parse(String text) {
      Matcher url = URL.matcher(secrets.resolve(text));
      if (!url.matches()) {
        throw TablewrightException.invalid(
            "--metrics-push", "that is no address of a gateway", "Write it as http://HOST:9091");
      }
      return url;
    }
  }

  private PushOutlet(Matcher url) {
    this.url = url;
  }

  @Override
  public void publish(List<MetricSample> round) throws IOException {
    Map<List<String>, List<MetricSample>> groups =
        round.stream().collect(groupingBy(MetricSample::source, LinkedHashMap::new, toList()));
    for (List<MetricSample> samples : groups.values()) {
      // A PUT replaces the whole group. A POST leaves the last success, which a failure lacks.
      if (samples.stream().anyMatch(sample -> sample.is(Metric.LAST_SUCCESS))) {
        group(samples).push();
      } else {
        group(samples).pushAdd();
      }
    }
  }

  private PushGateway group(List<MetricSample> samples) {
    PushGateway.Builder gateway =
        PushGateway.builder()
            .scheme("https".equals(url.group(1)) ? Scheme.HTTPS : Scheme.HTTP)
            .address(url.group(4))
            .format(Format.PROMETHEUS_TEXT)
            .registry(MetricSet.of(samples).registry().getPrometheusRegistry())
            .job("tablewright")
            .groupingKey(MetricSample.NAME, samples.get(0).label(MetricSample.NAME));
    String step = samples.get(0).label(MetricSample.STEP);
    if (!step.isEmpty()) {
      gateway.groupingKey(MetricSample.STEP, step);
    }
    if (url.group(2) != null) {
      gateway.basicAuth(url.group(2), url.group(3));
    }
    return gateway.build();
  }
}
