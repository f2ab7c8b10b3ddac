package io.tablewright.support.check;

import com.google.auto.value.AutoValue;
import io.tablewright.api.task.Rows;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How one check ended. */
@AutoValue
public abstract class CheckResult {
  /** Only {@link #FAILED} stops a write, or makes the exit status 1. */
  public enum Verdict {
    PASSED,
    FAILED,
    WARNING,
    NOT_RUN;

    /** Such as {@code not run}. */
    public String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  public abstract String check();

  public abstract Verdict verdict();

  public abstract String detail();

  /** What was measured. For a rule about single rows, how many break it. */
  public abstract Optional<BigDecimal> value();

  /** Up to ten of the rows at fault. */
  public abstract Optional<Rows> failingRows();

  public static CheckResult of(String check, boolean passed, String detail) {
    return new AutoValue_CheckResult(
        check,
        passed ? Verdict.PASSED : Verdict.FAILED,
        detail,
        Optional.empty(),
        Optional.empty());
  }

  public static CheckResult notRun(String check, String reason) {
    return new AutoValue_CheckResult(
        check, Verdict.NOT_RUN, reason, Optional.empty(), Optional.empty());
  }

  /** Null for a check that was not run. */
  public final @Nullable Boolean passed() {
    return verdict() == Verdict.NOT_RUN ? null : Boolean.valueOf(verdict() == Verdict.PASSED);
  }

  public final CheckResult measuring(BigDecimal value) {
    return new AutoValue_CheckResult(
        check(), verdict(), detail(), Optional.of(value), failingRows());
  }

  /** The same with the rows at fault, unless it has passed or there are none. */
  public final CheckResult showing(Rows rows) {
    return verdict() == Verdict.PASSED || !rows.values().iterator().hasNext()
        ? this
        : new AutoValue_CheckResult(check(), verdict(), detail(), value(), Optional.of(rows));
  }

  /** The same, with a warning in place of a failure. */
  public final CheckResult softened() {
    return verdict() == Verdict.FAILED
        ? new AutoValue_CheckResult(check(), Verdict.WARNING, detail(), value(), failingRows())
        : this;
  }

  /** The same, with a failure in place of a check that was not run. */
  public final CheckResult hardened() {
    return verdict() == Verdict.NOT_RUN
        ? of(check(), false, "it cannot be run: " + detail())
        : this;
  }

  /** Such as {@code 1 row}. */
  public static String rows(long count) {
    return count + (count == 1 ? " row" : " rows");
  }
}
