package io.tablewright.refresh;

import static io.tablewright.support.html.Html.tag;

import io.tablewright.api.Context;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Table;
import io.tablewright.diff.report.DiffReport;
import io.tablewright.diff.report.ReportFacts;
import io.tablewright.support.check.CheckResults;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.html.Html;
import io.tablewright.support.html.Page;
import io.tablewright.support.html.Widgets;
import io.tablewright.support.html.Widgets.Tone;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;

/** The page of a refresh: its checks, and the live rows against the new ones. */
final class RefreshReport {
  static final Option<String> OPTION =
      Page.option("Write the checks, and the live rows against the new, as a web page.");

  private final Options options;
  private final Context context;
  private final Html started;
  private final Optional<Table> table;
  private final Table source;
  private final SourceReader reader;

  RefreshReport(
      Optional<Table> table, Table source, SourceReader reader, Options options, Context context)
      throws IOException {
    if (options.has(OPTION)) {
      Page.requireLasting(context.engine(), options.get(OPTION));
    }
    this.table = table;
    this.source = source;
    this.reader = reader;
    this.options = options;
    this.context = context;
    this.started = ReportFacts.ofRun(context);
  }

  void write(CheckResults results, DiffReport differences, Data live) throws IOException {
    if (options.has(OPTION)) {
      Html left =
          table.isPresent()
              ? ReportFacts.ofTable("Left: live", table.get(), live.origin(), context)
              : Widgets.fact(
                  "Left: live",
                  context.redact(options.get(Replacer.TABLE)) + ", which does not exist yet");
      Html right = ReportFacts.ofTable("Right: new", source, reader.origin(), context);
      write(results, Widgets.section("Live against new", differences.of(Html.join(left, right))));
    }
  }

  /** For a refresh that was refused before its rows could be compared. */
  void write(CheckResults results) throws IOException {
    write(results, Html.EMPTY);
  }

  /** It is written before the exchange, so it says what was allowed and not what was done. */
  private void write(CheckResults results, Html comparison) throws IOException {
    if (!options.has(OPTION)) {
      return;
    }
    List<Option<?>> declared = context.taskOptions().getOrDefault("refresh", List.of());
    List<Html> lines = new ArrayList<>();
    for (Row check : results.rows().values()) {
      boolean passed = check.getBoolean(1);
      lines.add(
          tag("tr")
              .of(
                  tag("td", "outcome", (passed ? Tone.GOOD : Tone.BAD).style())
                      .of(passed ? "passed" : "not passed"),
                  tag("td").of(check.getString(0)),
                  tag("td").of(context.redact(check.getString(2)))));
    }
    Html body =
        Html.join(
            Widgets.facts(started, ReportFacts.ofOptions("Refresh", declared, options, context)),
            results.allPassed()
                ? Widgets.verdict(Tone.GOOD, "The checks allow the refresh.")
                : Widgets.verdict(Tone.BAD, "A check failed, so the table is untouched."),
            Widgets.table(
                Stream.of("Verdict", "Check", "Detail").map(tag("th")::of), lines.stream()),
            comparison);
    DiffReport.write(options.get(OPTION), body, context);
  }
}
