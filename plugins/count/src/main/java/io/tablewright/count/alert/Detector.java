package io.tablewright.count.alert;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.tablewright.count.alert.Alert.Kind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** Finds what is unusual in the tables' daily counts. */
public final class Detector {
  /** Thirteen weeks, which also hold three monthly loads. */
  public static final int BASELINE_DAYS = 91;

  /** A rest that is less likely than this has become a stall. */
  private static final double STALL_CHANCE = 0.002;

  /** A table is missed only if it was in this many runs on end, as some are not counted daily. */
  private static final int REGULAR_RUNS = 3;

  /** What a table has done this many times before is its habit. */
  private static final int HABIT = 2;

  private final Map<String, List<DailyCount>> series;
  private final java.util.NavigableSet<LocalDate> runs = new TreeSet<>();

  /** Takes each table's points by its reference, oldest first. */
  public Detector(Map<String, List<DailyCount>> series) {
    this.series = series;
    series.values().forEach(points -> points.forEach(point -> runs.add(point.date())));
  }

  /** The alerts of the last {@code days}: the latest first, and within a day the gravest. */
  public List<Alert> alerts(int days, Thresholds thresholds) {
    List<Alert> alerts = new ArrayList<>();
    for (LocalDate date :
        runs.isEmpty() ? runs : runs.tailSet(runs.last().minusDays(days), false)) {
      List<Alert> found = new ArrayList<>();
      series.forEach(
          (table, points) -> found.addAll(judge(table, upTo(date, points), date, thresholds)));
      List<String> unlisted =
          found.stream()
              .filter(alert -> alert.kind() == Kind.FAILED)
              .map(alert -> prefix(alert.table()))
              .collect(toList());
      // A folder or a pool that failed is one alert, not one more for each table in it.
      found.removeIf(
          alert ->
              alert.kind() == Kind.VANISHED
                  && unlisted.stream().anyMatch(alert.table()::startsWith));
      found.sort(comparing(Alert::kind).thenComparing(Alert::table));
      alerts.addAll(0, found);
    }
    return alerts;
  }

  /** How many tables of the latest day have too few counts for a baseline. */
  public long notJudged() {
    return series.values().stream()
        .map(points -> upTo(runs.last(), points))
        .filter(
            points ->
                points.stream()
                    .anyMatch(point -> point.date().equals(runs.last()) && point.rows() != null))
        .filter(points -> DailyChange.between(points).size() <= Baseline.MIN_STEPS)
        .count();
  }

  /** A threshold takes the place of the baseline's alert of the same kind. */
  private List<Alert> judge(
      String table, List<DailyCount> points, LocalDate date, Thresholds thresholds) {
    boolean isCounted =
        points.stream().anyMatch(point -> point.date().equals(date) && point.rows() != null);
    List<Alert> alerts = new ArrayList<>(isCounted ? thresholds.judge(table, points) : List.of());
    judge(table, points, date)
        .filter(unusual -> alerts.stream().noneMatch(fixed -> fixed.kind() == unusual.kind()))
        .ifPresent(alerts::add);
    return alerts;
  }

  private Optional<Alert> judge(String table, List<DailyCount> points, LocalDate date) {
    if (points.isEmpty()) {
      return Optional.empty();
    }
    DailyCount last = points.get(points.size() - 1);
    if (!last.date().equals(date)) {
      List<LocalDate> before =
          runs.headSet(date, false).descendingSet().stream().limit(REGULAR_RUNS).collect(toList());
      boolean regular = points.stream().map(DailyCount::date).collect(toSet()).containsAll(before);
      return regular && last.rows() != null
          ? Optional.of(Alert.vanished(table, date, last))
          : Optional.empty();
    }
    if (last.rows() == null) {
      return Optional.of(Alert.failed(table, last));
    }
    List<DailyChange> steps = DailyChange.between(points);
    if (steps.isEmpty()) {
      return Optional.empty();
    }
    return steps.get(steps.size() - 1).isQuiet() ? stall(table, steps) : jump(table, steps);
  }

  private static Optional<Alert> jump(String table, List<DailyChange> steps) {
    DailyChange step = steps.get(steps.size() - 1);
    List<DailyChange> past = steps.subList(0, steps.size() - 1);
    // A staging table is often empty; for any other, no baseline is needed to find that wrong.
    if (step.rows() == 0
        && step.change() < 0
        && past.stream().filter(each -> each.rows() == 0 && each.change() < 0).count() < HABIT) {
      return Optional.of(Alert.of(table, Kind.EMPTIED, step, Optional.empty()));
    }
    if (past.size() < Baseline.MIN_STEPS) {
      return step.losesMost() && step.rows() > 0
          ? Optional.of(Alert.of(table, Kind.SHRANK, step, Optional.empty()))
          : Optional.empty();
    }
    Baseline baseline = new Baseline(past);
    double surprise = step.change() - baseline.expected(step);
    DailyChange before = past.get(past.size() - 1);
    double together = surprise + before.change() - baseline.expected(before);
    double tolerance = baseline.tolerance(step);
    // Growing less than usual is no jump, and neither is undoing yesterday's.
    boolean isUsual =
        Math.abs(surprise) <= tolerance
            || surprise * step.change() <= 0
            || Math.abs(together) <= tolerance;
    if (isUsual && !isCollapse(step, past)) {
      return Optional.empty();
    }
    long expected = Math.max(0, Math.round(step.rows() - surprise));
    return Optional.of(
        Alert.of(table, step.change() < 0 ? Kind.SHRANK : Kind.GREW, step, Optional.of(expected)));
  }

  /** A loss of most rows, which no wide tolerance excuses unless it is a habit or ends a flood. */
  private static boolean isCollapse(DailyChange step, List<DailyChange> past) {
    return step.losesMost()
        && past.stream().filter(DailyChange::losesMost).count() < HABIT
        && 2.0 * step.rows()
            < Baseline.median(past.stream().mapToDouble(DailyChange::rows).toArray());
  }

  private static Optional<Alert> stall(String table, List<DailyChange> steps) {
    int active = steps.size();
    while (active > 0 && steps.get(active - 1).isQuiet()) {
      active--;
    }
    List<DailyChange> past = steps.subList(0, active);
    // A table that changes on few days has no rhythm to lose.
    if (past.size() < Baseline.MIN_STEPS
        || past.stream().filter(step -> !step.isQuiet()).count() < Baseline.MIN_STEPS - 2) {
      return Optional.empty();
    }
    Baseline baseline = new Baseline(past);
    double chance = 1;
    for (DailyChange step : steps.subList(active, steps.size())) {
      chance *= baseline.chanceOfQuiet(step.weekday());
    }
    return chance < STALL_CHANCE
        ? Optional.of(
            Alert.stalled(table, steps.get(active).from(), steps.get(steps.size() - 1).to()))
        : Optional.empty();
  }

  private static List<DailyCount> upTo(LocalDate date, List<DailyCount> points) {
    LocalDate earliest = date.minusDays(BASELINE_DAYS);
    return points.stream()
        .filter(point -> !point.date().isAfter(date) && !point.date().isBefore(earliest))
        .collect(toList());
  }

  /**
   * What the references of the tables in a folder, or of those that a pattern matches, start with.
   */
  private static String prefix(String failed) {
    return failed.contains("*") ? failed.substring(0, failed.indexOf('*')) : failed + "/";
  }
}
