package io.tablewright.core.run;

import io.tablewright.api.Status;
import io.tablewright.core.option.Spelling;
import io.tablewright.core.plan.RunValues;
import io.tablewright.core.state.RunHeader;
import io.tablewright.core.state.StepStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Map;

/** The values of one run's references: its date, its id, and the numbers of its steps. */
final class StoredRunValues implements RunValues {
  private final RunHeader run;
  private final StepStore journal;

  StoredRunValues(RunHeader run, StepStore journal) {
    this.run = run;
    this.journal = journal;
  }

  @Override
  public String get(String name) {
    if (name.equals(RunValues.DATE)) {
      return run.date().toString();
    }
    if (name.equals(RunValues.ID)) {
      return run.id();
    }
    String step = name.substring(RunValues.STEPS.length(), name.lastIndexOf('.'));
    String number = name.substring(name.lastIndexOf('.') + 1);
    Map<String, Number> summary = summaryOf(step);
    Number value = summary.get(number);
    if (value == null) {
      String others = summary.isEmpty() ? "" : ". " + Spelling.hint(number, summary.keySet());
      throw new IllegalArgumentException(step + " gave no number " + number + others);
    }
    return ((BigDecimal) value).toPlainString();
  }

  private Map<String, Number> summaryOf(String step) {
    try {
      return journal
          .read(step)
          .ending()
          .filter(end -> end.status() == Status.OK || end.status() == Status.REFUSED)
          .map(end -> end.result().summary())
          .orElseThrow(
              () -> new IllegalArgumentException(step + " has not finished yet. Run it first"));
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
