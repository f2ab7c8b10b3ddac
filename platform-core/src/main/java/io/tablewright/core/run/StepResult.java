package io.tablewright.core.run;

import com.google.auto.value.AutoValue;
import io.tablewright.api.Status;
import io.tablewright.core.plan.Step;
import io.tablewright.core.state.StepOutcome;
import java.util.Optional;

/** What became of one step in this process: its line in the result. */
@AutoValue
abstract class StepResult {
  static final StepResult PLANNED =
      new AutoValue_StepResult("planned", Status.OK, Optional.empty(), "", false);

  /** The word in the status column. */
  abstract String word();

  /** What the step adds to the status of its group. */
  abstract Status status();

  /** Nothing for a step that did not run. */
  abstract Optional<StepOutcome> ending();

  abstract String detail();

  /** Whether a system failure ended the step, or kept it from starting, and a repeat is safe. */
  abstract boolean isWorthRetrying();

  /** A task's status as its dependants see it. */
  static Status counted(Step step, Status status) {
    return status == Status.REFUSED && step.policy().allowsRefused() ? Status.OK : status;
  }

  static StepResult ended(Step step, StepOutcome ending) {
    return of(step, ending, ending.detail(), ending.status() == Status.FAILED);
  }

  /** The result of a step that an earlier process ran. */
  static StepResult earlier(Step step, StepOutcome ending) {
    return of(step, ending, ("Not run again. " + ending.detail()).strip(), false);
  }

  /** It would not stop, so a retry would run beside it. */
  static StepResult abandoned(Step step, StepOutcome ending) {
    return of(step, ending, ending.detail(), false);
  }

  static StepResult unknown(Step step, StepOutcome ending) {
    String remedy =
        " It may have written something that must not be written twice. Look at its target, then"
            + (" pass --rerun " + step.id() + " or --mark-done " + step.id() + ".");
    return new AutoValue_StepResult(
        "unknown", Status.FAILED, Optional.of(ending), ending.detail() + remedy, false);
  }

  /** It has written, and would write again on inputs that have changed. */
  static StepResult outdated(Step step, StepOutcome ending) {
    String remedy =
        " Running it again could add the same rows twice. Look at its target, then pass"
            + (" --mark-done " + step.id() + " to keep what is there, or take its write back and")
            + (" pass --rerun " + step.id() + ".");
    return new AutoValue_StepResult(
        "unknown", Status.FAILED, Optional.of(ending), ending.detail() + remedy, false);
  }

  static StepResult skipped(String reason) {
    return new AutoValue_StepResult(
        "skipped", Status.OK, Optional.empty(), sentence(reason), false);
  }

  /** Its turn came after a time-out or a stop. */
  static StepResult halted(String reason) {
    return new AutoValue_StepResult(
        "skipped", Status.FAILED, Optional.empty(), sentence(reason), true);
  }

  /** Whether the data said no, and {@code allow-refused} lets the run go on. */
  final boolean isTolerated() {
    return status() == Status.OK
        && ending().filter(end -> end.status() == Status.REFUSED).isPresent();
  }

  /** The status for people. */
  final String shown() {
    return word() + (isTolerated() ? " (tolerated)" : "");
  }

  final double seconds() {
    return ending().map(end -> end.duration().toMillis() / 1000.0).orElse(0.0);
  }

  final String describe() {
    String time = seconds() > 0 ? " after " + seconds() + " s" : "";
    return shown() + time + (detail().isEmpty() ? "" : ". " + detail());
  }

  private static StepResult of(
      Step step, StepOutcome ending, String detail, boolean isWorthRetrying) {
    Status status = ending.status();
    String word = status == Status.OK || status == Status.REFUSED ? status.label() : "failed";
    return new AutoValue_StepResult(
        word, counted(step, status), Optional.of(ending), detail, isWorthRetrying);
  }

  private static String sentence(String reason) {
    return "Not started, as " + reason + ".";
  }
}
