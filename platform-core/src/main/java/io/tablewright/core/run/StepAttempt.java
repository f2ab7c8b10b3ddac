package io.tablewright.core.run;

import io.tablewright.api.Status;
import io.tablewright.api.table.AppendableTable;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.MarkingTable;
import io.tablewright.api.table.Staged;
import io.tablewright.api.task.Attempt;
import io.tablewright.core.plan.Step;
import io.tablewright.core.state.StepOutcome;
import io.tablewright.core.state.StepState;
import io.tablewright.core.state.StepStore;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Optional;

/** Keeps a step's record true to what its task may have changed, at every moment. */
final class StepAttempt implements Attempt {
  private final Step step;
  private final StepStore journal;
  private final String run;

  /** What earlier tries of this generation have left. */
  private final StepState start;

  private List<String> inputs;
  private int changes;
  private int appends;
  private volatile boolean hasGivenToken;
  private volatile boolean isCancelled;
  private boolean hasEnded;

  StepAttempt(Step step, StepStore journal, String run, StepState start) {
    this.step = step;
    this.journal = journal;
    this.run = run;
    this.start = start;
    this.inputs = start.inputs();
  }

  /** Notes the fingerprints of the inputs, unless an earlier try may have appended others. */
  synchronized void reading(List<String> fingerprints) {
    if (!start.hasAppended()) {
      inputs = fingerprints;
    }
  }

  @Override
  public Optional<String> commitToken() {
    hasGivenToken = true;
    return Optional.of("tablewright/" + run + "/" + step.id() + "/" + start.generation());
  }

  @Override
  public synchronized void changing() throws IOException {
    requireLive();
    if (!step.policy().isRepeatable()) {
      if (changes == 0) {
        journal.write(step.id(), state().hasChanged(true).build());
      }
      changes++;
    }
  }

  @Override
  public synchronized void unchanged() {
    changes = Math.max(0, changes - 1);
  }

  @Override
  public Staged append(AppendableTable table, Data data) throws IOException {
    Staged staged = Attempt.super.append(table, data);
    return table instanceof MarkingTable ? new Appends().once(staged) : staged;
  }

  /** A task that is slow to stop must not begin a change that its record does not show. */
  void forbidChanges() {
    isCancelled = true;
  }

  /** Takes {@code published} as true if the task says that its write is in place. */
  synchronized StepState end(StepOutcome ending, boolean published) throws IOException {
    hasEnded = true;
    StepState.Builder state = state().ending(ending);
    if (StepResult.counted(step, ending.status()) == Status.OK) {
      // A token keeps a write from being made twice only within one generation.
      state.hasAppended(hasAppended() || hasGivenToken);
    } else if (published && !step.policy().isRepeatable()) {
      state.hasChanged(true);
    }
    journal.write(step.id(), state.build());
    return state.build();
  }

  private void requireLive() throws InterruptedIOException {
    if (isCancelled || hasEnded) {
      throw new InterruptedIOException("Cancelled");
    }
  }

  private boolean hasAppended() {
    return start.hasAppended() || appends > 0;
  }

  private StepState.Builder state() {
    return StepState.fresh(start.generation())
        .inputs(inputs)
        .hasChanged(changes > 0)
        .hasAppended(hasAppended());
  }

  /** Records appends that carry the token. They may be tried again, but only with the same rows. */
  private final class Appends implements Attempt {
    @Override
    public Optional<String> commitToken() {
      return StepAttempt.this.commitToken();
    }

    @Override
    public void changing() throws IOException {
      synchronized (StepAttempt.this) {
        requireLive();
        journal.write(step.id(), state().hasAppended(true).build());
        appends++;
      }
    }

    @Override
    public void unchanged() {
      synchronized (StepAttempt.this) {
        appends--;
      }
    }
  }
}
