package io.tablewright.count;

import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.TableName;
import io.tablewright.api.task.Gauge;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counts of one table, oldest first. There is at least one. */
@AutoValue
abstract class TableCounts {
  private static final int MANY_FILES = 50;
  private static final long SMALL_FILE_BYTES = 10_000_000;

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

  /** Whether opening its files costs readers more than reading them. */
  final boolean hasSmallFiles() {
    Long files = latest().files();
    Long bytes = latest().bytes();
    return files != null
        && bytes != null
        && files >= MANY_FILES
        && bytes / files < SMALL_FILE_BYTES;
  }

  /** Those of its metrics, beside its rows, that are known. */
  final List<Gauge> gauges() {
    Map<String, String> labels = Map.of(Gauge.TABLE, name().reference());
    return Stream.of(
            Optional.ofNullable(latest().files())
                .map(
                    files ->
                        Gauge.of("table_files", "How many data files a table had.", labels, files)),
            Optional.ofNullable(latest().bytes())
                .map(
                    bytes ->
                        Gauge.of(
                            "table_size_bytes",
                            "How large a table's data files were.",
                            labels,
                            bytes)),
            latest()
                .lastWrite()
                .map(
                    time ->
                        Gauge.of(
                            "table_last_commit_timestamp_seconds",
                            "When a table was last written.",
                            labels,
                            time.toEpochMilli() / 1e3)))
        .flatMap(Optional::stream)
        .collect(toList());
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
