package io.tablewright.core.run;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Status;
import io.tablewright.core.option.Spelling;
import io.tablewright.core.plan.RunValues;
import io.tablewright.core.plan.Step;
import io.tablewright.core.state.RunHeader;
import io.tablewright.core.state.StepOutcome;
import io.tablewright.core.state.StepStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The values of one run's references: its date, its id, and how its steps have ended. */
final class StoredRunValues implements RunValues {
  private final RunHeader run;
  private final StepStore journal;

  /** The tasks that the referring step waits for, and that a good run finishes. */
  private final Supplier<List<Step>> awaited;

  private final boolean mayFollowFailure;

  StoredRunValues(RunHeader run, StepStore journal) {
    this(run, journal, List::of, false);
  }

  private StoredRunValues(
      RunHeader run, StepStore journal, Supplier<List<Step>> awaited, boolean mayFollowFailure) {
    this.run = run;
    this.journal = journal;
    this.awaited = awaited;
    this.mayFollowFailure = mayFollowFailure;
  }

  /** The values for one task of a pipeline. */
  StoredRunValues seenBy(Step task, Step pipeline) {
    boolean isHandler =
        pipeline
            .groupsAround(task.id())
            .flatMap(group -> group.handlers().stream())
            .anyMatch(id -> (task.id() + ".").startsWith(id + "."));
    return new StoredRunValues(
        run,
        journal,
        () -> {
          Set<String> optional = pipeline.optionalTasks();
          return pipeline.before(task.id()).stream()
              .filter(step -> !optional.contains(step.id()) || ending(step.id()).isPresent())
              .collect(toList());
        },
        isHandler);
  }

  @Override
  public String get(String name) {
    if (name.equals(RunValues.DATE)) {
      return run.date().toString();
    }
    if (name.equals(RunValues.ID)) {
      return run.id();
    }
    if (!name.startsWith(RunValues.STEPS)) {
      return outcome(name);
    }
    String step = name.substring(RunValues.STEPS.length(), name.lastIndexOf('.'));
    String number = name.substring(name.lastIndexOf('.') + 1);
    if (mayFollowFailure && ending(step).filter(StoredRunValues::hasNumbers).isEmpty()) {
      return "unknown";
    }
    Map<String, Number> summary = summaryOf(step);
    Number value = summary.get(number);
    if (value == null) {
      String others = summary.isEmpty() ? "" : ". " + Spelling.hint(number, summary.keySet());
      throw new IllegalArgumentException(step + " gave no number " + number + others);
    }
    return ((BigDecimal) value).toPlainString();
  }

  private String outcome(String name) {
    Map<String, String> failures = new LinkedHashMap<>();
    boolean onlyRefusals = true;
    List<Step> steps = awaited.get();
    for (Step step : steps) {
      Optional<StepOutcome> end =
          ending(step.id()).filter(own -> StepResult.counted(step, own.status()) != Status.OK);
      if (end.isPresent()) {
        failures.put(step.id(), end.get().detail());
        onlyRefusals &= end.get().status() == Status.REFUSED;
      }
    }
    // Under a scheduler, a step that was killed has left no ending.
    Optional<Step> killed = steps.stream().filter(step -> ending(step.id()).isEmpty()).findFirst();
    if (failures.isEmpty() && killed.isPresent()) {
      failures.put(killed.get().id(), "It did not get to its end.");
      onlyRefusals = false;
    }
    if (name.equals(RunValues.STATUS)) {
      return failures.isEmpty() ? "ok" : onlyRefusals ? "refused" : "failed";
    }
    return name.equals(RunValues.FAILED_STEPS)
        ? String.join(", ", failures.keySet())
        : failures.entrySet().stream()
            .map(step -> step.getKey() + ": " + step.getValue())
            .collect(joining("\n"));
  }

  private static boolean hasNumbers(StepOutcome end) {
    return end.status() == Status.OK || end.status() == Status.REFUSED;
  }

  private Map<String, Number> summaryOf(String step) {
    return ending(step)
        .filter(StoredRunValues::hasNumbers)
        .map(end -> end.result().summary())
        .orElseThrow(
            () -> new IllegalArgumentException(step + " has not finished yet. Run it first"));
  }

  private Optional<StepOutcome> ending(String step) {
    try {
      return journal.read(step).ending();
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
