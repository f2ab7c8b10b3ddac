package io.tablewright.core.job;

import com.google.auto.value.AutoValue;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.task.Result;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** How a command or one step of a pipeline ended, as monitoring sees it. */
@AutoValue
public abstract class JobReport {
  /** The pipeline, or the task that ran on its own. */
  public abstract String name();

  /** Empty for the command as a whole. */
  public abstract String step();

  public abstract String task();

  public abstract Instant end();

  public abstract Duration duration();

  public abstract Result result();

  public static JobReport of(
      String name, String step, String task, Instant end, Duration duration, Result result) {
    return new AutoValue_JobReport(name, step, task, end, duration, result);
  }

  /** Does a command's work, and reports on it however it ends. */
  public static Result on(
      Supplier<Result> work,
      Supplier<String> name,
      String task,
      Clock clock,
      Consumer<JobReport> reports) {
    long start = System.nanoTime();
    Result result = Result.builder().status(Status.FAILED).build();
    try {
      result = work.get();
      return result;
    } catch (TablewrightException fault) {
      result = Result.builder().status(fault.status()).build();
      throw fault;
    } finally {
      Duration duration = Duration.ofNanos(System.nanoTime() - start);
      reports.accept(of(name.get(), "", task, clock.instant(), duration, result));
    }
  }
}
