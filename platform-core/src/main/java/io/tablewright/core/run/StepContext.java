package io.tablewright.core.run;

import io.tablewright.api.option.Options;
import io.tablewright.api.task.Attempt;
import io.tablewright.core.plan.Step;
import io.tablewright.core.platform.Platform;
import io.tablewright.core.platform.TaskContext;
import java.io.IOException;
import java.time.LocalDate;

/** The platform as one step sees it: messages carry the step's id. */
final class StepContext extends TaskContext {
  private final String step;
  private final LocalDate date;
  private final Attempt attempt;

  StepContext(Platform platform, Step step, Options options, LocalDate date, Attempt attempt)
      throws IOException {
    super(platform, step.call().orElseThrow().factory(), options);
    this.step = step.id();
    this.date = date;
    this.attempt = attempt;
  }

  @Override
  public LocalDate date() {
    return date;
  }

  @Override
  public void say(String message) {
    super.say(step + ": " + message);
  }

  @Override
  public Progress progress(String label, long total) {
    return super.progress(step + ": " + label, total);
  }

  @Override
  public Attempt attempt() {
    return attempt;
  }
}
