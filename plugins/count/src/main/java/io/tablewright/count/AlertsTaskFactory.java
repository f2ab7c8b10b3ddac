package io.tablewright.count;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Status;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.count.alert.Alert;
import io.tablewright.count.alert.Commit;
import io.tablewright.count.alert.Thresholds;
import io.tablewright.support.TableSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Declares the alerts task. */
final class AlertsTaskFactory implements TaskFactory {
  static final Option<String> HISTORY =
      Option.text("history", "HISTORY", "The table that count --history keeps.")
          .table()
          .positional()
          .required();
  static final Option<Integer> DAYS =
      Option.integer("days", 1, "How many days to judge, up to the history's latest.")
          .withDefault("1");

  private static final int ALERTS_NAMED = 5;
  private static final StructType SCHEMA =
      new StructType()
          .add("stat_date", DataTypes.DateType)
          .add("table", DataTypes.StringType)
          .add("alert", DataTypes.StringType)
          .add("row_count", DataTypes.LongType)
          .add("previous", DataTypes.LongType)
          .add("expected", DataTypes.LongType)
          .add("version", DataTypes.LongType)
          .add("operation", DataTypes.StringType)
          .add("detail", DataTypes.StringType);

  @Override
  public String name() {
    return "alerts";
  }

  @Override
  public String summary() {
    return "Find tables that shrank, grew, emptied, stalled, vanished or failed in a history.";
  }

  @Override
  public List<Option<?>> options() {
    List<Option<?>> options = new ArrayList<>(List.of(HISTORY, DAYS));
    options.addAll(Thresholds.OPTIONS);
    options.addAll(List.of(TableSelection.INCLUDE, TableSelection.EXCLUDE));
    return options;
  }

  @Override
  public List<String> examples() {
    return List.of(
        "alerts audit/row_counts",
        "alerts audit/row_counts --stale-after 26h --min-rows 1",
        "alerts audit/row_counts --days 7 --format json");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  @Override
  public Task create(Options options) {
    return context -> {
      String history = options.get(HISTORY);
      Thresholds thresholds = new Thresholds(options);
      TableSelection selection = new TableSelection(context, options);
      AlertReview review =
          AlertReview.of(
              new History(history, context).rows(),
              options.get(DAYS),
              thresholds,
              selection::isWanted);
      if (review.series().isEmpty()
          && (options.has(TableSelection.INCLUDE) || options.has(TableSelection.EXCLUDE))) {
        throw TableSelection.noneLeft();
      }
      selection.requireEachIncluded();
      List<Alert> alerts = new ArrayList<>(review.alerts());
      thresholds
          .judgeHistory(history, review.series().values(), context.clock().instant())
          .ifPresent(alerts::add);
      long untimed = thresholds.untimed(review.series().values());
      if (untimed > 0) {
        context.say(
            "--stale-after cannot judge "
                + untimed
                + " of the tables, which have neither commits nor files.");
      }
      Result.Builder result =
          Result.builder()
              .number("tables", review.series().size())
              .number("not_judged", review.notJudged())
              .number("alerts", alerts.size())
              .rows(Rows.of(SCHEMA, alerts.stream().map(AlertsTaskFactory::row).collect(toList())))
              .overview(() -> Overview.of(alerts));
      for (Alert.Kind kind : Alert.Kind.values()) {
        result.number(
            CountRows.word(kind), alerts.stream().filter(alert -> alert.kind() == kind).count());
      }
      return alerts.isEmpty()
          ? result.build()
          : result.status(Status.REFUSED).message(message(alerts)).build();
    };
  }

  /** For a pipeline's result and its notices, which show no rows. */
  private static String message(List<Alert> alerts) {
    return alerts.size()
        + (alerts.size() == 1 ? " alert:" : " alerts:")
        + alerts.stream()
            .limit(ALERTS_NAMED)
            .map(
                alert ->
                    "\n  "
                        + alert.table()
                        + ": "
                        + CountRows.word(alert.kind())
                        + ". "
                        + alert.describe())
            .collect(joining());
  }

  private static Row row(Alert alert) {
    return RowFactory.create(
        alert.date(),
        alert.table(),
        CountRows.word(alert.kind()),
        alert.after().flatMap(point -> Optional.ofNullable(point.rows())).orElse(null),
        alert.before().flatMap(point -> Optional.ofNullable(point.rows())).orElse(null),
        alert.expected().orElse(null),
        alert.commit().map(Commit::version).orElse(null),
        alert.commit().flatMap(commit -> Optional.ofNullable(commit.operation())).orElse(null),
        alert.describe());
  }
}
