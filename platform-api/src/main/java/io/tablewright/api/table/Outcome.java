package io.tablewright.api.table;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;

/** How a commit ended. */
@AutoValue
public abstract class Outcome {
  public static final Outcome COMMITTED = new AutoValue_Outcome(Kind.COMMITTED, "");

  /** The three ways a commit can end. */
  public enum Kind {
    COMMITTED,
    /** The target changed meanwhile, and was left as the other writer left it. */
    REFUSED,
    /** Contact was lost midway. Nothing may be cleaned up, and only a look at the table tells. */
    UNKNOWN
  }

  public abstract Kind kind();

  /** What went wrong, if anything did. */
  public abstract String reason();

  public static Outcome refused(String reason) {
    return new AutoValue_Outcome(Kind.REFUSED, reason);
  }

  /** The rows are in place, but something that had to follow failed. */
  public static Outcome unfinished(String reason) {
    return new AutoValue_Outcome(Kind.COMMITTED, reason);
  }

  public final boolean isUnfinished() {
    return kind() == Kind.COMMITTED && !reason().isEmpty();
  }

  public static Outcome unknown(String reason) {
    return new AutoValue_Outcome(Kind.UNKNOWN, reason);
  }

  /** Throws the error that tells the user what became of {@code target}, unless all went well. */
  public final void orThrow(Object target) {
    if (kind() == Kind.REFUSED) {
      throw TablewrightException.refused(
          target, reason(), "Nothing was written; run the command again");
    }
    if (kind() == Kind.UNKNOWN) {
      throw TablewrightException.failed(
          target,
          "it is not known whether the write took effect: " + reason(),
          "Look at the table, and run the command again only if the rows are not there");
    }
    if (isUnfinished()) {
      throw TablewrightException.failed(
          target,
          "the rows are in place, but what follows a write failed: " + reason(),
          "Do not write them again");
    }
  }
}
