package io.tablewright.count.alert;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** A table's state on one day. */
@AutoValue
public abstract class DailyCount implements Serializable {
  private static final long serialVersionUID = 1;

  public abstract LocalDate date();

  /** Null if the count failed. */
  public abstract @Nullable Long rows();

  abstract @Nullable Long version();

  abstract @Nullable String tableId();

  abstract @Nullable String failure();

  /** When the table was last written, and when it was counted. Null where that is not known. */
  abstract @Nullable Instant writtenAt();

  abstract @Nullable Instant countedAt();

  public final DailyCount timed(@Nullable Instant writtenAt, @Nullable Instant countedAt) {
    return new AutoValue_DailyCount(
        date(), rows(), version(), tableId(), failure(), writtenAt, countedAt);
  }

  public static DailyCount of(
      LocalDate date,
      @Nullable Long rows,
      @Nullable Long version,
      @Nullable String tableId,
      @Nullable String failure) {
    return new AutoValue_DailyCount(date, rows, version, tableId, failure, null, null);
  }
}
