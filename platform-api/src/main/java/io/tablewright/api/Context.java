package io.tablewright.api;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Option;
import io.tablewright.api.table.Tables;
import io.tablewright.api.task.Attempt;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/** What core lends to tasks and connectors for the length of a run. Safe for several threads. */
public interface Context {
  Engine engine();

  Tables tables();

  /** The present, in the engine's time zone. */
  Clock clock();

  /** The day that the work is for: today, or within a pipeline the date of its run. */
  default LocalDate date() {
    return LocalDate.now(clock());
  }

  /** Tells the user something along the way, on standard error. */
  void say(String message);

  /** Shows a progress bar, on a terminal, until it is closed. */
  Progress progress(String label, long total);

  /** {@code text} with every secret masked. Pass failures through it before they go into rows. */
  String redact(String text);

  /** By the name of each installed task, all that it takes: its own options and the connectors'. */
  default Map<String, List<Option<?>>> taskOptions() {
    return Map.of();
  }

  /** Where a task announces the changes that a retry or a resumed run must not make again. */
  default Attempt attempt() {
    return Attempt.ONLY;
  }

  /** How far a stretch of work has come. Safe for several threads. */
  interface Progress extends AutoCloseable {
    void advance(long steps);

    @Override
    void close();
  }
}
