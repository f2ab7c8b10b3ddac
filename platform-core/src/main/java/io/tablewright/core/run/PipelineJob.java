package io.tablewright.core.run;

import io.tablewright.api.option.Options;
import io.tablewright.api.task.Result;
import io.tablewright.core.job.Job;
import io.tablewright.core.job.JobReport;
import io.tablewright.core.platform.Platform;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The rounds of one call of the run command: one, unless it stays up. */
final class PipelineJob implements Job {
  private final Options options;
  private final Deadline limit = Deadline.none();
  private long roundStart;
  private int rounds;
  private boolean wasEverValid;

  PipelineJob(Options options) {
    this.options = options;
  }

  @Override
  public Result run(Platform platform, Consumer<JobReport> reports) {
    roundStart = System.nanoTime();
    rounds++;
    PipelineRun round =
        platform.instance(PipelineRun.Factory.class).create(options, limit, reports);
    Supplier<Result> work = () -> platform.run(context -> round.run());
    try {
      // One step's success, or a dry run's, is not the pipeline's.
      return RunCommand.isDry(options) || options.has(RunCommand.STEP)
          ? work.get()
          : JobReport.on(work, round::name, RunCommand.NAME, platform.clock(), reports);
    } finally {
      wasEverValid |= round.isValid();
    }
  }

  /** A round that takes longer than the interval is followed at once: rounds never overlap. */
  @Override
  public boolean awaitNextRound() {
    Optional<Duration> every = options.find(RunCommand.EVERY);
    if (every.isEmpty()
        || !wasEverValid
        || options.find(RunCommand.ROUNDS).filter(last -> rounds >= last).isPresent()) {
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
