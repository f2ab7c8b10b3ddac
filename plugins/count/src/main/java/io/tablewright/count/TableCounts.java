package io.tablewright.count;

import com.google.auto.value.AutoValue;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.TableName;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The counts of one table, oldest first. There is at least one. */
@AutoValue
abstract class TableCounts {
  abstract TableName name();

  abstract List<Count> counts();

  static TableCounts of(TableName name, List<Count> counts) {
    return new AutoValue_TableCounts(name, counts);
  }

  final Count latest() {
    return counts().get(counts().size() - 1);
  }

  final Optional<Long> rows() {
    return Optional.ofNullable(latest().rows());
  }

  /** The change since the count that the history stored last, or else since the version before. */
  final Optional<Long> change(@Nullable ResumePoint stored) {
    Optional<Long> before =
        Optional.ofNullable(stored)
            .flatMap(ResumePoint::rows)
            .or(
                () ->
                    Optional.ofNullable(
                        counts().size() < 2 ? null : counts().get(counts().size() - 2).rows()));
    return rows().flatMap(now -> before.map(then -> now - then));
  }

  /** The stored count, if the first of these counts is the next one after it. */
  final Optional<Long> rowsBefore(@Nullable ResumePoint stored) {
    Long first = counts().get(0).version();
    return Optional.ofNullable(stored)
        .filter(
            last ->
                counts().size() == 1
                    || (first != null && last.version().equals(Optional.of(first - 1))))
        .flatMap(ResumePoint::rows);
  }

  final boolean hasFailed() {
    return firstFailure().isPresent();
  }

  final long unavailable() {
    return counts().stream().filter(count -> count.state() == Count.State.UNAVAILABLE).count();
  }

  /** What is most worth saying about the table, or nothing. */
  final String note() {
    if (latest().state() == Count.State.OK && firstFailure().isPresent()) {
      Count failure = firstFailure().get();
      return "version " + failure.version() + ": " + failure.detail();
    }
    if (latest().detail() == null && unavailable() > 0) {
      return unavailable() + " unavailable";
    }
    return Objects.toString(latest().detail(), "");
  }

  private Optional<Count> firstFailure() {
    return counts().stream().filter(count -> count.state() == Count.State.FAILED).findFirst();
  }
}
