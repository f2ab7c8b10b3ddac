package io.tablewright.support.check;

import com.google.auto.value.AutoValue;
import io.tablewright.api.task.Rows;
import java.math.BigDecimal;

/** The rows that break a rule. */
@AutoValue
public abstract class Defects {
  public abstract long count();

  /** What was found, as a check's detail. */
  public abstract String words();

  public abstract Rows sample();

  static Defects of(long count, String words, Rows sample) {
    return new AutoValue_Defects(count, words, sample);
  }

  static Defects ofRows(long count, Rows sample) {
    return of(
        count, count == 0 ? "holds for every row" : "fails for " + CheckResult.rows(count), sample);
  }

  /** The result of a check that allows none. */
  public final CheckResult forbidden(String check) {
    return CheckResult.of(check, count() == 0, words())
        .measuring(BigDecimal.valueOf(count()))
        .showing(sample());
  }
}
