package io.tablewright.api.replace;

import com.google.auto.value.AutoValue;
import java.time.Duration;

/** How a table is to be replaced. */
@AutoValue
public abstract class Terms {
  /** What a claim is taken for. */
  public enum Purpose {
    /** A plain write, which keeps no backup. */
    WRITE,
    LOAD,
    REFRESH,
    ROLLBACK
  }

  public abstract Purpose purpose();

  /** How long this run may give no sign of life before another takes over. */
  public abstract Duration lease();

  /** How long running queries get to finish before the files that they read are moved. */
  public abstract Duration grace();

  /** Whether live partitions that the new rows lack may be dropped. */
  public abstract boolean dropsPartitions();

  public static Builder builder(Purpose purpose) {
    return new AutoValue_Terms.Builder()
        .purpose(purpose)
        .lease(Duration.ofSeconds(30))
        .grace(Duration.ZERO)
        .dropsPartitions(false);
  }

  /** Starts with a lease of 30 seconds and no grace. */
  @AutoValue.Builder
  public abstract static class Builder {
    abstract Builder purpose(Purpose purpose);

    public abstract Builder lease(Duration lease);

    public abstract Builder grace(Duration grace);

    public abstract Builder dropsPartitions(boolean dropsPartitions);

    public abstract Terms build();
  }
}
