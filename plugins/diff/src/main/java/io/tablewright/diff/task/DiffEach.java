package io.tablewright.diff.task;

import static io.tablewright.diff.task.DiffTaskFactory.LEFT;
import static io.tablewright.diff.task.DiffTaskFactory.NAME;
import static io.tablewright.diff.task.DiffTaskFactory.REPORT;
import static io.tablewright.diff.task.DiffTaskFactory.RIGHT;
import static io.tablewright.diff.task.DiffTaskFactory.SAMPLES;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.task.Destination;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Task;
import io.tablewright.diff.engine.DiffLimits;
import io.tablewright.diff.report.DiffReport;
import io.tablewright.diff.report.ReportFacts;
import io.tablewright.diff.report.TableIndex;
import io.tablewright.support.html.Html;
import io.tablewright.support.html.Page;
import io.tablewright.support.html.Widgets;
import io.tablewright.support.many.SetResult;
import io.tablewright.support.many.TableCall;
import io.tablewright.support.many.TableOutcome;
import io.tablewright.support.many.TableSet;
import io.tablewright.support.schema.SchemaSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Compares each of many tables with its counterpart, and finds those that only one side has. */
final class DiffEach implements Task {
  static final String EQUAL = "equal";
  static final String DIFFERENT = "different";
  private static final List<String> NUMBERS =
      List.of(
          "left_rows", "right_rows", "added", "removed", "changed", "unchanged", "duplicate_keys");

  /** The side that a pattern finds, and the side that is named after it. */
  private final Option<String> listed;

  private final Option<String> named;
  private final Options options;

  DiffEach(Option<String> named, Options options) {
    this.listed = named.equals(LEFT) ? RIGHT : LEFT;
    this.named = named;
    this.options = options;
  }

  @Override
  public Result run(Context context) throws IOException {
    if (options.has(REPORT)) {
      Page.requireLasting(context.engine(), options.get(REPORT));
    }
    Html started = ReportFacts.ofRun(context);
    TableSet set =
        new TableSet(
            NAME,
            List.of(options.get(listed)),
            List.of(named, Destination.TO),
            options,
            options.side(listed.name()),
            context);
    Counterparts others = new Counterparts(options.get(listed), named, options, set, context);
    Map<String, Html> details = new ConcurrentHashMap<>();
    List<TableOutcome> outcomes =
        new ArrayList<>(set.run(call -> compare(call, others, set, details)));
    for (Table stranger : others.unclaimed()) {
      String name = stranger.name().reference();
      outcomes.add(
          stranger instanceof BrokenTable
              ? set.failed(name, Optional.empty(), broken((BrokenTable) stranger))
              : alone(name, named));
    }
    List<TableOutcome> different =
        outcomes.stream()
            .filter(outcome -> !outcome.isFailed() && outcome.result().status() != Status.OK)
            .collect(toList());
    Result.Builder all =
        SetResult.of(
            set, outcomes, "counterpart", NUMBERS, Map.of(DIFFERENT, (long) different.size()));
    Result result = all.build();
    if (!different.isEmpty()) {
      String which =
          different.size()
              + " of "
              + outcomes.size()
              + " tables differ:"
              + SetResult.lines(different);
      result =
          all.status(result.status() == Status.OK ? Status.REFUSED : result.status())
              .message(which + result.message().map(more -> "\n" + more).orElse(""))
              .build();
    }
    if (options.has(REPORT)) {
      Html facts =
          Widgets.facts(
              Widgets.fact("Left", context.redact(options.get(LEFT))),
              Widgets.fact("Right", context.redact(options.get(RIGHT))),
              started,
              ReportFacts.ofOptions("Options", relaxing(context), options, context));
      DiffReport.write(
          options.get(REPORT), Html.join(facts, new TableIndex(outcomes, details).html()), context);
    }
    return result;
  }

  private static List<Option<?>> relaxing(Context context) {
    List<Option<?>> all = new ArrayList<>(context.taskOptions().getOrDefault(NAME, List.of()));
    all.removeAll(List.of(LEFT, RIGHT, REPORT, SAMPLES, TableSet.PARALLEL));
    return all;
  }

  private static TablewrightException broken(BrokenTable table) {
    return new TablewrightException(table.status(), table.reason());
  }

  private static TableOutcome alone(String table, Option<String> side) {
    Result result =
        Result.builder()
            .status(Status.REFUSED)
            .message("Only the " + side.name() + " side has it.")
            .build();
    return TableOutcome.of(table, Optional.empty(), "only_" + side.name(), result);
  }

  private TableOutcome compare(
      TableCall call, Counterparts others, TableSet set, Map<String, Html> details)
      throws IOException {
    ReadableTable own = call.table(call.options().side(listed.name()));
    Optional<Table> found = others.claim(call);
    if (found.isEmpty()) {
      return alone(call.name(), listed);
    }
    SchemaSource.check(call.options());
    ReadableTable other = found.get().as(ReadableTable.class, "read");
    TablePair pair =
        listed.equals(LEFT)
            ? new TablePair(own, other, call.options(), call, call)
            : new TablePair(other, own, call.options(), call, call);
    FittedComparison fitted = new FittedComparison(call, pair);
    Result result =
        pair.compare(
            fitted.comparison(),
            fitted.sides(),
            DiffLimits.of(call.engine(), set.parallel()),
            html -> details.put(call.name(), html));
    String word =
        result.status() != Status.OK
            ? DIFFERENT
            : requireNonNull(result.summary().get("changed")).longValue() > 0
                ? "as_expected"
                : EQUAL;
    // Without the samples, which hundreds of tables need not keep in memory.
    Result.Builder brief = Result.builder().status(result.status());
    result.summary().forEach(brief::number);
    result.message().ifPresent(brief::message);
    return TableOutcome.of(call.name(), Optional.of(other.name().reference()), word, brief.build());
  }
}
