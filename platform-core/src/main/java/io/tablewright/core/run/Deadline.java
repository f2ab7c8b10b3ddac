package io.tablewright.core.run;

import io.tablewright.core.plan.PlanDiagram;
import io.tablewright.core.plan.Step;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** When work must end: at a step's time-out, at that of a group around it, or on a stop. */
final class Deadline {
  /** How soon a limit that is reached gets noticed. */
  static final long POLL_MILLIS = 50;

  private final @Nullable Deadline outer;
  private final Duration timeout;
  private final String owner;
  private boolean hasBegun;
  private long start;
  private volatile boolean isStopped;

  private Deadline(@Nullable Deadline outer, Duration timeout, String owner) {
    this.outer = outer;
    this.timeout = timeout;
    this.owner = owner;
  }

  static Deadline none() {
    return new Deadline(null, Duration.ZERO, "");
  }

  /** The limit of one try at a step within this one. */
  Deadline within(Step step) {
    String whose = step.call().isPresent() ? "it" : step.id();
    return new Deadline(this, step.policy().timeout(), whose);
  }

  void stop() {
    isStopped = true;
  }

  /** Starts the clocks. Time in the queue before a group's first task is not the group's. */
  synchronized void begin() {
    if (!hasBegun) {
      hasBegun = true;
      start = System.nanoTime();
      if (outer != null) {
        outer.begin();
      }
    }
  }

  /** Why work must end, if it must. */
  synchronized Optional<String> reached() {
    if (isStopped) {
      return Optional.of("the run was stopped");
    }
    if (hasBegun && !timeout.isZero() && hasPassed(timeout, start)) {
      return Optional.of(owner + " timed out after " + PlanDiagram.duration(timeout));
    }
    return outer == null ? Optional.empty() : outer.reached();
  }

  /** Waits without a thread, and says whether the wait was over before the limit was reached. */
  CompletableFuture<Boolean> pause(Duration length) {
    CompletableFuture<Boolean> over = new CompletableFuture<>();
    poll(over, length, System.nanoTime());
    return over;
  }

  private void poll(CompletableFuture<Boolean> over, Duration length, long since) {
    boolean isReached = reached().isPresent();
    if (isReached || hasPassed(length, since)) {
      over.complete(!isReached);
    } else {
      long millis = Math.min(POLL_MILLIS, length.toMillis() + 1);
      CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS, Runnable::run)
          .execute(() -> poll(over, length, since));
    }
  }

  static boolean hasPassed(Duration length, long since) {
    return Duration.ofNanos(System.nanoTime() - since).compareTo(length) >= 0;
  }
}
