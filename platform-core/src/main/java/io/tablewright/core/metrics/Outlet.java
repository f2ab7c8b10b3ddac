package io.tablewright.core.metrics;

import io.tablewright.api.option.Options;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** One way out for metrics. */
interface Outlet extends AutoCloseable {
  void publish(List<MetricSample> round) throws IOException;

  @Override
  default void close() {}

  /** Opens one kind of outlet. */
  interface Factory {
    /**
     * What the outlet does with metrics, such as "written to x.prom", if the options ask for it.
     */
    Optional<String> purpose(Options options);

    Outlet open(Options options) throws IOException;
  }
}
