package io.tablewright.diff.report;

import static io.tablewright.support.html.Html.tag;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.Context;
import io.tablewright.api.engine.Storage;
import io.tablewright.diff.Differences;
import io.tablewright.diff.model.Comparison;
import io.tablewright.diff.model.Difference;
import io.tablewright.diff.model.Difference.Kind;
import io.tablewright.support.html.Html;
import io.tablewright.support.html.Page;
import io.tablewright.support.html.Widgets;
import io.tablewright.support.html.Widgets.Tone;
import io.tablewright.support.shuffle.Side;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The web page of a comparison: the totals, a bar for each column, and the samples. */
public final class DiffReport {
  private static final int MAX_CELL_CHARACTERS = 300;

  /** Of a wider table, changed rows show only the key and the columns that changed in them. */
  private static final int MAX_FULL_COLUMNS = 12;

  private final Comparison comparison;
  private final Differences differences;
  private final String[] names;
  private final int keyColumns;

  public DiffReport(Comparison comparison, Differences differences) {
    this.comparison = comparison;
    this.differences = differences;
    this.names = differences.columns().fieldNames();
    this.keyColumns = differences.layout().keyColumns;
  }

  /** Writes a page, and says where it is. */
  public static void write(String file, Html body, Context context) throws IOException {
    Path page =
        Page.write(
            context.engine().storage(),
            file,
            "Table comparison",
            body,
            requireNonNull(DiffReport.class.getResource("diff.css")));
    context.say("The report is in " + Storage.display(page));
  }

  /** Takes the facts about the two tables. */
  public Html of(Html sides) {
    List<String> texts = new ArrayList<>();
    if (comparison.ignoresCase()) {
      texts.add("letter case is ignored");
    }
    if (comparison.isEmptyNull()) {
      texts.add("empty text equals NULL");
    }
    return Html.join(
        Widgets.facts(
            sides,
            fact(
                "Key",
                comparison.key().isEmpty()
                    ? List.of("none: whole rows are matched")
                    : comparison.key()),
            fact("Not compared", differences.leftOut()),
            fact("Where", comparison.where().map(List::of).orElse(List.of())),
            fact("Tolerances", comparison.tolerances()),
            fact("Texts", texts),
            fact("Expected to change", comparison.expectChanged())),
        Widgets.verdict(
            differences.surprise().isEmpty() ? Tone.GOOD : Tone.BAD, differences.verdict()),
        Html.join(differences.hints().stream().map(tag("p", "hint")::of)),
        Widgets.totals(
            Widgets.total("Left rows", differences.leftRows(), Tone.PLAIN),
            Widgets.total("Right rows", differences.rightRows(), Tone.PLAIN),
            Widgets.total("Added", differences.added(), Tone.GOOD),
            Widgets.total("Removed", differences.removed(), Tone.BAD),
            Widgets.total("Changed", differences.changed(), Tone.WARN),
            Widgets.total("Unchanged", differences.unchanged(), Tone.PLAIN),
            Widgets.total("Duplicate keys", differences.duplicateKeys(), Tone.WARN)),
        keyColumns > 0 && keyColumns < names.length && differences.changed() > 0
            ? bars()
            : Html.EMPTY,
        changedRows(),
        wholeRows("Added rows", Kind.ADDED, differences.added()),
        wholeRows("Removed rows", Kind.REMOVED, differences.removed()));
  }

  private static Html fact(String label, List<?> items) {
    return Widgets.fact(label, items.stream().map(Object::toString).collect(joining(", ")));
  }

  /** The columns that changed most come first. */
  private Html bars() {
    Map<String, Long> changes = differences.changedByColumn();
    long full = differences.changed();
    return Widgets.section(
        "Changes by column",
        Widgets.table(
            Stream.of(
                tag("th").of("Column"),
                tag("th", "number").of("Changed"),
                tag("th").of("Share of the changed rows")),
            changes.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(
                    column ->
                        tag("tr")
                            .of(
                                tag("td").of(column.getKey()),
                                Widgets.numberCell(column.getValue()),
                                tag("td", "wide")
                                    .of(Widgets.bar(column.getValue(), full, Tone.WARN))))));
  }

  private Html changedRows() {
    List<Difference> samples = differences.samples(Kind.CHANGED);
    Set<String> changed =
        samples.stream().flatMap(row -> row.changedColumns().stream()).collect(toSet());
    int[] shown =
        IntStream.range(0, names.length)
            .filter(
                i ->
                    names.length <= MAX_FULL_COLUMNS
                        || i < keyColumns
                        || changed.contains(names[i]))
            .toArray();
    return samples(
        "Changed rows",
        samples.size(),
        differences.changed(),
        head("Side", IntStream.of(shown)),
        samples.stream()
            .flatMap(row -> Stream.of(line(row, Side.LEFT, shown), line(row, Side.RIGHT, shown))));
  }

  private Html line(Difference row, Side side, int[] shown) {
    boolean isLeft = side == Side.LEFT;
    return tag("tr", isLeft ? "" : "continued")
        .of(
            tag("td", "faint").of(isLeft ? "left" : "right"),
            Html.join(IntStream.of(shown).mapToObj(column -> cell(row, isLeft, column))));
  }

  private Html cell(Difference row, boolean isLeft, int column) {
    String left = differences.text().of(row.left().get(column));
    String right = differences.text().of(row.right().get(column));
    String own = isLeft ? left : right;
    if (!row.changedColumns().contains(names[column])) {
      return tag("td").of(isLeft || column >= keyColumns ? value(own, 0) : Html.EMPTY);
    }
    int alike =
        left == null || right == null
            ? 0
            : Arrays.mismatch(left.codePoints().toArray(), right.codePoints().toArray());
    return tag("td", "marked", (isLeft ? Tone.BAD : Tone.GOOD).style()).of(value(own, alike));
  }

  private Html wholeRows(String title, Kind kind, long total) {
    List<Difference> samples = differences.samples(kind);
    return samples(
        title,
        samples.stream().mapToLong(Difference::copies).sum(),
        total,
        head("Copies", IntStream.range(0, names.length)),
        samples.stream()
            .map(
                row ->
                    tag("tr")
                        .of(
                            tag("td", "faint").of(Widgets.grouped(row.copies())),
                            Html.join(
                                row.row().stream()
                                    .map(
                                        cell ->
                                            tag("td")
                                                .of(value(differences.text().of(cell), 0)))))));
  }

  private Stream<Html> head(String first, IntStream columns) {
    return Stream.concat(Stream.of(first), columns.mapToObj(i -> names[i])).map(tag("th")::of);
  }

  private static Html samples(
      String title, long shown, long total, Stream<Html> head, Stream<Html> rows) {
    String extent =
        shown < total ? " (" + Widgets.grouped(shown) + " of " + Widgets.grouped(total) + ")" : "";
    return shown == 0 ? Html.EMPTY : Widgets.section(title + extent, Widgets.table(head, rows));
  }

  /** Of a long text, a stretch that includes the character at {@code focus}. */
  private static Html value(@Nullable String text, int focus) {
    if (text == null || text.isEmpty()) {
      return tag("span", "absent").of(text == null ? "NULL" : "empty text");
    }
    int[] characters = text.codePoints().toArray();
    int from = focus < MAX_CELL_CHARACTERS ? 0 : focus - MAX_CELL_CHARACTERS / 2;
    int count = Math.min(MAX_CELL_CHARACTERS, characters.length - from);
    String extent =
        String.format(
            Locale.ROOT, "characters %,d to %,d of %,d", from + 1, from + count, characters.length);
    return Html.join(
        Widgets.value(new String(characters, from, count)),
        count < characters.length ? tag("div", "absent").of(extent) : Html.EMPTY);
  }
}
