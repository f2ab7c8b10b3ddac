package io.tablewright.core.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Status;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.core.job.JobReport;
import io.tablewright.core.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The lines of all steps, and the pipeline's result that they add up to. */
final class StepResults {
  private static final StructType SCHEMA =
      new StructType()
          .add("step", DataTypes.StringType)
          .add("task", DataTypes.StringType)
          .add("status", DataTypes.StringType)
          .add("seconds", DataTypes.DoubleType)
          .add("attempts", DataTypes.IntegerType)
          .add("detail", DataTypes.StringType);
  private static final DataType NUMBERS =
      DataTypes.createMapType(DataTypes.StringType, DataTypes.createDecimalType(38, 9));
  private static final int DETAIL_WIDTH = 100;
  private static final int FAILURES_NAMED = 10;

  private final List<Step> steps;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<String, StepResult> lines = new ConcurrentHashMap<>();
  private final Map<String, Integer> attempts = new ConcurrentHashMap<>();

  private final Set<String> reopened = ConcurrentHashMap.newKeySet();

  StepResults(Step root) {
    this.steps = root.tasks().collect(toList());
    steps.forEach(step -> positions.put(step.id(), positions.size()));
  }

  /** The result of a run that is only planned. */
  static Result.Builder planned(Step root) {
    return new StepResults(root).table();
  }

  int position(Step step) {
    return requireNonNull(positions.get(step.id()));
  }

  Optional<StepResult> line(Step step) {
    return Optional.ofNullable(lines.get(step.id()));
  }

  boolean isWorthRetrying(Step step) {
    return lineOf(step).isWorthRetrying();
  }

  void countAttempt(Step step) {
    attempts.merge(step.id(), 1, Integer::sum);
  }

  void put(Step step, StepResult line) {
    lines.put(step.id(), line);
  }

  /** Whether any task has been started in this process. */
  boolean hasStartedAny() {
    return !attempts.isEmpty();
  }

  /** Has the tasks of a step run anew, even if they have finished. */
  void reopen(Step step) {
    step.tasks()
        .map(Step::id)
        .forEach(
            id -> {
              lines.remove(id);
              reopened.add(id);
            });
  }

  boolean isReopened(Step step) {
    return reopened.contains(step.id());
  }

  /** Skips a step, and all within it. */
  void skip(Step step, String reason) {
    step.tasks().forEach(task -> put(task, StepResult.skipped(reason)));
  }

  /** One for each step that has ended, in this process or an earlier one. */
  List<JobReport> reports(String name) {
    List<JobReport> reports = new ArrayList<>();
    for (Step step : steps) {
      StepResult line = lineOf(step);
      line.ending()
          .ifPresent(
              end -> {
                Result.Builder counted =
                    Result.builder().status(line.status()).tableRows(end.result().tableRows());
                end.result().summary().forEach(counted::number);
                end.result().gauges().forEach(counted::gauge);
                reports.add(
                    JobReport.of(
                        name,
                        step.id(),
                        step.origin(),
                        end.time(),
                        end.duration(),
                        counted.build()));
              });
    }
    return reports;
  }

  Result result(String name, Status status) {
    Result.Builder result = table().status(status);
    if (status != Status.OK) {
      StringJoiner message = new StringJoiner("\n  ");
      message.add(name + " did not finish. Once the cause is mended, --resume carries on.");
      steps.stream()
          .filter(step -> lineOf(step).status() != Status.OK)
          .limit(FAILURES_NAMED)
          .forEach(step -> message.add(step.id() + ": " + lineOf(step).describe()));
      result.message(message.toString());
    }
    return result.build();
  }

  private Result.Builder table() {
    List<Row> rows = new ArrayList<>();
    List<Row> overview = new ArrayList<>();
    long succeeded = 0;
    long skipped = 0;
    long tolerated = 0;
    Result.Builder result = Result.builder();
    for (Step step : steps) {
      StepResult line = lineOf(step);
      skipped += line.ending().isEmpty() ? 1 : 0;
      succeeded += line.ending().isPresent() && line.status() == Status.OK ? 1 : 0;
      tolerated += line.isTolerated() ? 1 : 0;
      line.ending()
          .ifPresent(
              end ->
                  end.result()
                      .extras()
                      .forEach((name, sample) -> result.extra(step.id() + "." + name, sample)));
      int tries = attempts.getOrDefault(step.id(), 0);
      Map<String, Number> numbers =
          line.ending().map(end -> end.result().summary()).orElse(Map.of());
      String brief =
          StringUtils.abbreviate(StringUtils.normalizeSpace(line.detail()), DETAIL_WIDTH);
      overview.add(
          RowFactory.create(step.id(), step.origin(), line.shown(), line.seconds(), tries, brief));
      rows.add(
          RowFactory.create(
              step.id(),
              step.origin(),
              line.word(),
              line.seconds(),
              tries,
              line.detail(),
              numbers,
              line.isTolerated()));
    }
    return result
        .number("succeeded", succeeded)
        .number("failed", steps.size() - succeeded - skipped)
        .number("skipped", skipped)
        .number("tolerated", tolerated)
        .rows(Rows.of(SCHEMA.add("summary", NUMBERS).add("tolerated", DataTypes.BooleanType), rows))
        .overview(() -> Rows.of(SCHEMA, overview));
  }

  private StepResult lineOf(Step step) {
    return line(step).orElse(StepResult.PLANNED);
  }
}
