package io.tablewright.core.run;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.core.plan.PlanDiagram;
import io.tablewright.core.plan.Step;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;

/**
 * Starts each step when those it needs have ended as it asks, and tries again after system
 * failures.
 */
final class Scheduler {
  private final Context context;
  private final StepRunner runner;
  private final StepResults tally;
  private final boolean retries;
  private final OrderedPool pool;

  /** Takes {@code retries} as false where the caller has a scheduler that does them. */
  Scheduler(Context context, StepRunner runner, StepResults tally, boolean retries, int parallel) {
    this.context = context;
    this.runner = runner;
    this.tally = tally;
    this.retries = retries;
    // Earlier steps first, so that a sub-pipeline is finished before the next one is begun.
    Comparator<Runnable> order = Comparator.comparingInt(turn -> ((Turn) turn).position);
    this.pool = new OrderedPool("tablewright-turn", parallel, order);
  }

  /** Runs all steps, and returns the worst of their statuses. Call it once. */
  Status run(Step root, Deadline limit) {
    // From this thread, so that the tasks get its class loader, local properties and credentials.
    pool.start();
    try {
      return await(attempt(root, limit, 0), limit);
    } finally {
      pool.shutdown();
    }
  }

  /** Waits for work that ends when its limit is stopped. An interrupt stops it. */
  static <T> T await(CompletableFuture<T> work, Deadline limit) {
    try {
      return work.get();
    } catch (InterruptedException interrupted) {
      limit.stop();
      T result = work.join();
      Thread.currentThread().interrupt();
      return result;
    } catch (ExecutionException failed) {
      throw new CompletionException(failed.getCause());
    }
  }

  private CompletableFuture<Status> attempt(Step step, Deadline outer, int failures) {
    Deadline limit = outer.within(step);
    return (step.call().isPresent() ? queue(step, limit) : group(step, limit))
        .thenCompose(
            status -> {
              if (status != Status.FAILED || !mayRetry(step, outer, failures)) {
                return completedFuture(status);
              }
              int retry = failures + 1;
              Duration pause = step.policy().pauseBefore(retry);
              String which = "retry " + retry + " of " + step.policy().retries();
              context.say(step.id() + ": " + which + " in " + PlanDiagram.duration(pause));
              return outer
                  .pause(pause)
                  .thenCompose(
                      isDue -> isDue ? attempt(step, outer, retry) : completedFuture(status));
            });
  }

  private boolean mayRetry(Step step, Deadline outer, int failures) {
    return retries
        && failures < step.policy().retries()
        && outer.reached().isEmpty()
        && step.tasks().anyMatch(tally::isWorthRetrying);
  }

  private CompletableFuture<Status> queue(Step step, Deadline limit) {
    CompletableFuture<Status> status = new CompletableFuture<>();
    int position = tally.position(step);
    return status.completeAsync(
        () -> runner.run(step, limit), work -> pool.execute(new Turn(position, work)));
  }

  private CompletableFuture<Status> group(Step group, Deadline limit) {
    Map<String, CompletableFuture<Status>> statuses = new LinkedHashMap<>();
    Set<String> handlers = group.handlers();
    Set<String> unneeded = ConcurrentHashMap.newKeySet();
    for (Step step : group.children()) {
      List<CompletableFuture<Status>> needs =
          step.needs().stream().map(statuses::get).collect(toList());
      statuses.put(
          step.id(),
          worst(needs)
              .thenCompose(
                  status -> {
                    Optional<String> reason = reasonToSkip(step, needs, unneeded);
                    if (reason.isPresent()) {
                      // A step that is skipped passes on the status of what it needed.
                      tally.skip(step, reason.get());
                      if (status == Status.OK) {
                        unneeded.add(step.id());
                      }
                      return completedFuture(status);
                    }
                    if (handlers.contains(step.id()) && tally.hasStartedAny()) {
                      // What it did for an earlier try says nothing of this one.
                      tally.reopen(step);
                    }
                    return attempt(step, limit, 0);
                  }));
    }
    return worst(statuses.values());
  }

  /** Takes the ended needs, and the steps that were skipped though nothing had failed. */
  private static Optional<String> reasonToSkip(
      Step step, List<CompletableFuture<Status>> needs, Set<String> unneeded) {
    Optional<String> failed =
        IntStream.range(0, needs.size())
            .filter(at -> needs.get(at).join() != Status.OK)
            .mapToObj(step.needs()::get)
            .findFirst();
    switch (step.when()) {
      case ALWAYS:
        return Optional.empty();
      case FAILURE:
        return failed.isPresent() ? Optional.empty() : Optional.of("nothing failed");
      default:
        return failed
            .or(() -> step.needs().stream().filter(unneeded::contains).findFirst())
            .map(need -> "it needs " + need);
    }
  }

  private static CompletableFuture<Status> worst(Collection<CompletableFuture<Status>> statuses) {
    return CompletableFuture.allOf(statuses.toArray(new CompletableFuture<?>[0]))
        .thenApply(
            done ->
                statuses.stream()
                    .map(CompletableFuture::join)
                    .max(Comparator.comparingInt(Status::exitCode))
                    .orElse(Status.OK));
  }

  /** A task that waits for a thread. */
  private static final class Turn implements Runnable {
    private final int position;
    private final Runnable work;

    Turn(int position, Runnable work) {
      this.position = position;
      this.work = work;
    }

    @Override
    public void run() {
      work.run();
    }
  }
}
