package io.tablewright.core.run;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Threads;
import io.tablewright.api.task.Result;
import io.tablewright.core.platform.Platform;
import io.tablewright.core.thread.Cancellation;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Runs one task on a thread of its own, and cancels it when its limit is reached. */
final class Supervisor {
  /** How long a cancelled task has to clean up. Kubernetes allows a stop 30 s in all. */
  private static final Duration GRACE = Duration.ofSeconds(20);

  private static final AtomicLong TASKS = new AtomicLong();

  private final String step;
  private final Deadline limit;
  private final Runnable onCancel;
  private boolean isStillRunning;

  Supervisor(String step, Deadline limit, Runnable onCancel) {
    this.step = step;
    this.limit = limit;
    this.onCancel = onCancel;
  }

  /** The task's result, or one that says how it failed. */
  Result run(Supplier<Result> task) {
    Cancellation cancellation = new Cancellation("tablewright-" + TASKS.incrementAndGet());
    FutureTask<Result> work = new FutureTask<>(() -> cancellation.run(task));
    limit.begin();
    Thread thread = Threads.start("tablewright-step-" + step, work);
    Optional<String> reason = Optional.empty();
    while (reason.isEmpty()) {
      Optional<Result> result = poll(work);
      if (result.isPresent()) {
        return result.get();
      }
      reason = limit.reached();
    }
    onCancel.run();
    cancellation.cancel();
    thread.interrupt();
    for (long since = System.nanoTime(); !Deadline.hasPassed(GRACE, since); cancellation.cancel()) {
      Optional<Result> result = poll(work);
      if (result.isPresent()) {
        // Work that got to its end counts. How any other work failed is only the cancel's echo.
        return result.get().status() == Status.OK || result.get().published()
            ? result.get()
            : failure(Status.FAILED, "Cancelled, as " + reason.get() + ".");
      }
    }
    isStillRunning = true;
    return failure(Status.FAILED, "Cancelled, as " + reason.get() + ", but it has not stopped.");
  }

  boolean isStillRunning() {
    return isStillRunning;
  }

  private Optional<Result> poll(FutureTask<Result> work) {
    try {
      return Optional.of(work.get(Deadline.POLL_MILLIS, TimeUnit.MILLISECONDS));
    } catch (TimeoutException running) {
      return Optional.empty();
    } catch (InterruptedException interrupted) {
      limit.stop();
      return Optional.empty();
    } catch (ExecutionException failed) {
      return Optional.of(failure(Platform.statusOf(failed), TablewrightException.describe(failed)));
    }
  }

  private static Result failure(Status status, String message) {
    return Result.builder().status(status).message(message).build();
  }
}
