package io.tablewright.count.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.tablewright.count.alert.Alert.Kind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DetectorTest {
  private static final LocalDate MONDAY = LocalDate.of(2024, 1, 1);

  private static List<DailyCount> series(long... rows) {
    return IntStream.range(0, rows.length)
        .mapToObj(day -> DailyCount.of(MONDAY.plusDays(day), rows[day], null, null, null))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** A table that starts at a million rows and changes as given, day by day. */
  private static List<DailyCount> changing(int days, IntToLongFunction change) {
    long[] rows =
        IntStream.range(0, days)
            .mapToLong(day -> day == 0 ? 1_000_000 : change.applyAsLong(day))
            .toArray();
    Arrays.parallelPrefix(rows, Long::sum);
    return series(rows);
  }

  private static List<Kind> alerts(List<DailyCount> points, int days) {
    return new Detector(Map.of("t", points))
        .alerts(days, Thresholds.NONE).stream().map(Alert::kind).toList();
  }

  @Test
  void sevenDaysOfAHundredRowsAndThenTen() {
    List<Alert> alerts =
        new Detector(Map.of("t", series(100, 100, 100, 100, 100, 100, 100, 10)))
            .alerts(1, Thresholds.NONE);

    assertThat(alerts)
        .extracting(Alert::kind, Alert::describe)
        .containsExactly(tuple(Kind.SHRANK, "From 100 to 10 rows; about 100 were expected."));
    assertThat(alerts(series(100, 100, 100, 100, 100, 100, 100, 103), 1)).isEmpty();
    assertThat(alerts(series(100, 100, 100, 100, 100, 100, 100, 200), 1))
        .containsExactly(Kind.GREW);
  }

  @Test
  void steadyGrowthAndQuietWeekendsNeverAlertWhicheverDayTheHistoryStarts() {
    assertThat(alerts(changing(120, day -> 500), 120)).isEmpty();
    assertThat(alerts(changing(120, day -> (long) (500 * Math.pow(1.01, day))), 120)).isEmpty();
    List<DailyCount> weekdays = changing(120, day -> day % 7 < 5 ? 500 : 0);
    for (int start = 0; start < 7; start++) {
      assertThat(alerts(weekdays.subList(start, 120), 120)).isEmpty();
    }
  }

  @Test
  void undoingAnIncidentIsNoneAndOneIncidentDoesNotHideTheNext() {
    List<DailyCount> points =
        changing(40, day -> day == 20 || day == 30 ? -300_000 : day == 21 ? 301_000 : 500);

    assertThat(alerts(points, 40)).containsExactly(Kind.SHRANK, Kind.SHRANK);
  }

  @Test
  void aDayWithoutACountIsNoJump() {
    List<DailyCount> points = changing(30, day -> 500);
    points.subList(24, 29).clear();

    assertThat(alerts(points, 1)).isEmpty();
  }

  @Test
  void emptiedNeedsNoBaselineButSparesATableThatIsOftenEmpty() {
    assertThat(alerts(series(100, 0), 1)).containsExactly(Kind.EMPTIED);
    assertThat(alerts(series(90, 0, 80, 0, 95, 0, 70, 0, 85, 0), 1)).isEmpty();
  }

  @Test
  void aLossOfMoreThanHalfAlertsFromTheSecondCount() {
    assertThat(alerts(series(52_000, 2), 1)).containsExactly(Kind.SHRANK);
    assertThat(alerts(series(100, 110, 54), 1)).containsExactly(Kind.SHRANK);
    assertThat(alerts(series(100, 110, 55), 1)).isEmpty();
  }

  @Test
  void aWideToleranceHidesNoLossOfMostRowsUnlessItIsAHabitOrEndsAFlood() {
    assertThat(alerts(series(900, 900, 900, 2, 900, 900, 900, 900, 2), 1))
        .containsExactly(Kind.SHRANK);
    assertThat(alerts(series(900, 2, 900, 900, 2, 900, 900, 900, 2), 1)).isEmpty();
    assertThat(alerts(series(100, 100, 100, 100, 100, 100, 100, 300, 100), 1)).isEmpty();
  }

  @Test
  void aTableIsJudgedOnceItHasSevenEarlierCounts() {
    List<DailyCount> eight = changing(8, day -> 1);
    Map<String, List<DailyCount>> lake =
        Map.of("judged", eight, "short", eight.subList(1, 8), "gone", eight.subList(0, 2));
    assertThat(new Detector(lake).notJudged()).isOne();
    assertThat(new Detector(Map.of()).notJudged()).isZero();
  }

  @Test
  void aReloadWithAsManyRowsIsNoStall() {
    IntFunction<DailyCount> reloaded =
        day -> DailyCount.of(MONDAY.plusDays(day), 100L, (long) Math.min(day, 30), "id", null);

    assertThat(alerts(IntStream.range(0, 31).mapToObj(reloaded).toList(), 1)).isEmpty();
    assertThat(alerts(IntStream.range(0, 33).mapToObj(reloaded).toList(), 1))
        .containsExactly(Kind.STALLED);
  }

  @Test
  void aFolderThatFailedIsOneAlertAndATableThatWentIsAnother() {
    DailyCount failure = DailyCount.of(MONDAY.plusDays(2), null, null, null, "403");
    Map<String, List<DailyCount>> lake =
        Map.of(
            "/a",
            List.of(failure),
            "/a/t",
            series(5, 5),
            "/b/t",
            series(5, 5),
            "/c/weekly",
            series(5));

    assertThat(new Detector(lake).alerts(1, Thresholds.NONE))
        .extracting(Alert::table, Alert::kind)
        .containsExactly(tuple("/a", Kind.FAILED), tuple("/b/t", Kind.VANISHED));
  }

  /** Prints the figures that docs/alerts.md reports. */
  @Test
  void hitsAndFalseAlarmsOnSeededSeries() {
    Random random = new Random(7);
    Map<String, IntToLongFunction> shapes = new LinkedHashMap<>();
    shapes.put(
        "daily load, 10% noise", day -> Math.round(5000 * (1 + 0.1 * random.nextGaussian())));
    shapes.put(
        "weekdays only, 10% noise",
        day -> day % 7 < 5 ? Math.round(5000 * (1 + 0.1 * random.nextGaussian())) : 0);
    shapes.put(
        "fivefold on Mondays",
        day -> Math.round((day % 7 == 0 ? 25_000 : 5000) * (1 + 0.1 * random.nextGaussian())));
    shapes.put("log-normal load", day -> Math.round(5000 * Math.exp(0.5 * random.nextGaussian())));
    shapes.put("snapshot that wanders", day -> Math.round(2000 * random.nextGaussian()));
    int tables = 200;
    shapes.forEach(
        (shape, change) -> {
          int falseAlarms = 0;
          int[] hits = new int[3];
          for (int table = 0; table < tables; table++) {
            int days = 56 + table % 7;
            List<DailyCount> normal = changing(days, change);
            falseAlarms += alerts(normal, 28).size();
            long last = normal.get(days - 1).rows();
            hits[0] += followedBy(normal, Math.round(last * 0.95)).contains(Kind.SHRANK) ? 1 : 0;
            hits[1] += followedBy(normal, last + 50_000).contains(Kind.GREW) ? 1 : 0;
            hits[2] += followedBy(normal, last, last, last, last).contains(Kind.STALLED) ? 1 : 0;
          }
          System.out.printf(
              "| %s | %d of %d | %d | %d | %d |%n",
              shape, falseAlarms, 28 * tables, hits[0], hits[1], hits[2]);
          assertThat(falseAlarms).as(shape).isLessThan(28 * tables / 100);
          assertThat(IntStream.of(hits).min().orElseThrow())
              .as(shape)
              .isGreaterThan(tables * 9 / 10);
        });
  }

  private static List<Kind> followedBy(List<DailyCount> points, long... rows) {
    return alerts(
        series(
            LongStream.concat(points.stream().mapToLong(DailyCount::rows), LongStream.of(rows))
                .toArray()),
        1);
  }
}
