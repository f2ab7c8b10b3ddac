package io.tablewright.api.replace;

import com.google.auto.value.AutoValue;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The rows that a table had before one exchange. */
@AutoValue
public abstract class Backup {
  /** The {@link #rows} of files that were damaged, and were kept as they were. */
  public static final long UNKNOWN_ROWS = -1;

  /** Counts up from 1 for each table. */
  public abstract long id();

  /** The exchange that replaced these rows. */
  public abstract String exchange();

  public abstract Instant createdAt();

  /** The backup that took the place of these rows, if the exchange was a rollback. */
  public abstract @Nullable Long restored();

  public abstract long rows();

  /** The folder or table that holds the rows. */
  public abstract String location();

  /** The partitions that it covers, as users write them, or null for the whole table. */
  public abstract @Nullable String partitions();

  /** Whether the exchange was a load. */
  public abstract boolean madeByLoad();

  /** The exchange of the last load that these rows had, if they had any. */
  public abstract @Nullable String lastLoad();

  public abstract Builder toBuilder();

  public static Builder builder() {
    return new AutoValue_Backup.Builder().madeByLoad(false);
  }

  /** Gathers what the exchange and the connector each know. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder id(long id);

    public abstract Builder exchange(String exchange);

    public abstract Builder createdAt(Instant createdAt);

    public abstract Builder restored(@Nullable Long restored);

    public abstract Builder rows(long rows);

    public abstract Builder location(String location);

    public abstract Builder partitions(@Nullable String partitions);

    public abstract Builder madeByLoad(boolean madeByLoad);

    public abstract Builder lastLoad(@Nullable String lastLoad);

    public abstract Backup build();
  }
}
