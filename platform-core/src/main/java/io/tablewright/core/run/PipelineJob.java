package io.tablewright.core.run;

import io.tablewright.api.option.Options;
import io.tablewright.api.task.Result;
import io.tablewright.core.Platform;
import io.tablewright.core.job.Job;
import io.tablewright.core.job.Report;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The rounds of one call of the run command: one, unless it stays up. */
final class PipelineJob implements Job {
  private final Options options;
  private final Limit limit = Limit.none();
  private long roundStart;
  private int rounds;
  private boolean wasEverValid;

  PipelineJob(Options options) {
    this.options = options;
  }

  @Override
  public Result run(Platform platform, Consumer<Report> reports) {
    roundStart = System.nanoTime();
    rounds++;
    Round round = platform.instance(Round.Factory.class).create(options, limit, reports);
    Supplier<Result> work = () -> platform.run(context -> round.run());
    try {
      // One step's success, or a rehearsal's, is not the pipeline's.
      return RunVerb.isDry(options) || options.has(RunVerb.STEP)
          ? work.get()
          : Report.on(work, round::name, RunVerb.NAME, platform.clock(), reports);
    } finally {
      wasEverValid |= round.isValid();
    }
  }

  /** A round that takes longer than the interval is followed at once: rounds never overlap. */
  @Override
  public boolean awaitNextRound() {
    Optional<Duration> every = options.find(RunVerb.EVERY);
    if (every.isEmpty()
        || !wasEverValid
        || options.find(RunVerb.ROUNDS).filter(last -> rounds >= last).isPresent()) {
      return false;
    }
    return Scheduler.await(
        limit.pause(every.get().minusNanos(System.nanoTime() - roundStart)), limit);
  }

  @Override
  public Optional<Runnable> stopper() {
    return Optional.of(limit::stop);
  }
}
