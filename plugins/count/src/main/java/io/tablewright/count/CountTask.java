package io.tablewright.count;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.CountScope;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.Tally;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Task;
import io.tablewright.count.CountTaskFactory.Versions;
import io.tablewright.count.alert.Thresholds;
import io.tablewright.support.TableSelection;
import io.tablewright.support.html.Page;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Finds tables, counts them, and keeps the counts. */
final class CountTask implements Task {
  private final Options options;

  CountTask(Options options) {
    this.options = options;
  }

  @Override
  public Result run(Context context) throws IOException {
    Optional<String> report = options.find(CountTaskFactory.REPORT);
    if (report.isPresent()) {
      Page.requireLasting(context.engine(), report.get());
    }
    Instant now = context.clock().instant();
    LocalDate today = context.date();
    List<Table> tables = new TableSelection(context, options).tables();
    Optional<History> history =
        options.find(CountTaskFactory.HISTORY).map(name -> new History(name, context));
    Map<String, ResumePoint> known = history.isPresent() ? history.get().bookmarks() : Map.of();
    List<TableCounts> counted =
        new CountRunner(context, options.get(CountTaskFactory.ESTIMATE))
            .count(tables, table -> scope(table, known));

    List<String> faults = new ArrayList<>();
    List<TableCounts> failed = counted.stream().filter(TableCounts::hasFailed).collect(toList());
    if (!failed.isEmpty()) {
      faults.add(failures(failed, counted.size()));
    }

    boolean stored = false;
    try {
      if (history.isPresent()) {
        history.get().store(counted, now, today);
        stored = true;
      }
    } catch (Exception unstored) {
      // Exception, as Spark throws checked ones without declaring them. The counts still stand.
      faults.add("The counts were not stored: " + TablewrightException.describe(unstored));
    }

    if (report.isPresent()) {
      Optional<AlertReview> review =
          stored
              ? Optional.of(AlertReview.of(history.get().rows(), 1, Thresholds.NONE, any -> true))
              : Optional.empty();
      try {
        Path page =
            new LakeReport(counted, known, review)
                .write(context.engine().storage(), report.get(), today);
        context.say("Wrote " + Storage.display(page) + ".");
      } catch (TablewrightException unwritten) {
        faults.add(unwritten.getMessage() + (stored ? " The counts are in the history." : ""));
      }
    }

    Map<String, Long> rows = new LinkedHashMap<>();
    counted.forEach(
        table -> table.rows().ifPresent(count -> rows.put(table.name().reference(), count)));
    Result.Builder result =
        Result.builder()
            .number("tables", counted.size())
            .number("versions", counted.stream().mapToLong(table -> table.counts().size()).sum())
            .number("failed", failed.size())
            .number("unavailable", counted.stream().mapToLong(TableCounts::unavailable).sum())
            .number("rows", rows.values().stream().mapToLong(Long::longValue).sum())
            .tableRows(rows)
            .rows(CountRows.of(counted, today))
            .overview(() -> Overview.of(counted, known, context.engine().timeZone()));
    counted.forEach(table -> table.gauges().forEach(result::gauge));
    counted.stream()
        .flatMap(table -> Stream.ofNullable(table.latest().linesSkipped()))
        .map(Tally.EMPTY::skipping)
        .reduce(Tally::plus)
        .ifPresent(files -> result.linesSkipped(files.linesSkipped()));
    if (!faults.isEmpty()) {
      result.status(Status.FAILED).message(context.redact(String.join("\n", faults)));
    }
    return result.build();
  }

  private CountScope scope(Table table, Map<String, ResumePoint> known) {
    if (options.get(CountTaskFactory.VERSIONS) == Versions.LATEST) {
      return CountScope.LATEST;
    }
    ResumePoint resumePoint = known.get(table.name().reference());
    return resumePoint == null ? CountScope.ALL : resumePoint.remaining();
  }

  private static String failures(List<TableCounts> failed, int total) {
    TableCounts first = failed.get(0);
    return failed.size()
        + " of "
        + total
        + " tables failed. "
        + (failed.size() > 1 ? "The first is " : "")
        + first.name()
        + ": "
        + first.note();
  }
}
