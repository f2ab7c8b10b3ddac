package io.tablewright.api.task;

import com.google.auto.value.AutoValue;
import java.util.Map;

/** One value for monitoring, which becomes a series of the metric {@code tablewright_NAME}. */
@AutoValue
public abstract class Gauge {
  /** The label for a table's reference. Only so many tables get metrics. */
  public static final String TABLE = "table";

  /** Lower-case words joined by underscores. */
  public abstract String name();

  /** A sentence, the same for all series of the metric. */
  public abstract String help();

  /** All series of a metric have the same keys. Core adds name, step and task. */
  public abstract Map<String, String> labels();

  public abstract double value();

  public static Gauge of(String name, String help, Map<String, String> labels, double value) {
    return new AutoValue_Gauge(name, help, labels, value);
  }
}
