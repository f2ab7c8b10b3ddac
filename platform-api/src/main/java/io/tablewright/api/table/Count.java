package io.tablewright.api.table;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** The number of rows in one version of a table, or why it is not known. */
@AutoValue
public abstract class Count implements Serializable {
  private static final long serialVersionUID = 1;

  /** Where a number came from. All but an estimate are exact. */
  public enum Method {
    LOG,
    FOOTER,
    QUERY,
    ESTIMATE
  }

  /** Whether there is a number. */
  public enum State {
    OK,
    /** The version is past rebuilding, through ordinary clean-up. */
    UNAVAILABLE,
    FAILED
  }

  public abstract State state();

  public abstract @Nullable Long rows();

  public abstract @Nullable Method method();

  /** Null for a table without history. */
  public abstract @Nullable Long version();

  public abstract @Nullable Instant committedAt();

  public abstract @Nullable String operation();

  /** Tells a table from an earlier one of the same name. */
  public abstract @Nullable String tableId();

  public abstract @Nullable String detail();

  /** For a file: how many lines were passed over as no rows, by reason. */
  public abstract @Nullable Map<String, Long> linesSkipped();

  /** How many data files hold the rows. Null for a table whose files are not seen. */
  public abstract @Nullable Long files();

  /** The size of those files. */
  public abstract @Nullable Long bytes();

  /** For a table without commits: when its newest file was written. */
  public abstract @Nullable Instant modifiedAt();

  public abstract Builder toBuilder();

  public static Count of(long rows, Method method) {
    return new AutoValue_Count.Builder().state(State.OK).rows(rows).method(method).build();
  }

  public static Count unavailable(String reason) {
    return new AutoValue_Count.Builder().state(State.UNAVAILABLE).detail(reason).build();
  }

  public static Count failed(String reason) {
    return new AutoValue_Count.Builder().state(State.FAILED).detail(reason).build();
  }

  /** When the table was last written, as far as is known. */
  public final Optional<Instant> lastWrite() {
    return Optional.ofNullable(committedAt() == null ? modifiedAt() : committedAt());
  }

  /** Adds what else is known. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder state(State state);

    abstract Builder rows(@Nullable Long rows);

    public abstract Builder method(@Nullable Method method);

    public abstract Builder version(@Nullable Long version);

    public abstract Builder committedAt(@Nullable Instant committedAt);

    public abstract Builder operation(@Nullable String operation);

    public abstract Builder tableId(@Nullable String tableId);

    public abstract Builder detail(@Nullable String detail);

    public abstract Builder linesSkipped(@Nullable Map<String, Long> linesSkipped);

    public abstract Builder files(@Nullable Long files);

    public abstract Builder bytes(@Nullable Long bytes);

    public abstract Builder modifiedAt(@Nullable Instant modifiedAt);

    /** Sets the number, the size and the latest time of a table's files. */
    public final Builder inFiles(Collection<FileStatus> files) {
      return files((long) files.size())
          .bytes(files.stream().mapToLong(FileStatus::getLen).sum())
          .modifiedAt(
              files.stream()
                  .map(FileStatus::getModificationTime)
                  .max(Long::compare)
                  .map(Instant::ofEpochMilli)
                  .orElse(null));
    }

    public abstract Count build();
  }
}
