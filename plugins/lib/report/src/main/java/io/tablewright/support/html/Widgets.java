package io.tablewright.support.html;

import static io.tablewright.support.html.Html.tag;

import java.util.Locale;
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

  private Widgets() {}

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
