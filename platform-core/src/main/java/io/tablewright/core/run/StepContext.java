package io.tablewright.core.run;

import io.tablewright.api.Context;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Tables;
import io.tablewright.api.task.Attempt;
import java.time.Clock;
import java.time.LocalDate;

/** The platform as one step sees it: messages carry the step's id. */
final class StepContext implements Context {
  private final Context platform;
  private final String step;
  private final LocalDate date;
  private final Attempt attempt;

  StepContext(Context platform, String step, LocalDate date, Attempt attempt) {
    this.platform = platform;
    this.step = step;
    this.date = date;
    this.attempt = attempt;
  }

  @Override
  public Engine engine() {
    return platform.engine();
  }

  @Override
  public Tables tables() {
    return platform.tables();
  }

  @Override
  public Clock clock() {
    return platform.clock();
  }

  @Override
  public LocalDate date() {
    return date;
  }

  @Override
  public void say(String message) {
    platform.say(step + ": " + message);
  }

  @Override
  public Progress progress(String label, long total) {
    return platform.progress(step + ": " + label, total);
  }

  @Override
  public String redact(String text) {
    return platform.redact(text);
  }

  @Override
  public Attempt attempt() {
    return attempt;
  }
}
