package io.tablewright.core.run;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.Gauge;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Task;
import io.tablewright.core.plan.Step;
import io.tablewright.core.plan.TaskCall;
import io.tablewright.core.platform.Platform;
import io.tablewright.core.state.RunHeader;
import io.tablewright.core.state.StepOutcome;
import io.tablewright.core.state.StepState;
import io.tablewright.core.state.StepStore;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides from a step's record whether it may run, runs it, and records how it ended. */
final class StepRunner {
  private final Platform platform;
  private final StepInputs inputs;
  private final Step pipeline;
  private final RunHeader run;
  private final StepStore journal;
  private final ResumeOptions orders;
  private final StepResults tally;

  StepRunner(
      Platform platform,
      StepInputs inputs,
      Step pipeline,
      RunHeader run,
      StepStore journal,
      ResumeOptions orders,
      StepResults tally) {
    this.platform = platform;
    this.inputs = inputs;
    this.pipeline = pipeline;
    this.run = run;
    this.journal = journal;
    this.orders = orders;
    this.tally = tally;
  }

  static boolean isFinished(Step step, StepState state) {
    return state
        .ending()
        .filter(end -> StepResult.counted(step, end.status()) == Status.OK)
        .isPresent();
  }

  /** Whether the step has finished, on inputs that still hold. */
  static boolean isDone(Step step, StepState state) {
    return isFinished(step, state) && !state.isOutdated();
  }

  /** One try at a step that calls a task. Returns its status as its dependants see it. */
  Status run(Step step, Deadline limit) {
    Optional<StepResult> before = tally.line(step).filter(line -> line.ending().isPresent());
    if (before.isPresent() && !before.get().isWorthRetrying()) {
      // Its group is being retried for the sake of another step.
      return before.get().status();
    }
    StepResult line;
    try {
      line = decide(step, limit, before.isEmpty());
    } catch (IOException | RuntimeException failure) {
      // Whether or not the task has run, its record still says whether it may run again.
      String cause = "The run's state cannot be kept: " + TablewrightException.describe(failure);
      line = StepResult.ended(step, ending(Status.FAILED, cause));
    }
    platform.say(step.id() + ": " + line.describe());
    tally.put(step, line);
    return line.status();
  }

  private StepResult decide(Step step, Deadline limit, boolean isFirstTry) throws IOException {
    StepState state = journal.read(step.id());
    boolean isFinished = isFinished(step, state);
    boolean repeats = orders.repeatsFinished() || tally.isReopened(step);
    boolean isOrdered = isFirstTry && (orders.isRerun(step) || (isFinished && repeats));
    Optional<StepResult> settled = isOrdered ? Optional.empty() : settle(step, state);
    if (settled.isPresent()) {
      return settled.get();
    }
    Optional<String> reached = limit.reached();
    if (reached.isPresent()) {
      return StepResult.halted(reached.get());
    }
    StepState.Builder next =
        isFinished || state.isOutdated()
            ? StepState.fresh(state.generation() + 1)
            : StepState.fresh(state.generation())
                .inputs(state.inputs())
                .hasAppended(state.hasAppended());
    if (isOrdered) {
      journal.write(step.id(), next.build());
    }
    return execute(step, limit, next.build());
  }

  /** The line of a step that its record keeps from running. */
  private Optional<StepResult> settle(Step step, StepState state) throws IOException {
    if (isDone(step, state)) {
      return Optional.of(StepResult.earlier(step, state.ending().orElseThrow()));
    }
    if (orders.isMarkedDone(step)) {
      StepOutcome done =
          isFinished(step, state)
              ? state.ending().orElseThrow()
              : ending(Status.OK, "Marked as done.");
      journal.write(
          step.id(), state.toBuilder().inputs(List.of()).isOutdated(false).ending(done).build());
      return Optional.of(
          isFinished(step, state) ? StepResult.earlier(step, done) : StepResult.ended(step, done));
    }
    if (state.isOutdated()) {
      StepOutcome stale = ending(Status.FAILED, "It ran on input that has changed since.");
      return state.hasWritten() ? Optional.of(StepResult.outdated(step, stale)) : Optional.empty();
    }
    if (state.hasChanged()) {
      return Optional.of(
          StepResult.unknown(
              step, state.ending().orElseGet(() -> ending(Status.FAILED, "It was interrupted."))));
    }
    return state
        .ending()
        .filter(end -> orders.isRetry() && end.status() != Status.FAILED)
        .map(verdict -> StepResult.earlier(step, verdict));
  }

  private StepResult execute(Step step, Deadline limit, StepState before) throws IOException {
    platform.say(step.id() + ": started");
    tally.countAttempt(step);
    long start = System.nanoTime();
    StepAttempt attempt = new StepAttempt(step, journal, run.nonce(), before);
    Supervisor supervisor = new Supervisor(step.id(), limit, attempt::forbidChanges);
    Result result = supervisor.run(() -> platform.run(context -> call(step, attempt)));
    StepOutcome ending = ending(result, Duration.ofNanos(System.nanoTime() - start));
    StepState state = attempt.end(ending, result.published());
    if (isFinished(step, state)) {
      return StepResult.ended(step, ending);
    }
    if (supervisor.isStillRunning()) {
      return StepResult.abandoned(step, ending);
    }
    // After a refusal or a wrong call the outcome is known, though a repeat would need an order.
    return state.hasChanged() && ending.status() == Status.FAILED
        ? StepResult.unknown(step, ending)
        : StepResult.ended(step, ending);
  }

  private Result call(Step step, StepAttempt attempt) throws IOException {
    TaskCall call = step.call().orElseThrow();
    Options options =
        inputs.options(step, new StoredRunValues(run, journal).seenBy(step, pipeline));
    Task task = call.factory().create(options);
    Context context = new StepContext(platform, step, options, run.date(), attempt);
    attempt.reading(inputs.fingerprintsIfReadable(call.factory().inputs(options)));
    if (call.factory().isRepeatable(options)) {
      return task.run(context);
    }
    // A task that does not announce its changes may make one at any time, unless it says no.
    attempt.changing();
    Status status = Status.FAILED;
    try {
      Result result = task.run(context);
      status = result.status();
      return result;
    } catch (TablewrightException fault) {
      status = fault.status();
      throw fault;
    } finally {
      if (status == Status.REFUSED || status == Status.INVALID) {
        attempt.unchanged();
      }
    }
  }

  private StepOutcome ending(Status status, String message) {
    return ending(Result.builder().status(status).message(message).build(), Duration.ZERO);
  }

  /** It is stored and shown, so no secret may be left in it. */
  private StepOutcome ending(Result result, Duration duration) {
    Map<String, Long> tables = new HashMap<>();
    result.tableRows().forEach((table, rows) -> tables.put(platform.redact(table), rows));
    Result.Builder masked = Result.builder().status(result.status()).tableRows(tables);
    result.summary().forEach(masked::number);
    for (Gauge gauge : result.gauges()) {
      Map<String, String> labels = new HashMap<>(gauge.labels());
      labels.replaceAll((key, text) -> platform.redact(text));
      masked.gauge(Gauge.of(gauge.name(), gauge.help(), labels, gauge.value()));
    }
    if (result.status() == Status.REFUSED) {
      result.extras().forEach(masked::extra);
    }
    result.message().map(platform::redact).ifPresent(masked::message);
    return StepOutcome.of(masked.build(), platform.clock().instant(), duration);
  }
}
