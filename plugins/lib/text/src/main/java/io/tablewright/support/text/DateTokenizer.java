package io.tablewright.support.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes a written date apart, with its time and offset if it has them. It holds the last one that
 * it read, and leaves to its caller what the parts mean and whether they exist.
 */
final class DateTokenizer {
  /** Which of the three parts of a date is which, as far as the text shows. */
  enum Shape {
    /** The parts are the year, the month and the day. */
    KNOWN,
    /** The year is last, after two numbers. */
    YEAR_LAST,
    /** Three short numbers. */
    SHORT,
    /** The parts are a day or a year, the month by its name, and a year of two digits or a day. */
    SHORT_WITH_MONTH
  }

  static final int NO_OFFSET = Integer.MIN_VALUE;

  private static final int NAMED = -1;
  private static final Map<String, Integer> MONTHS = names(Month.values());
  private static final Map<String, Integer> WEEKDAYS = names(DayOfWeek.values());
  private static final Set<String> ORDINALS = Set.of("st", "nd", "rd", "th");

  final int[] parts = new int[3];
  Shape shape = Shape.KNOWN;
  boolean isDotted;
  int hour;
  int minute;
  int second;
  int nano;

  /** Whether digits other than 0 follow the ninth of the fraction. */
  boolean isFinerThanNanos;

  int offsetSeconds;

  /** An abbreviation in place of an offset, in capitals. */
  @Nullable String zoneName;

  /** How many digits each part has, or {@link #NAMED}. */
  private final int[] widths = new int[3];

  private byte[] text = new byte[0];
  private int at;
  private int end;
  private int width;

  private static Map<String, Integer> names(Enum<?>[] constants) {
    Map<String, Integer> names = new HashMap<>();
    int number = 0;
    for (Enum<?> constant : constants) {
      String name = constant.name().toLowerCase(Locale.ROOT);
      number++;
      for (int length = 3; length <= name.length(); length++) {
        names.put(name.substring(0, length), number);
      }
    }
    return names;
  }

  /** Whether the text has the form of a date. */
  boolean read(byte[] source, int from, int to) {
    text = source;
    at = from;
    end = to;
    hour = 0;
    minute = 0;
    second = 0;
    nano = 0;
    isFinerThanNanos = false;
    offsetSeconds = NO_OFFSET;
    zoneName = null;
    shape = Shape.KNOWN;
    return (readIsoDate() || readDate()) && (at == end || readTime());
  }

  /** The form that most files have, at fixed positions. */
  private boolean readIsoDate() {
    if (end - at < 10 || text[at + 4] != '-' || text[at + 7] != '-') {
      return false;
    }
    int century = pair(at);
    int year = pair(at + 2);
    parts[0] = 100 * century + year;
    parts[1] = pair(at + 5);
    parts[2] = pair(at + 8);
    if ((century | year | parts[1] | parts[2]) < 0 || isDigit(at + 10)) {
      return false;
    }
    at += 10;
    return true;
  }

  private boolean readDate() {
    int start = at;
    if (WEEKDAYS.containsKey(word())) {
      skip(", .");
    } else {
      at = start;
    }
    for (int i = 0; i < parts.length; i++) {
      if (i > 0) {
        isDotted = is('.');
        skip("-/., ");
      }
      if (!readPart(i)) {
        return false;
      }
      if (i == 0 && widths[0] == 8) {
        arrange(parts[0] / 10_000, parts[0] / 100 % 100, parts[0] % 100);
        return true;
      }
    }
    // Hungarian, Korean and Serbian dates end with a dot.
    at += isDotted && is('.') ? 1 : 0;
    return findShape();
  }

  private boolean readPart(int index) {
    if (!isDigit(at)) {
      parts[index] = MONTHS.getOrDefault(word(), 0);
      widths[index] = NAMED;
      return parts[index] > 0;
    }
    parts[index] = number(8);
    widths[index] = width;
    int after = at;
    if (!ORDINALS.contains(word())) {
      at = after;
    }
    return true;
  }

  private boolean findShape() {
    boolean isFirstNamed = widths[0] == NAMED;
    if (widths[0] == 4) {
      return isShort(2) && (isShort(1) || widths[1] == NAMED);
    }
    if ((widths[2] != 4 && !isShort(2)) || !(isShort(0) || isFirstNamed)) {
      return false;
    }
    if (!isFirstNamed && isShort(1)) {
      shape = widths[2] == 4 ? Shape.YEAR_LAST : Shape.SHORT;
      return true;
    }
    if (isFirstNamed ? !isShort(1) : widths[1] != NAMED) {
      return false;
    }
    if (isFirstNamed) {
      arrange(parts[1], parts[0], parts[2]);
    }
    if (widths[2] == 4) {
      arrange(parts[2], parts[1], parts[0]);
    } else {
      shape = Shape.SHORT_WITH_MONTH;
    }
    return true;
  }

  private boolean readTime() {
    skip(" Tt,");
    if (end - at >= 8 && text[at + 2] == ':' && text[at + 5] == ':') {
      hour = pair(at);
      minute = pair(at + 3);
      second = pair(at + 6);
      at += 8;
      return (hour | minute | second) >= 0 && (at == end || (readFraction() && readSuffixes()));
    }
    if (!isDigit(at)) {
      return at < end && readOffset();
    }
    hour = number(6);
    if (width == 6) {
      second = hour % 100;
      minute = hour / 100 % 100;
      hour /= 10_000;
      return readFraction() && readSuffixes();
    }
    if (!take(':')) {
      return width <= 2 && readHalfOfDay() && readOffset();
    }
    minute = number(2);
    if (width > 0 && take(':')) {
      second = number(2);
      return width > 0 && readFraction() && readSuffixes();
    }
    return width > 0 && readSuffixes();
  }

  private boolean readFraction() {
    if (!take('.') && !take(',')) {
      return true;
    }
    nano = number(9);
    for (int digits = width; digits < 9; digits++) {
      nano *= 10;
    }
    for (; isDigit(at); at++) {
      isFinerThanNanos |= text[at] != '0';
    }
    return width > 0;
  }

  private boolean readSuffixes() {
    int start = at;
    if (at < end && !readHalfOfDay()) {
      at = start;
    }
    return readOffset();
  }

  private boolean readHalfOfDay() {
    skip(" ");
    boolean isAfternoon = take('P') || take('p');
    if (!isAfternoon && !take('A') && !take('a')) {
      return false;
    }
    take('.');
    if (!(take('M') || take('m')) || hour > 12) {
      return false;
    }
    take('.');
    hour = hour % 12 + (isAfternoon ? 12 : 0);
    return true;
  }

  /** Reads to the end of the text. */
  private boolean readOffset() {
    skip(" ");
    if (at == end) {
      return true;
    }
    String zone = word();
    offsetSeconds = 0;
    if (!zone.isEmpty() && !zone.equals("z") && !zone.equals("utc") && !zone.equals("gmt")) {
      zoneName = zone.toUpperCase(Locale.ROOT);
      return at == end && zone.matches("[a-z]{1,3}t");
    }
    if (at == end) {
      return true;
    }
    int sign = take('-') ? -1 : take('+') ? 1 : 0;
    int hours = number(2);
    boolean hasHours = width > 0;
    boolean hasMinutes = take(':') || at < end;
    int minutes = number(2);
    offsetSeconds = sign * (hours * 3600 + minutes * 60);
    return sign != 0
        && hasHours
        && (!hasMinutes || width == 2)
        && hours <= 18
        && minutes < 60
        && at == end;
  }

  void arrange(int first, int middle, int last) {
    parts[0] = first;
    parts[1] = middle;
    parts[2] = last;
  }

  private boolean isShort(int part) {
    return widths[part] == 1 || widths[part] == 2;
  }

  /** Reads up to so many digits, and notes in {@link #width} how many there were. */
  private int number(int most) {
    int value = 0;
    for (width = 0; width < most && isDigit(at); width++) {
      value = value * 10 + text[at++] - '0';
    }
    return value;
  }

  /** The number that two digits make, or a negative one. */
  private int pair(int position) {
    int tens = text[position] - '0';
    int ones = text[position + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : 10 * tens + ones;
  }

  private String word() {
    int start = at;
    while (at < end && (text[at] | 0x20) >= 'a' && (text[at] | 0x20) <= 'z') {
      at++;
    }
    return at == start
        ? ""
        : new String(text, start, at - start, US_ASCII).toLowerCase(Locale.ROOT);
  }

  private void skip(String characters) {
    while (at < end && characters.indexOf(text[at]) >= 0) {
      at++;
    }
  }

  private boolean take(char character) {
    boolean found = is(character);
    at += found ? 1 : 0;
    return found;
  }

  private boolean is(char character) {
    return at < end && text[at] == character;
  }

  private boolean isDigit(int position) {
    return position < end && text[position] >= '0' && text[position] <= '9';
  }
}
