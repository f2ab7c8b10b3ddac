package io.tablewright.count.alert;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.count.alert.Alert.Kind;
import io.tablewright.support.Budget;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Fixed limits, which need no baseline and so hold from a table's first count. */
public final class Thresholds {
  private static final Option<Duration> STALE_AFTER =
      Option.duration(
          "stale-after",
          "Alert if a table had not been written for this long when it was counted.");
  private static final Option<Long> MIN_ROWS =
      Option.of("min-rows", "N", "Alert if a table has fewer rows.", Thresholds::parseRows);
  private static final Option<Budget> MAX_SHRINK =
      Budget.option("max-shrink", "Alert if a table has lost more rows since the count before.");
  private static final Option<Budget> MAX_GROWTH =
      Budget.option("max-growth", "Alert if a table has gained more rows since the count before.");

  public static final List<Option<?>> OPTIONS =
      List.of(STALE_AFTER, MIN_ROWS, MAX_SHRINK, MAX_GROWTH);
  public static final Thresholds NONE = new Thresholds(Options.NONE);

  private final Options options;

  public Thresholds(Options options) {
    this.options = options;
  }

  private static long parseRows(String text) {
    if (!text.matches("\\d{1,18}")) {
      throw new IllegalArgumentException("expected a whole number");
    }
    return Long.parseLong(text);
  }

  /** Takes a table's counts up to the one to judge, which must have rows. */
  List<Alert> judge(String table, List<DailyCount> points) {
    DailyCount now = points.get(points.size() - 1);
    long rows = requireNonNull(now.rows());
    List<Alert> alerts = new ArrayList<>();
    if (now.writtenAt() != null && now.countedAt() != null) {
      stale(table, now, "Last written", now.writtenAt(), now.countedAt()).ifPresent(alerts::add);
    }
    options
        .find(MIN_ROWS)
        .filter(least -> rows < least)
        .map(least -> String.format(Locale.ROOT, "It has %,d rows; the least is %,d.", rows, least))
        .ifPresent(
            words -> alerts.add(Alert.beyond(table, Kind.TOO_FEW, Optional.empty(), now, words)));
    Optional<DailyCount> before =
        points.stream()
            .limit(points.size() - 1L)
            .filter(point -> point.rows() != null)
            .reduce((earlier, later) -> later);
    if (before.isPresent()) {
      long was = requireNonNull(before.get().rows());
      options
          .find(rows < was ? MAX_SHRINK : MAX_GROWTH)
          .filter(budget -> !budget.allows(Math.abs(rows - was), was))
          .map(
              budget ->
                  String.format(
                      Locale.ROOT, "From %,d to %,d rows; the limit is %s.", was, rows, budget))
          .ifPresent(
              words ->
                  alerts.add(
                      Alert.beyond(
                          table, rows < was ? Kind.SHRANK : Kind.GREW, before, now, words)));
    }
    return alerts;
  }

  /** The alert that the counts themselves have stopped, so that they say nothing of today. */
  public Optional<Alert> judgeHistory(
      String history, Collection<List<DailyCount>> series, Instant now) {
    return series.stream()
        .flatMap(List::stream)
        .filter(point -> point.countedAt() != null)
        .max(comparing(point -> requireNonNull(point.countedAt())))
        .flatMap(
            last -> stale(history, last, "Last counted", requireNonNull(last.countedAt()), now));
  }

  /**
   * How many tables {@code --stale-after} cannot judge, as their last count has no time of writing.
   */
  public long untimed(Collection<List<DailyCount>> series) {
    return series.stream()
        .map(points -> points.get(points.size() - 1))
        .filter(last -> options.has(STALE_AFTER) && last.rows() != null && last.writtenAt() == null)
        .count();
  }

  private Optional<Alert> stale(
      String table, DailyCount point, String what, Instant time, Instant now) {
    Duration age = Duration.between(time, now);
    return options
        .find(STALE_AFTER)
        .filter(limit -> age.compareTo(limit) > 0)
        .map(
            limit ->
                String.format(
                    Locale.ROOT,
                    "%s at %s, %,d hours before; the limit is %s.",
                    what,
                    time.truncatedTo(ChronoUnit.SECONDS),
                    age.toHours(),
                    options.texts(STALE_AFTER).get(0)))
        .map(words -> Alert.beyond(table, Kind.STALE, Optional.empty(), point, words));
  }
}
