package io.tablewright.refresh;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.Staged;
import io.tablewright.api.task.Result;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Optional;

/** The commit of a refresh or a rollback, and a result that stays true to it whatever follows. */
final class CommitReport {
  private final Context context;
  private final Result.Builder result = Result.builder();
  private Optional<String> published = Optional.empty();

  CommitReport(Context context) {
    this.context = context;
  }

  Result.Builder result() {
    return result;
  }

  /** Does a task's whole work. What fails once the rows are in place goes into the result. */
  Result of(Storage.Request<Result> work) throws IOException {
    try {
      return work.call();
    } catch (Exception | LinkageError failure) {
      // Exception, as Spark throws checked ones without declaring them.
      if (published.isEmpty()) {
        throw failure;
      }
      String message =
          published.get()
              + ": the data is in place, so do not run the command again. This failed afterwards:\n  "
              + TablewrightException.describe(failure);
      return result.status(Status.FAILED).message(context.redact(message)).build();
    }
  }

  /** Returns only if the rows are in place. */
  void commit(Object table, Staged staged) throws IOException {
    long start = System.nanoTime();
    Outcome outcome = staged.commit();
    if (outcome.kind() == Outcome.Kind.UNKNOWN) {
      throw TablewrightException.failed(
          table,
          "the exchange stopped halfway: " + outcome.reason(),
          "No row is lost, and the next refresh or rollback finishes or undoes it");
    }
    outcome.orThrow(table);
    markDone(table);
    result.number(
        "exchange_seconds", BigDecimal.valueOf((System.nanoTime() - start) / 1_000_000, 3));
  }

  /** Notes that the table has the rows that the user asked for. */
  void markDone(Object table) {
    published = Optional.of(table.toString());
    result.published(true);
  }
}
