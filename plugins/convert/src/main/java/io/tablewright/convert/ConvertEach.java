package io.tablewright.convert;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Table;
import io.tablewright.api.task.Destination;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Task;
import io.tablewright.support.RejectStore;
import io.tablewright.support.many.SetResult;
import io.tablewright.support.many.TableCall;
import io.tablewright.support.many.TableOutcome;
import io.tablewright.support.many.TableSet;
import io.tablewright.support.schema.SchemaSource;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Converts each of many tables into a table of its own. */
final class ConvertEach implements Task {
  private static final String SKIPPED = "skipped";
  private static final List<String> NUMBERS =
      List.of("rows_read", "rows_written", "rows_rejected", "rows_published", "lines_skipped");

  private final String task;
  private final Options options;

  ConvertEach(String task, Options options) {
    this.task = task;
    this.options = options;
  }

  @Override
  public Result run(Context context) throws IOException {
    TableSet set =
        new TableSet(
            task,
            options.get(ConvertTaskFactory.FILES),
            List.of(Destination.TO, RejectStore.OPTION),
            options,
            options,
            context);
    List<TableOutcome> outcomes = set.run(ConvertEach::convert);
    long skipped = outcomes.stream().filter(outcome -> outcome.word().equals(SKIPPED)).count();
    return SetResult.of(set, outcomes, "target", NUMBERS, Map.of(SKIPPED, skipped)).build();
  }

  private static TableOutcome convert(TableCall call) throws IOException {
    Options own = call.options();
    Table source = call.table(own);
    SchemaSource.check(own);
    Destination destination = Destination.open(call, own);
    Result result = new ConvertTask(own).convert(List.of(source), destination, call, call);
    String word =
        result.status() != Status.OK
            ? TableOutcome.FAILED
            : destination.isIgnored() ? SKIPPED : "ok";
    return TableOutcome.of(call.name(), call.filled(Destination.TO), word, result);
  }
}
