package io.tablewright.count.alert;

import static java.util.stream.Collectors.toList;

import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a table usually changes from day to day. The step under test is never part of it. */
final class Baseline {
  /** A week of counts. */
  static final int MIN_STEPS = 6;

  /** Robust standard deviations. Thousands of tables are judged daily, so three would cry wolf. */
  private static final double DEVIATIONS = 6;

  /** Makes a median absolute deviation comparable to a standard deviation. */
  private static final double MAD_TO_SIGMA = 1.4826;

  /** A table as regular as clockwork may still be off by this share of its usual change. */
  private static final double SHARE_OF_USUAL_CHANGE = 0.6;

  /** A table that seldom changes may move by this share of its rows. */
  private static final double SHARE_OF_ROWS = 0.1;

  /** A change this many times the larger ones already seen is still within the table's habits. */
  private static final double BEYOND_SEEN = 2;

  private static final double MIN_ROWS = 2;

  private final List<DailyChange> steps;
  private final double overall;
  private final Map<DayOfWeek, Double> usual = new EnumMap<>(DayOfWeek.class);
  private final double[] misses;

  Baseline(List<DailyChange> steps) {
    this.steps = steps;
    overall = median(steps.stream().mapToDouble(DailyChange::perDay).toArray());
    for (DayOfWeek weekday : DayOfWeek.values()) {
      usual.put(weekday, usualChange(weekday, null));
    }
    // Each step is compared with the others alone, as the step under test will be.
    misses =
        steps.stream()
            .mapToDouble(
                step ->
                    step.perDay()
                        - (step.days() == 1 ? usualChange(step.weekday(), step) : overall))
            .toArray();
  }

  /** The change that the days of this step usually bring. */
  double expected(DailyChange step) {
    return step.from()
        .date()
        .plusDays(1)
        .datesUntil(step.to().date().plusDays(1))
        .mapToDouble(day -> usual.getOrDefault(day.getDayOfWeek(), overall))
        .sum();
  }

  /** How far from the expected change the step may be. */
  double tolerance(DailyChange step) {
    double usualSize =
        Math.max(
            Math.abs(expected(step)) / step.days(),
            median(steps.stream().mapToDouble(each -> Math.abs(each.perDay())).toArray()));
    double floor =
        usualSize > 0
            ? SHARE_OF_USUAL_CHANGE * usualSize
            : SHARE_OF_ROWS * (step.rows() - step.change());
    // With two weeks to go by, the one worst miss may have been an incident, and must not hide the
    // next.
    double direction = Math.signum(step.change() - expected(step));
    double[] sameWay = Arrays.stream(misses).map(miss -> direction * miss).sorted().toArray();
    double seen = sameWay[sameWay.length - (sameWay.length >= 14 ? 2 : 1)];
    double spread =
        Math.max(
            DEVIATIONS * MAD_TO_SIGMA * median(Arrays.stream(misses).map(Math::abs).toArray()),
            BEYOND_SEEN * seen);
    return Math.max(MIN_ROWS, Math.max(floor, spread) * Math.sqrt((double) step.days()));
  }

  /** The chance that the table rests on a weekday. With few weeks, it leans on all the days. */
  double chanceOfQuiet(DayOfWeek weekday) {
    double onAnyDay =
        (steps.stream().filter(DailyChange::isQuiet).count() + 0.5) / (steps.size() + 1);
    List<DailyChange> same =
        steps.stream().filter(step -> step.weekday() == weekday).collect(toList());
    return (same.stream().filter(DailyChange::isQuiet).count() + onAnyDay) / (same.size() + 1);
  }

  private double usualChange(DayOfWeek weekday, @Nullable DailyChange leftOut) {
    double[] same =
        steps.stream()
            .filter(step -> step.days() == 1 && step.weekday() == weekday && !step.equals(leftOut))
            .mapToDouble(DailyChange::perDay)
            .toArray();
    return same.length < 2 ? overall : median(same);
  }

  static double median(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
