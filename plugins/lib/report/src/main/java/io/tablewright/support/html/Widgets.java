package io.tablewright.support.html;

import static io.tablewright.support.html.Html.tag;

import io.tablewright.api.task.Rows;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The parts that reports have in common, styled by {@link Page}. */
public final class Widgets {
  /** What a color says. Words must say it too. */
  public enum Tone {
    PLAIN,
    GOOD,
    WARN,
    BAD;

    /** The class that gives an element this color. */
    public String style() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final Pattern UNSEEN =
      Pattern.compile("\\A ++|(?<! ) ++\\z| {2,}+|[\\t\\n]|" + Rows.INVISIBLE);

  private Widgets() {}

  /** A list of {@link #fact}s. */
  public static Html facts(Html... facts) {
    return tag("dl", "facts").of(facts);
  }

  /** Nothing if the text is empty. */
  public static Html fact(String label, String text) {
    return text.isEmpty() ? Html.EMPTY : Html.join(tag("dt").of(label), tag("dd").of(text));
  }

  /** The time that a clock shows, with its zone. */
  public static String time(Clock clock) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss VV", Locale.ROOT)
        .format(ZonedDateTime.now(clock))
        .replaceFirst(" Z$", " UTC");
  }

  /** A value from a table, in which outer spaces and invisible characters can be seen. */
  public static Html value(String text) {
    List<Html> parts = new ArrayList<>();
    int end = 0;
    for (Matcher unseen = UNSEEN.matcher(text); unseen.find(); end = unseen.end()) {
      int first = unseen.group().codePointAt(0);
      String sign =
          first == ' '
              ? "·".repeat(unseen.group().length())
              : first == '\t'
                  ? "⇥"
                  : first == '\n' ? "↵\n" : String.format(Locale.ROOT, "U+%04X", first);
      parts.add(Html.text(text.substring(end, unseen.start())));
      parts.add(tag("span", "unseen").of(sign));
    }
    parts.add(Html.text(text.substring(end)));
    return tag("span", "value").of(parts.stream());
  }

  /** The finding of a report, in a sentence. */
  public static Html verdict(Tone tone, String sentence) {
    return tag("p", "verdict", tone.style()).of(sentence);
  }

  /** A row of {@link #total}s. */
  public static Html totals(Html... totals) {
    return tag("dl", "totals").of(totals);
  }

  /** A large number with a label. A zero has no color. */
  public static Html total(String label, long value, Tone tone) {
    return tag("div", value == 0 ? "" : tone.style())
        .of(tag("dt").of(label), tag("dd").of(grouped(value)));
  }

  public static Html section(String title, Html... content) {
    return tag("section").of(tag("h2").of(title), Html.join(content));
  }

  /**
   * A table that scrolls if it is too wide. The head is {@code th} cells, and each row a {@code
   * tr}.
   */
  public static Html table(Stream<Html> head, Stream<Html> rows) {
    return tag("div", "scroll")
        .of(tag("table").of(tag("thead").of(tag("tr").of(head)), tag("tbody").of(rows)));
  }

  public static Html numberCell(long value) {
    return tag("td", "number").of(grouped(value));
  }

  /** A bar of {@code value} out of {@code full}. Anything above zero is visible. */
  public static Html bar(long value, long full, Tone tone) {
    Html filled =
        value <= 0
            ? Html.EMPTY
            : tag("span")
                .with("style", String.format(Locale.ROOT, "width:%.2f%%", 100.0 * value / full))
                .of();
    return tag("div", "bar", tone.style()).of(filled);
  }

  public static String grouped(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }
}
