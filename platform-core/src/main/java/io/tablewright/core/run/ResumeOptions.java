package io.tablewright.core.run;

import static java.util.stream.Collectors.toSet;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.core.plan.Plan;
import io.tablewright.core.plan.Step;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** What the caller wants done with steps that an earlier process has begun or finished. */
final class ResumeOptions {
  private final Set<String> rerun;
  private final Set<String> markedDone;
  private final boolean isRetry;
  private final boolean repeatsFinished;

  ResumeOptions(Options options, Plan plan, boolean isResume) {
    this.rerun = tasksOf(options.get(RunCommand.RERUN), plan);
    this.markedDone = tasksOf(options.get(RunCommand.MARK_DONE), plan);
    this.isRetry = options.find(RunCommand.ATTEMPT).orElse(1) > 1;
    this.repeatsFinished = options.has(RunCommand.STEP) && !isResume && !isRetry;
    if (!Collections.disjoint(rerun, markedDone)) {
      throw TablewrightException.invalid(
          RunCommand.NAME, "--rerun and --mark-done name the same step", "Choose one");
    }
  }

  boolean isRerun(Step step) {
    return rerun.contains(step.id());
  }

  boolean isMarkedDone(Step step) {
    return markedDone.contains(step.id());
  }

  /** Whether this is a scheduler's retry, which is for system failures only. */
  boolean isRetry() {
    return isRetry;
  }

  /** Whether one step was asked for outright. */
  boolean repeatsFinished() {
    return repeatsFinished;
  }

  private static Set<String> tasksOf(List<String> ids, Plan plan) {
    return ids.stream().flatMap(id -> plan.step(id).tasks()).map(Step::id).collect(toSet());
  }
}
