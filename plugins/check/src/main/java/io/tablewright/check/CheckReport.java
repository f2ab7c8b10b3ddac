package io.tablewright.check;

import static io.tablewright.support.html.Html.tag;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.tablewright.api.Context;
import io.tablewright.api.task.Rows;
import io.tablewright.support.batch.RowJson;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckResult.Verdict;
import io.tablewright.support.html.Html;
import io.tablewright.support.html.Page;
import io.tablewright.support.html.Widgets;
import io.tablewright.support.html.Widgets.Tone;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The results as one page: what needs attention with its rows first, then every check. */
final class CheckReport {
  private static final Map<Verdict, Tone> TONES =
      Map.of(
          Verdict.PASSED,
          Tone.GOOD,
          Verdict.FAILED,
          Tone.BAD,
          Verdict.WARNING,
          Tone.WARN,
          Verdict.NOT_RUN,
          Tone.PLAIN);

  private final Map<String, List<CheckResult>> results;
  private final Context context;

  CheckReport(Map<String, List<CheckResult>> results, Context context) {
    this.results = results;
    this.context = context;
  }

  Path write(String file, Optional<String> contract) throws IOException {

    Html body =
        Html.join(
            Widgets.facts(
                Widgets.fact("Checked", Widgets.time(context.clock())),
                Widgets.fact("Contract", contract.orElse(""))),
            verdict(),
            Widgets.totals(
                total("Passed", Verdict.PASSED),
                total("Failed", Verdict.FAILED),
                total("Warnings", Verdict.WARNING),
                total("Not run", Verdict.NOT_RUN)),
            Html.join(
                results.entrySet().stream()
                    .sorted(
                        comparing(
                            table ->
                                table.getValue().stream()
                                    .mapToInt(CheckReport::rank)
                                    .min()
                                    .orElse(0)))
                    .map(table -> section(table.getKey(), table.getValue()))));
    return Page.write(
        context.engine().storage(),
        file,
        "Checks",
        body,
        requireNonNull(CheckReport.class.getResource("check.css")));
  }

  private long count(Verdict verdict) {
    return CheckSummary.count(results, verdict);
  }

  private Html total(String label, Verdict verdict) {
    return Widgets.total(label, count(verdict), requireNonNull(TONES.get(verdict)));
  }

  private Html verdict() {
    long failed = count(Verdict.FAILED);
    if (failed > 0) {
      return Widgets.verdict(
          Tone.BAD, Widgets.grouped(failed) + (failed == 1 ? " check" : " checks") + " failed.");
    }
    return count(Verdict.WARNING) + count(Verdict.NOT_RUN) == 0
        ? Widgets.verdict(Tone.GOOD, "Every check passed.")
        : Widgets.verdict(Tone.WARN, "No check failed, but some gave a warning or were not run.");
  }

  private static int rank(CheckResult check) {
    return List.of(Verdict.FAILED, Verdict.WARNING, Verdict.NOT_RUN, Verdict.PASSED)
        .indexOf(check.verdict());
  }

  private Html section(String table, List<CheckResult> checks) {
    Stream<Html> head =
        Stream.of(
            tag("th").of("Verdict"),
            tag("th").of("Check"),
            tag("th", "number").of("Value"),
            tag("th").of("Detail"));
    return Widgets.section(
        context.redact(table),
        Widgets.table(head, checks.stream().sorted(comparing(CheckReport::rank)).map(this::rows)));
  }

  private Html rows(CheckResult check) {
    Html line =
        tag("tr")
            .of(
                tag("td", "outcome", requireNonNull(TONES.get(check.verdict())).style())
                    .of(check.verdict().word()),
                tag("td", "rule").of(check.check()),
                tag("td", "number").of(check.value().map(BigDecimal::toPlainString).orElse("")),
                tag("td").of(check.detail()));
    return Html.join(
        line,
        check
            .failingRows()
            .map(
                rows ->
                    tag("tr", "continued")
                        .of(
                            tag("td").of(),
                            tag("td", "sample").with("colspan", 3).of(sample(rows))))
            .orElse(Html.EMPTY));
  }

  private static Html sample(Rows rows) {
    return Widgets.table(
        Stream.of(rows.schema().fieldNames()).map(name -> tag("th").of(name)),
        StreamSupport.stream(rows.values().spliterator(), false)
            .map(
                row ->
                    tag("tr")
                        .of(
                            IntStream.range(0, row.size())
                                .mapToObj(at -> tag("td").of(cell(row.get(at)))))));
  }

  private static Html cell(@Nullable Object value) {
    return value == null || value.equals("")
        ? tag("span", "absent").of(value == null ? "NULL" : "empty")
        : Widgets.value(RowJson.text(value));
  }
}
