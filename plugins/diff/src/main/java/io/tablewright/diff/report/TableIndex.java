package io.tablewright.diff.report;

import static io.tablewright.support.html.Html.tag;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Status;
import io.tablewright.support.html.Html;
import io.tablewright.support.html.Widgets;
import io.tablewright.support.html.Widgets.Tone;
import io.tablewright.support.many.TableOutcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Many comparisons: an index with what needs attention first, and then the details of each. */
public final class TableIndex {
  private static final List<String> NUMBERS =
      List.of("left_rows", "right_rows", "added", "removed", "changed");
  private static final String INDEX = "index";

  private final List<TableOutcome> outcomes;
  private final Map<String, Html> details;

  /** Takes the {@link DiffReport} of each table that was compared, by the table's name. */
  public TableIndex(List<TableOutcome> outcomes, Map<String, Html> details) {
    this.outcomes =
        outcomes.stream().sorted(comparing(TableIndex::tone).reversed()).collect(toList());
    this.details = details;
  }

  private static Tone tone(TableOutcome outcome) {
    return outcome.isFailed()
        ? Tone.WARN
        : outcome.result().status() == Status.OK ? Tone.GOOD : Tone.BAD;
  }

  public Html html() {
    long alone = count(outcome -> tone(outcome) == Tone.BAD && outcome.counterpart().isEmpty());
    long different = count(outcome -> tone(outcome) == Tone.BAD) - alone;
    long failed = count(TableOutcome::isFailed);
    long matching = outcomes.size() - different - alone - failed;
    Stream<Html> head =
        Stream.concat(
            Stream.of("Table", "Verdict").map(tag("th")::of),
            NUMBERS.stream().map(name -> tag("th", "number").of(words(name))));
    return Html.join(
        Widgets.verdict(
            matching == outcomes.size() ? Tone.GOOD : Tone.BAD,
            Widgets.grouped(matching)
                + " of "
                + Widgets.grouped(outcomes.size())
                + " tables match, by the rules that are listed for each."),
        Widgets.totals(
            Widgets.total("Match", matching, Tone.GOOD),
            Widgets.total("Different", different, Tone.BAD),
            Widgets.total("On one side only", alone, Tone.BAD),
            Widgets.total("Not compared", failed, Tone.WARN)),
        tag("div")
            .with("id", INDEX)
            .of(Widgets.section("Tables", Widgets.table(head, positions().mapToObj(this::line)))),
        Html.join(positions().mapToObj(this::article)));
  }

  private long count(Predicate<TableOutcome> test) {
    return outcomes.stream().filter(test).count();
  }

  private IntStream positions() {
    return IntStream.range(0, outcomes.size());
  }

  private Html line(int position) {
    TableOutcome outcome = outcomes.get(position);
    return tag("tr")
        .of(
            tag("td", "name").of(Html.link("t" + position, outcome.table())),
            tag("td", "outcome", tone(outcome).style()).of(words(outcome.word())),
            Html.join(
                NUMBERS.stream()
                    .map(name -> Optional.ofNullable(outcome.result().summary().get(name)))
                    .map(
                        number ->
                            number
                                .map(some -> Widgets.numberCell(some.longValue()))
                                .orElse(tag("td").of()))));
  }

  private Html article(int position) {
    TableOutcome outcome = outcomes.get(position);
    Html body =
        outcome.isFailed() || outcome.counterpart().isEmpty()
            ? Widgets.verdict(tone(outcome), outcome.result().message().orElse(""))
            : requireNonNull(details.get(outcome.table()));
    return tag("article")
        .with("id", "t" + position)
        .of(tag("h2").of(Html.text(outcome.table()), Html.link(INDEX, "Index")), body);
  }

  private static String words(String name) {
    return StringUtils.capitalize(name.replace('_', ' '));
  }
}
