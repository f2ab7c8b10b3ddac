package io.tablewright.support.text;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The two ways in which spreadsheets number days. A fraction is the time of day. */
public enum SerialDates {
  FROM_1900,
  FROM_1904;

  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final double SECONDS_PER_DAY = 86_400;
  private static final double PAST_9999 = 2_958_466;
  private static final LocalDate START_OF_1900 = LocalDate.of(1899, 12, 30);
  private static final LocalDate START_OF_1904 = LocalDate.of(1904, 1, 1);

  /** Excel counts a 29 February 1900, which never was. */
  private static final int PHANTOM_DAY = 60;

  static SerialDates of(String year) {
    if (!year.equals("1900") && !year.equals("1904")) {
      throw new IllegalArgumentException("expected 1900 or 1904");
    }
    return valueOf("FROM_" + year);
  }

  /**
   * The ISO date, time of day or both that a number stands for, if any. It goes to the millisecond,
   * which is as fine as Excel does.
   */
  public Optional<String> text(double serial) {
    if (!(serial >= 0 && serial < PAST_9999)) {
      return Optional.empty();
    }
    long millis = Math.round(serial * MILLIS_PER_DAY);
    long days = millis / MILLIS_PER_DAY;
    LocalTime time = LocalTime.ofNanoOfDay(TimeUnit.MILLISECONDS.toNanos(millis % MILLIS_PER_DAY));
    String clock = time.getSecond() == 0 && time.getNano() == 0 ? time + ":00" : time.toString();
    if (days == 0) {
      return Optional.of(clock);
    }
    return Optional.of(time.equals(LocalTime.MIDNIGHT) ? date(days) : date(days) + " " + clock);
  }

  /** For a number that was cut short in print: 44259.39583 is 09:30:00, and not 09:29:59.712. */
  Optional<String> text(BigDecimal printed) {
    double serial = printed.doubleValue();
    double toTheSecond = Math.rint(serial * SECONDS_PER_DAY) / SECONDS_PER_DAY;
    boolean printsAlike = Math.abs(toTheSecond - serial) <= printed.ulp().doubleValue() / 2;
    return text(printsAlike ? toTheSecond : serial);
  }

  private String date(long days) {
    if (this == FROM_1904) {
      return START_OF_1904.plusDays(days).toString();
    }
    return days == PHANTOM_DAY
        ? "1900-02-29"
        : START_OF_1900.plusDays(days < PHANTOM_DAY ? days + 1 : days).toString();
  }
}
