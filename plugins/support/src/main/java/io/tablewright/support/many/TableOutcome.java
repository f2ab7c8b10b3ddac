package io.tablewright.support.many;

import com.google.auto.value.AutoValue;
import io.tablewright.api.task.Result;
import java.util.Optional;

/** What became of one table among many. */
@AutoValue
public abstract class TableOutcome {
  /** The {@link #word} of a table whose work could not be done. */
  public static final String FAILED = "failed";

  public abstract String table();

  /** The table that it was written to or compared with, if there is one. */
  public abstract Optional<String> counterpart();

  /** The row's {@code status}. */
  public abstract String word();

  public abstract Result result();

  public static TableOutcome of(
      String table, Optional<String> counterpart, String word, Result result) {
    return new AutoValue_TableOutcome(table, counterpart, word, result);
  }

  public final boolean isFailed() {
    return word().equals(FAILED);
  }
}
