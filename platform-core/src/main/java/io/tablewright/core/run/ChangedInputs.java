package io.tablewright.core.run;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.core.plan.RunValues;
import io.tablewright.core.plan.Step;
import io.tablewright.core.state.RunHeader;
import io.tablewright.core.state.StepState;
import io.tablewright.core.state.StepStore;
import io.tablewright.core.table.StorageLocation;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Before a run goes on, finds the steps whose input files have changed, and those after them. */
final class ChangedInputs {
  private final Context context;
  private final StepInputs stepInputs;
  private final Step pipeline;
  private final StepStore journal;
  private final RunValues facts;

  ChangedInputs(
      Context context, StepInputs stepInputs, Step pipeline, RunHeader run, StepStore journal) {
    this.context = context;
    this.stepInputs = stepInputs;
    this.pipeline = pipeline;
    this.journal = journal;
    this.facts = new StoredRunValues(run, journal);
  }

  /**
   * Marks as outdated the tasks of {@code chosen} whose inputs differ, and all that follow them.
   */
  void outdate(Step chosen, ResumeOptions orders) throws IOException {
    for (Step step : chosen.tasks().collect(toList())) {
      StepState state = journal.read(step.id());
      if (!hasResult(step, state) || state.isOutdated()) {
        continue;
      }
      Optional<String> changed = changedInput(step, state);
      if (changed.isEmpty()) {
        continue;
      }
      String news = step.id() + ": " + changed.get() + " has changed since this step ran";
      boolean isFinished = StepRunner.isFinished(step, state);
      if (isFinished && orders.isMarkedDone(step)) {
        journal.write(step.id(), state.toBuilder().inputs(List.of()).build());
      } else if (isFinished && state.hasWritten() && !orders.isRerun(step)) {
        context.say(news + ", but its write must not be made twice. It stays finished.");
      } else {
        context.say(news + ".");
        // The step itself comes last, so that a kill in between leaves the change to be found
        // again.
        for (Step later : pipeline.after(step.id())) {
          outdate(later);
        }
        outdate(step);
      }
    }
  }

  private void outdate(Step step) throws IOException {
    StepState state = journal.read(step.id());
    if (hasResult(step, state) && !state.isOutdated()) {
      journal.write(step.id(), state.toBuilder().isOutdated(true).build());
    }
  }

  /** An append that did not finish counts too, as its token would keep other rows out. */
  private static boolean hasResult(Step step, StepState state) {
    return StepRunner.isFinished(step, state) || state.hasAppended();
  }

  /** An input that has changed, and not by this run. One that is gone gives nothing to run on. */
  private Optional<String> changedInput(Step step, StepState state) throws IOException {
    if (state.inputs().isEmpty()) {
      return Optional.empty();
    }
    List<String> inputs = options(step).map(factory(step)::inputs).orElse(List.of());
    List<String> now = stepInputs.fingerprints(inputs);
    for (int i = 0; i < Math.min(now.size(), state.inputs().size()); i++) {
      if (!now.get(i).equals(StepInputs.UNSEEN) && !now.get(i).equals(state.inputs().get(i))) {
        Optional<Step> writer = writer(inputs.get(i), step);
        if (writer.isEmpty()) {
          return Optional.of(inputs.get(i));
        }
        context.say(
            step.id()
                + ": "
                + inputs.get(i)
                + " has changed, which "
                + writer.get().id()
                + " may have done, so that is no reason to run again.");
      }
    }
    return Optional.empty();
  }

  /**
   * A step that may have written an input after {@code reader} read it. Running the reader again
   * would then, for one, replace a copy of the old rows with the new.
   */
  private Optional<Step> writer(String input, Step reader) throws IOException {
    Optional<Path> read = stepInputs.writableFolder(input);
    if (read.isEmpty()) {
      return Optional.empty();
    }
    for (Step step : pipeline.tasks().collect(toList())) {
      if (mayHaveWritten(step, read.get())
          && pipeline.after(step.id()).stream()
              .noneMatch(later -> later.id().equals(reader.id()))) {
        return Optional.of(step);
      }
    }
    return Optional.empty();
  }

  private boolean mayHaveWritten(Step step, Path read) throws IOException {
    Optional<Options> options = options(step);
    if (options.isEmpty()) {
      return false;
    }
    List<String> outputs = factory(step).outputs(options.get());
    for (String output : outputs) {
      Optional<Path> written = stepInputs.locate(output);
      if (written.isPresent()
          && StorageLocation.of(read).overlaps(StorageLocation.of(written.get()))) {
        return true;
      }
    }
    // What SQL or a plugin's task has written, its options do not say.
    StepState state = journal.read(step.id());
    return (outputs.isEmpty() || factory(step).inputs(options.get()).isEmpty())
        && (state.hasChanged() || (step.policy().isRepeatable() && state.ending().isPresent()));
  }

  private Optional<Options> options(Step step) {
    return stepInputs.knownOptions(step, facts);
  }

  private static TaskFactory factory(Step step) {
    return step.call().orElseThrow().factory();
  }
}
