package io.tablewright.core.run;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.AppendableTable;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.core.Platform;
import io.tablewright.core.plan.Facts;
import io.tablewright.core.plan.Step;
import io.tablewright.core.state.Journal;
import io.tablewright.core.state.RunHeader;
import io.tablewright.core.state.StepState;
import io.tablewright.core.table.Place;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Before a run goes on, finds the steps whose input files have changed, and those after them. */
final class ChangedInputs {
  private static final String UNSEEN = "";

  private final Platform platform;
  private final Step pipeline;
  private final Journal journal;
  private final Facts facts;

  ChangedInputs(Platform platform, Step pipeline, RunHeader run, Journal journal) {
    this.platform = platform;
    this.pipeline = pipeline;
    this.journal = journal;
    this.facts = new RunFacts(run, journal);
  }

  /** What the record of a step that is about to run keeps of its inputs. */
  static List<String> fingerprints(List<String> inputs, Platform platform) {
    try {
      return look(inputs, platform);
    } catch (IOException | RuntimeException unreadable) {
      // The task says best what is wrong. Should it succeed, its inputs will pass for changed.
      return Collections.nCopies(inputs.size(), UNSEEN);
    }
  }

  private static List<String> look(List<String> inputs, Platform platform) throws IOException {
    return platform
        .engine()
        .storage()
        .each(inputs, input -> platform.tableFiles().fingerprint(input).orElse(UNSEEN));
  }

  /**
   * Marks as outdated the tasks of {@code chosen} whose inputs differ, and all that follow them.
   */
  void outdate(Step chosen, Orders orders) throws IOException {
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
        platform.say(news + ", but its write must not be made twice. It stays finished.");
      } else {
        platform.say(news + ".");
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
    List<String> now = look(inputs, platform);
    for (int i = 0; i < Math.min(now.size(), state.inputs().size()); i++) {
      if (!now.get(i).equals(UNSEEN) && !now.get(i).equals(state.inputs().get(i))) {
        Optional<Step> writer = writer(inputs.get(i), step);
        if (writer.isEmpty()) {
          return Optional.of(inputs.get(i));
        }
        platform.say(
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
    Path read = platform.tableFiles().path(input).orElseThrow();
    boolean isWritable =
        platform.engine().storage().status(read).filter(FileStatus::isDirectory).isPresent()
            && platform
                .tables()
                .find(input, Options.NONE)
                .filter(AppendableTable.class::isInstance)
                .isPresent();
    if (!isWritable) {
      return Optional.empty();
    }
    for (Step step : pipeline.tasks().collect(toList())) {
      if (mayHaveWritten(step, read)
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
      Optional<Path> written = locate(output);
      if (written.isPresent() && Place.of(read).overlaps(Place.of(written.get()))) {
        return true;
      }
    }
    // What SQL or a plugin's task has written, its options do not say.
    StepState state = journal.read(step.id());
    return (outputs.isEmpty() || factory(step).inputs(options.get()).isEmpty())
        && (state.hasChanged() || (step.policy().isRepeatable() && state.ending().isPresent()));
  }

  private Optional<Path> locate(String table) throws IOException {
    Optional<Path> path = platform.tableFiles().path(table);
    if (path.isPresent()) {
      return path;
    }
    Optional<String> location =
        platform.tables().find(table, Options.NONE).map(found -> found.name().location());
    return location.isPresent() ? platform.tableFiles().path(location.get()) : Optional.empty();
  }

  /** Nothing for a step that lacks another's number, and so cannot have run. */
  private Optional<Options> options(Step step) {
    return options(step, facts, platform);
  }

  static Optional<Options> options(Step step, Facts facts, Platform platform) {
    try {
      return Optional.of(step.call().orElseThrow().options(facts, platform.setup().secrets()));
    } catch (TablewrightException unresolved) {
      return Optional.empty();
    }
  }

  private static TaskFactory factory(Step step) {
    return step.call().orElseThrow().factory();
  }
}
