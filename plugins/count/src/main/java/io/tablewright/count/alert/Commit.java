package io.tablewright.count.alert;

import com.google.auto.value.AutoValue;
import io.tablewright.api.table.CountScope;
import java.io.Serializable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One version of a table. */
@AutoValue
public abstract class Commit implements Serializable {
  private static final long serialVersionUID = 1;

  abstract String tableId();

  public abstract long version();

  public abstract @Nullable String operation();

  abstract @Nullable Instant time();

  abstract @Nullable Long rows();

  /** Known once it has been compared with the version before. */
  abstract @Nullable Long change();

  public static Commit of(
      String tableId,
      long version,
      @Nullable String operation,
      @Nullable Instant time,
      @Nullable Long rows) {
    return new AutoValue_Commit(tableId, version, operation, time, rows, null);
  }

  /** Puts a table's commits in order: by their numbers or, where they have ids, by their times. */
  final long place() {
    Instant time = time();
    return CountScope.isId(version()) && time != null ? time.toEpochMilli() : version();
  }

  final Commit after(@Nullable Commit previous) {
    Long before = previous == null ? null : previous.rows();
    Long rows = rows();
    return before == null || rows == null
        ? this
        : new AutoValue_Commit(tableId(), version(), operation(), time(), rows, rows - before);
  }

  @Override
  public final String toString() {
    return "version "
        + version()
        + (operation() == null ? "" : ", " + operation())
        + (time() == null ? "" : " at " + time().truncatedTo(ChronoUnit.SECONDS))
        + (change() == null ? "" : String.format(Locale.ROOT, " (%+,d rows)", change()));
  }
}
