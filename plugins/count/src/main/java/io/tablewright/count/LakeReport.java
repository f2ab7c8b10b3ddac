package io.tablewright.count;

import static io.tablewright.support.html.Html.tag;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.engine.Storage;
import io.tablewright.count.alert.Alert;
import io.tablewright.support.html.Html;
import io.tablewright.support.html.Page;
import io.tablewright.support.html.Widgets;
import io.tablewright.support.html.Widgets.Tone;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** The counts as one page: what needs attention first, then every table with its chart. */
final class LakeReport {
  /** More than a chart can show apart, and few enough for 5,000 tables on a page. */
  private static final int MAX_POINTS = 100;

  private final List<TableCounts> tables;
  private final Map<String, ResumePoint> known;
  private final Optional<AlertReview> review;
  private final Map<String, Alert> alerts = new LinkedHashMap<>();
  private final Map<String, String> shortNames = new HashMap<>();

  LakeReport(
      List<TableCounts> tables, Map<String, ResumePoint> known, Optional<AlertReview> review) {
    this.tables = tables;
    this.known = known;
    this.review = review;
    List<String> names = ShortNames.of(tables.stream().map(TableCounts::name).collect(toList()));
    for (int i = 0; i < names.size(); i++) {
      shortNames.put(tables.get(i).name().reference(), names.get(i));
    }
    review.ifPresent(
        found ->
            found.alerts().stream()
                .filter(alert -> alert.kind() != Alert.Kind.FAILED)
                .forEach(alert -> alerts.put(alert.table(), alert)));
  }

  Path write(Storage storage, String file, LocalDate today) throws IOException {
    long failed = tables.stream().filter(TableCounts::hasFailed).count();
    Html body =
        Html.join(
            verdict(failed),
            Widgets.totals(
                Widgets.total("Tables", tables.size(), Tone.PLAIN),
                Widgets.total(
                    "Rows",
                    tables.stream().mapToLong(table -> table.rows().orElse(0L)).sum(),
                    Tone.PLAIN),
                Widgets.total("Failed", failed, Tone.BAD),
                review.isPresent()
                    ? Widgets.total("Alerts", alerts.size(), Tone.WARN)
                    : Html.EMPTY),
            failed + alerts.size() == 0
                ? Html.EMPTY
                : Widgets.section("Needs attention", attention()),
            Widgets.section("Tables", all()));
    return Page.write(
        storage, file, "Row counts, " + today, body, asset("lake.css"), asset("lake.js"));
  }

  private Html verdict(long failed) {
    if (failed + alerts.size() == 0) {
      return Widgets.verdict(
          Tone.GOOD, "Every table was counted" + review.map(LakeReport::allClear).orElse("."));
    }
    long needy = failed + alerts.size();
    return Widgets.verdict(
        failed > 0 ? Tone.BAD : Tone.WARN,
        Widgets.grouped(needy)
            + (needy == 1 ? " finding needs" : " findings need")
            + " attention.");
  }

  private static String allClear(AlertReview review) {
    return review.notJudged() == 0
        ? ", and none is unusual."
        : ". Not yet judged, for too short a history: " + Widgets.grouped(review.notJudged()) + ".";
  }

  private Html attention() {
    Stream<Html> failures =
        tables.stream()
            .filter(TableCounts::hasFailed)
            .map(table -> finding(table.name().reference(), "failed", Tone.BAD, table.note()));
    Stream<Html> unusual =
        alerts.values().stream()
            .map(
                alert ->
                    finding(
                        alert.table(), CountRows.word(alert.kind()), Tone.WARN, alert.describe()));
    return Widgets.table(head("Finding", "Table", "Detail"), Stream.concat(failures, unusual));
  }

  private Html finding(String table, String kind, Tone tone, String detail) {
    return tag("tr").of(tag("td", tone.style()).of(kind), name(table), tag("td").of(detail));
  }

  private Html all() {
    Stream<Html> rows =
        tables.stream().sorted(comparing(table -> state(table).equals("ok"))).map(this::row);
    return Widgets.table(
        head(
            "Table",
            "Status",
            "#Rows",
            "#Change",
            "#Version",
            "#Files",
            "#MB",
            "Over time",
            "Note"),
        rows);
  }

  private Html name(String reference) {
    return tag("td", "name")
        .with("title", reference)
        .of(shortNames.getOrDefault(reference, reference));
  }

  private Html row(TableCounts table) {
    String state = state(table);
    Long files = table.latest().files();
    Long bytes = table.latest().bytes();
    Optional<Long> change = table.change(known.get(table.name().reference()));
    return tag("tr")
        .of(
            name(table.name().reference()),
            tag("td", state.equals("ok") ? "" : (table.hasFailed() ? Tone.BAD : Tone.WARN).style())
                .of(state),
            tag("td", "number").of(table.rows().isPresent() ? Overview.rows(table.latest()) : ""),
            tag("td", "number").of(change.map(Overview::signed).orElse("")),
            tag("td", "number").of(Objects.toString(table.latest().version(), "")),
            tag("td", "number", table.hasSmallFiles() ? Tone.WARN.style() : "")
                .of(files == null ? "" : Widgets.grouped(files)),
            tag("td", "number")
                .of(
                    bytes == null
                        ? ""
                        : String.format(Locale.ROOT, "%,.2f", Math.ceil(bytes / 1e4) / 100)),
            tag("td").with("data-series", series(table)).of(),
            tag("td", "faint")
                .of(((table.hasSmallFiles() ? "Many small files. " : "") + table.note()).strip()));
  }

  private String state(TableCounts table) {
    Alert alert = alerts.get(table.name().reference());
    return table.hasFailed() ? "failed" : alert == null ? "ok" : CountRows.word(alert.kind());
  }

  /** As {@code seconds:rows} pairs: the daily counts if there are several, else the versions. */
  private String series(TableCounts table) {
    List<String> daily =
        review
            .map(found -> found.series().getOrDefault(table.name().reference(), List.of()))
            .orElse(List.of())
            .stream()
            .filter(point -> point.rows() != null)
            .map(
                point ->
                    point.date().atStartOfDay().toEpochSecond(ZoneOffset.UTC) + ":" + point.rows())
            .collect(toList());
    List<String> versions =
        table.counts().stream()
            .filter(count -> count.rows() != null && count.committedAt() != null)
            .map(
                count ->
                    requireNonNull(count.committedAt()).getEpochSecond()
                        + ":"
                        + count.rows()
                        + ":"
                        + count.version())
            .collect(toList());
    return String.join(
        " ",
        Overview.spaced(daily.size() > 1 || versions.isEmpty() ? daily : versions, MAX_POINTS));
  }

  /** Titles marked with {@code #} are of numbers. */
  private static Stream<Html> head(String... titles) {
    return Stream.of(titles)
        .map(title -> tag("th", title.startsWith("#") ? "number" : "").of(title.replace("#", "")));
  }

  private static java.net.URL asset(String name) {
    return requireNonNull(LakeReport.class.getResource(name));
  }
}
