package io.tablewright.sql;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Sessions;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.task.Attempt;
import io.tablewright.api.task.Destination;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.api.task.Task;
import io.tablewright.support.ColumnDefaults;
import io.tablewright.support.Metastore;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs statements in order. */
final class SqlTask implements Task {
  /** The SQLSTATE classes of data exceptions, broken constraints and faulty statements. */
  private static final Set<String> CALLERS_FAULTS = Set.of("22", "23", "42");

  private final List<String> statements;
  private final Options options;

  SqlTask(List<String> statements, Options options) {
    this.statements = statements;
    this.options = options;
  }

  @Override
  public Result run(Context context) throws IOException {
    Optional<Destination> destination =
        options.has(Destination.TO)
            ? Optional.of(Destination.open(context, options))
            : Optional.empty();
    // A session of its own, so that USE, SET and temporary views end with the task.
    SparkSession spark = Sessions.copyOf(context.engine());
    TablePaths paths = new TablePaths(spark, statements, options, context);
    Result.Builder result = Result.builder().number("statements", statements.size());
    int number = 1;
    try {
      Dataset<Row> rows = execute(paths.resolve(statements.get(0)), spark, context.attempt());
      while (number < statements.size()) {
        rows = execute(paths.resolve(statements.get(number++)), spark, context.attempt());
      }
      paths.files.ifPresent(tally -> result.linesSkipped(tally.linesSkipped()));
      return destination.isPresent()
          ? result
              .number(
                  "rows_written", destination.get().write(Data.of(ColumnDefaults.without(rows))))
              .build()
          : result.rows(evaluate(rows)).build();
    } catch (Exception failure) {
      // Exception, as Spark throws checked ones without declaring them.
      throw explain(number, Metastore.of(spark).explain(failure));
    }
  }

  private static Dataset<Row> execute(String statement, SparkSession spark, Attempt attempt)
      throws IOException {
    if (Statements.isRepeatable(statement)) {
      return spark.sql(statement);
    }
    attempt.changing();
    try {
      return spark.sql(statement);
    } catch (Exception failure) {
      if (isCallersFault(failure)) {
        attempt.unchanged();
      }
      throw failure;
    }
  }

  /** Runs the query to its end, so that it cannot fail when half of its rows are printed. */
  private static Rows evaluate(Dataset<Row> rows) {
    return rows.isLocal()
        ? Rows.of(rows.schema(), rows.collectAsList())
        : Rows.of(rows.schema(), rows.localCheckpoint()::toLocalIterator);
  }

  private static TablewrightException explain(int number, Throwable failure) {
    return TablewrightException.within(failure)
        .orElseGet(
            () -> {
              Status status = isCallersFault(failure) ? Status.INVALID : Status.FAILED;
              String cause =
                  failure instanceof AnalysisException
                      ? ((AnalysisException) failure).getSimpleMessage().strip()
                      : TablewrightException.describe(failure);
              String done = number > 1 ? "\nThe statements before it have taken effect." : "";
              return new TablewrightException(status, "Statement " + number + ": " + cause + done)
                  .causedBy(failure);
            });
  }

  private static boolean isCallersFault(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String state =
          cause instanceof SparkThrowable ? ((SparkThrowable) cause).getSqlState() : null;
      if (state != null && CALLERS_FAULTS.contains(state.substring(0, 2))) {
        return true;
      }
    }
    // Spark reports the metastore's failures as analysis errors too, with a cause.
    return failure instanceof AnalysisException && failure.getCause() == null;
  }
}
