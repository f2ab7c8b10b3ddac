package io.tablewright.core.metrics;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.core.job.JobReport;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sends reports out in each way that was asked for. A failure here is told, and fails nothing. */
public final class Metrics implements AutoCloseable {
  private final Context context;
  private final Optional<String> name;
  private final int maxTables;
  private final Map<String, Outlet> outlets = new LinkedHashMap<>();

  /** Opens the outlets that a command's options ask for. */
  public static final class Factory {
    private final Set<Outlet.Factory> outlets;
    private final Context context;

    @Inject
    Factory(Set<Outlet.Factory> outlets, Context context) {
      this.outlets = outlets;
      this.context = context;
    }

    public Metrics open(Options options) {
      Metrics metrics =
          new Metrics(context, options.find(MetricOptions.NAME), options.get(MetricOptions.TABLES));
      outlets.forEach(
          outlet ->
              outlet
                  .purpose(options)
                  .ifPresent(how -> metrics.open(how, () -> outlet.open(options))));
      return metrics;
    }
  }

  private Metrics(Context context, Optional<String> name, int maxTables) {
    this.context = context;
    this.name = name;
    this.maxTables = maxTables;
  }

  public void publish(List<JobReport> reports) {
    List<MetricSample> round = new ArrayList<>();
    for (JobReport report : reports) {
      round.addAll(MetricSample.of(report, name.orElse(report.name()), maxTables, context::redact));
    }
    if (round.isEmpty()) {
      return;
    }
    outlets.forEach(
        (how, outlet) -> {
          try {
            outlet.publish(round);
          } catch (IOException | RuntimeException | LinkageError failure) {
            tell(how, failure);
          }
        });
  }

  @Override
  public void close() {
    outlets.values().forEach(Outlet::close);
  }

  private void open(String how, Storage.Request<Outlet> outlet) {
    try {
      outlets.put(how, outlet.call());
    } catch (IOException | RuntimeException failure) {
      tell(how, failure);
    }
  }

  private void tell(String how, Throwable failure) {
    context.say("Metrics were not " + how + ": " + TablewrightException.describe(failure));
  }
}
