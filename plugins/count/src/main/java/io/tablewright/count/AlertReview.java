package io.tablewright.count;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import io.tablewright.count.HistoryRows.Cursor;
import io.tablewright.count.HistoryRows.Field;
import io.tablewright.count.alert.Alert;
import io.tablewright.count.alert.Commit;
import io.tablewright.count.alert.DailyCount;
import io.tablewright.count.alert.Detector;
import io.tablewright.count.alert.Thresholds;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The recent daily counts in a history, and the alerts that they give. */
@AutoValue
abstract class AlertReview {
  /** By the tables' references, oldest first. */
  abstract Map<String, List<DailyCount>> series();

  abstract List<Alert> alerts();

  /** How many tables have too short a history for anything but a loss of most rows to show. */
  abstract long notJudged();

  /** Judges the last {@code days} of the history. */
  static AlertReview of(
      HistoryRows history, int days, Thresholds thresholds, Predicate<String> isWanted)
      throws IOException {
    long latest = history.read(AlertReview::latestDay).stream().reduce(0L, Math::max);
    long earliest = latest - days - Detector.BASELINE_DAYS;
    Map<String, List<DailyCount>> series = joined(history.read(rows -> points(rows, earliest)));
    series.keySet().removeIf(isWanted.negate());
    series.values().forEach(points -> points.sort(comparing(DailyCount::date)));
    Detector detector = new Detector(series);
    List<Alert> alerts = detector.alerts(days, thresholds);

    Map<String, List<Alert.Suspects>> wanted = new HashMap<>();
    for (Alert alert : alerts) {
      alert
          .suspects()
          .ifPresent(
              range -> wanted.computeIfAbsent(alert.table(), key -> new ArrayList<>()).add(range));
    }
    Map<String, List<Commit>> commits =
        wanted.isEmpty() ? Map.of() : joined(history.read(rows -> commits(rows, wanted)));
    return new AutoValue_AlertReview(
        series,
        alerts.stream()
            .map(alert -> alert.blaming(commits.getOrDefault(alert.table(), List.of())))
            .collect(toList()),
        detector.notJudged());
  }

  private static long latestDay(Cursor row) throws IOException {
    long latest = 0;
    while (row.next()) {
      latest = Math.max(latest, row.requiredNumber(Field.STAT_DATE));
    }
    return latest;
  }

  private static Map<String, List<DailyCount>> points(Cursor row, long earliest)
      throws IOException {
    Map<String, List<DailyCount>> series = new HashMap<>();
    while (row.next()) {
      long day = row.requiredNumber(Field.STAT_DATE);
      if (day >= earliest && row.is(Field.KIND, "daily")) {
        Long rows = row.number(Field.ROW_COUNT);
        Instant committed = row.time(Field.COMMITTED_AT);
        String failure = rows == null ? row.text(Field.DETAIL) : null;
        series
            .computeIfAbsent(row.reference(), key -> new ArrayList<>())
            .add(
                DailyCount.of(
                        LocalDate.ofEpochDay(day),
                        rows,
                        row.version(),
                        row.text(Field.TABLE_ID),
                        failure)
                    .timed(
                        committed == null ? row.time(Field.MODIFIED_AT) : committed,
                        row.time(Field.COUNTED_AT)));
      }
    }
    return series;
  }

  private static Map<String, List<Commit>> commits(
      Cursor row, Map<String, List<Alert.Suspects>> wanted) throws IOException {
    Map<String, List<Commit>> commits = new HashMap<>();
    while (row.next()) {
      List<Alert.Suspects> ranges = wanted.get(row.reference());
      if (ranges != null && row.is(Field.KIND, "version")) {

        Commit commit =
            Commit.of(
                Objects.toString(row.text(Field.TABLE_ID)),
                requireNonNull(row.version()),
                row.text(Field.OPERATION),
                row.time(Field.COMMITTED_AT),
                row.number(Field.ROW_COUNT));
        if (ranges.stream().anyMatch(range -> range.concern(commit))) {
          commits.computeIfAbsent(row.reference(), key -> new ArrayList<>()).add(commit);
        }
      }
    }
    return commits;
  }

  private static <T> Map<String, List<T>> joined(List<Map<String, List<T>>> pieces) {
    Map<String, List<T>> all = new TreeMap<>();
    pieces.forEach(
        piece ->
            piece.forEach(
                (table, items) ->
                    all.computeIfAbsent(table, key -> new ArrayList<>()).addAll(items)));
    return all;
  }
}
