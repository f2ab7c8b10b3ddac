package io.tablewright.core.state;

import com.google.auto.value.AutoValue;
import java.util.List;
import java.util.Optional;

/** What is known of one step of a run. */
@AutoValue
public abstract class StepState {
  public static final StepState NEW = fresh(0).build();

  /** How often the step was run again after it had finished. Each time has its own commit token. */
  public abstract int generation();

  /** Whether a change may have been made that must not be made twice. */
  public abstract boolean hasChanged();

  /** Whether rows may have been appended, which another generation would append again. */
  public abstract boolean hasAppended();

  /** A fingerprint of the files of each input, or the empty text where there were none to see. */
  public abstract List<String> inputs();

  /** Whether the step's inputs, or those of a step before it, have changed since it ran. */
  public abstract boolean isOutdated();

  /** Nothing while the step runs, and after a kill. */
  public abstract Optional<StepOutcome> ending();

  public abstract Builder toBuilder();

  /** Starts as a generation that has done nothing. */
  public static Builder fresh(int generation) {
    return new AutoValue_StepState.Builder()
        .generation(generation)
        .hasChanged(false)
        .hasAppended(false)
        .inputs(List.of())
        .isOutdated(false);
  }

  /** Whether running the step anew could make a write a second time. */
  public final boolean hasWritten() {
    return hasChanged() || hasAppended();
  }

  /** Changes one state into the next. */
  @AutoValue.Builder
  public abstract static class Builder {
    abstract Builder generation(int generation);

    public abstract Builder hasChanged(boolean hasChanged);

    public abstract Builder hasAppended(boolean hasAppended);

    public abstract Builder inputs(List<String> inputs);

    public abstract Builder isOutdated(boolean isOutdated);

    public abstract Builder ending(StepOutcome ending);

    public abstract StepState build();
  }
}
