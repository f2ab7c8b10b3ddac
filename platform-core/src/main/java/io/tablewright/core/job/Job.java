package io.tablewright.core.job;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.task.Result;
import io.tablewright.core.platform.Platform;
import java.util.Optional;
import java.util.function.Consumer;

/** A command with its options, ready to run. */
@FunctionalInterface
public interface Job {
  /**
   * Runs one round.
   *
   * @param reports hears how the work and each of its steps ended, also if this throws
   * @throws TablewrightException if the round ends without a result
   */
  Result run(Platform platform, Consumer<JobReport> reports);

  /** Waits until another round is due, and says whether there is one. */
  default boolean awaitNextRound() {
    return false;
  }

  /** What asks the job, from another thread, to wind up, if it is one that can. */
  default Optional<Runnable> stopper() {
    return Optional.empty();
  }
}
