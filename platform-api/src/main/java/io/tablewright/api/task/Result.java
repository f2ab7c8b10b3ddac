package io.tablewright.api.task;

import com.google.auto.value.AutoValue;
import io.tablewright.api.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What a task found or did. Core prints it and picks the exit status. */
@AutoValue
public abstract class Result {
  public abstract Status status();

  /** Named numbers, in the order to show them. Names are lower-case words joined by underscores. */
  public abstract Map<String, Number> summary();

  public abstract Rows rows();

  /** Further tables, such as samples. They follow the rows on a terminal and in JSON, by name. */
  public abstract Map<String, Rows> extras();

  /** What the table format shows in place of {@link #rows}. JSON and CSV never use it. */
  public abstract Optional<Supplier<Rows>> overview();

  /** A document, such as a generated file, that the table format prints in place of all else. */
  public abstract Optional<String> text();

  /** How many rows each table has now, by its reference. Only metrics use it. */
  public abstract Map<String, Long> tableRows();

  /** Further values, which only metrics use. */
  public abstract List<Gauge> gauges();

  /** Why the status is not {@link Status#OK}, and what to do about it. */
  public abstract Optional<String> message();

  /** Whether the task's write is in place. A pipeline then does not retry it, even if it failed. */
  public abstract boolean published();

  public static Builder builder() {
    return new AutoValue_Result.Builder()
        .status(Status.OK)
        .rows(Rows.NONE)
        .tableRows(Map.of())
        .published(false);
  }

  /** Starts as a success with no numbers and no rows. */
  @AutoValue.Builder
  public abstract static class Builder {
    private final Map<String, Number> numbers = new LinkedHashMap<>();
    private final Map<String, Rows> tables = new LinkedHashMap<>();
    private final List<Gauge> series = new ArrayList<>();

    public abstract Builder status(Status status);

    public abstract Builder rows(Rows rows);

    public abstract Builder overview(Supplier<Rows> overview);

    public abstract Builder text(String text);

    public abstract Builder tableRows(Map<String, Long> tableRows);

    public abstract Builder message(String message);

    public abstract Builder published(boolean published);

    public Builder number(String name, Number value) {
      numbers.put(name, value);
      return this;
    }

    /**
     * Adds {@code lines_skipped}, and a number such as {@code lines_skipped_title} for each reason.
     */
    public Builder linesSkipped(Map<String, Long> byReason) {
      number("lines_skipped", byReason.values().stream().mapToLong(Long::longValue).sum());
      byReason.forEach((reason, lines) -> number("lines_skipped_" + reason, lines));
      return this;
    }

    public Builder extra(String name, Rows rows) {
      tables.put(name, rows);
      return this;
    }

    public Builder gauge(Gauge gauge) {
      series.add(gauge);
      return this;
    }

    public Result build() {
      return summary(Collections.unmodifiableMap(new LinkedHashMap<>(numbers)))
          .extras(Collections.unmodifiableMap(new LinkedHashMap<>(tables)))
          .gauges(List.copyOf(series))
          .autoBuild();
    }

    abstract Builder summary(Map<String, Number> summary);

    abstract Builder extras(Map<String, Rows> extras);

    abstract Builder gauges(List<Gauge> gauges);

    abstract Result autoBuild();
  }
}
