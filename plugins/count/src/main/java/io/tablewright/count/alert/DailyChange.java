package io.tablewright.count.alert;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** From one successful count of a table to the next. */
@AutoValue
abstract class DailyChange {
  abstract DailyCount from();

  abstract DailyCount to();

  static List<DailyChange> between(List<DailyCount> points) {
    List<DailyCount> counted =
        points.stream().filter(point -> point.rows() != null).collect(toList());
    return IntStream.range(1, counted.size())
        .mapToObj(i -> new AutoValue_DailyChange(counted.get(i - 1), counted.get(i)))
        .collect(toList());
  }

  final long rows() {
    return requireNonNull(to().rows());
  }

  final long change() {
    return rows() - requireNonNull(from().rows());
  }

  /** Whether more than half of the rows went. */
  final boolean losesMost() {
    return -change() > rows();
  }

  final long days() {
    return ChronoUnit.DAYS.between(from().date(), to().date());
  }

  final double perDay() {
    return (double) change() / days();
  }

  final java.time.DayOfWeek weekday() {
    return to().date().getDayOfWeek();
  }

  /** A Delta table that is reloaded with as many rows as before has still changed. */
  final boolean isQuiet() {
    return change() == 0
        && Objects.equals(from().version(), to().version())
        && Objects.equals(from().tableId(), to().tableId());
  }
}
