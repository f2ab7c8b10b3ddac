package io.tablewright.count;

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
    return List.of(HISTORY, DAYS);
  }

  @Override
  public List<String> examples() {
    return List.of("alerts audit/row_counts", "alerts audit/row_counts --days 7 --format json");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  @Override
  public Task create(Options options) {
    return context -> {
      AlertReview review =
          AlertReview.of(new History(options.get(HISTORY), context).rows(), options.get(DAYS));
      List<Alert> alerts = review.alerts();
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
      return result.status(alerts.isEmpty() ? Status.OK : Status.REFUSED).build();
    };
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
