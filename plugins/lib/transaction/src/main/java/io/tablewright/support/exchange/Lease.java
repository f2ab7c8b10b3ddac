package io.tablewright.support.exchange;

import com.google.auto.value.AutoValue;

/** A run's hold on a table, as a {@link ControlStore} keeps it. */
@AutoValue
public abstract class Lease {
  /** Sixteen lower-case hexadecimal digits. It is the id of the holder's exchange too. */
  public abstract String token();

  /** Who holds it and for how long, in under 1,000 characters. It never changes. */
  public abstract String holder();

  /** Goes up for as long as the holder lives. */
  public abstract long beat();

  public static Lease of(String token, String holder, long beat) {
    return new AutoValue_Lease(token, holder, beat);
  }
}
