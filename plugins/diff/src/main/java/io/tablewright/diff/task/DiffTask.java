package io.tablewright.diff.task;

import static io.tablewright.diff.task.DiffTaskFactory.LEFT;
import static io.tablewright.diff.task.DiffTaskFactory.REPORT;
import static io.tablewright.diff.task.DiffTaskFactory.RIGHT;

import io.tablewright.api.Context;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Task;
import io.tablewright.diff.engine.DiffLimits;
import io.tablewright.diff.model.Comparison;
import io.tablewright.diff.report.DiffReport;
import io.tablewright.diff.report.ReportFacts;
import io.tablewright.support.conform.IdleOptions;
import io.tablewright.support.html.Html;
import io.tablewright.support.html.Page;
import io.tablewright.support.html.Widgets;
import java.io.IOException;

/** Compares two tables, and reports. */
final class DiffTask implements Task {
  private final Comparison comparison;
  private final Options options;

  DiffTask(Comparison comparison, Options options) {
    this.comparison = comparison;
    this.options = options;
  }

  @Override
  public Result run(Context context) throws IOException {
    if (options.has(REPORT)) {
      Page.requireLasting(context.engine(), options.get(REPORT));
    }
    TablePair pair =
        new TablePair(
            table(context, LEFT), table(context, RIGHT), options, IdleOptions.REFUSE, context);
    return pair.compare(
        comparison,
        pair.read(comparison),
        DiffLimits.of(context.engine()),
        details ->
            DiffReport.write(
                options.get(REPORT),
                Html.join(Widgets.facts(ReportFacts.ofRun(context)), details),
                context));
  }

  private ReadableTable table(Context context, Option<String> side) throws IOException {
    return context
        .tables()
        .get(options.get(side), options.side(side.name()))
        .as(ReadableTable.class, "read");
  }
}
