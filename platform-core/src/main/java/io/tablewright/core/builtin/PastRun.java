package io.tablewright.core.builtin;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Status;
import io.tablewright.core.state.PlannedStep;
import io.tablewright.core.state.RunHeader;
import io.tablewright.core.state.StepOutcome;
import io.tablewright.core.state.StepState;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * One run as its records show it. Processes that were killed, and a scheduler's, leave those too.
 */
final class PastRun {
  static final StructType SCHEMA =
      new StructType()
          .add("pipeline", DataTypes.StringType)
          .add("run_id", DataTypes.StringType)
          .add("date", DataTypes.DateType)
          .add("started_at", DataTypes.TimestampType)
          .add("status", DataTypes.StringType)
          .add("seconds", DataTypes.DoubleType)
          .add("failed_steps", DataTypes.StringType);
  static final StructType STEPS =
      new StructType()
          .add("step", DataTypes.StringType)
          .add("task", DataTypes.StringType)
          .add("status", DataTypes.StringType)
          .add("seconds", DataTypes.DoubleType)
          .add("ended_at", DataTypes.TimestampType)
          .add("detail", DataTypes.StringType);

  private static final String OK = "ok";
  private static final String REFUSED = "refused";
  private static final String FAILED = "failed";
  private static final String UNFINISHED = "unfinished";

  private final String pipeline;
  private final RunHeader header;
  private final Map<String, StepState> states;
  private final List<PlannedStep> steps;
  private final boolean hasFailure;

  PastRun(String pipeline, RunHeader header, Map<String, StepState> states) {
    this.pipeline = pipeline;
    this.header = header;
    this.states = states;
    this.steps =
        header.steps().isEmpty()
            ? states.keySet().stream()
                .map(id -> PlannedStep.of(id, "", false, false))
                .collect(toList())
            : header.steps();
    this.hasFailure = steps.stream().anyMatch(this::hasFailed);
  }

  private boolean hasFailed(PlannedStep step) {
    return ending(step).isPresent() && List.of(FAILED, REFUSED).contains(status(step));
  }

  RunHeader header() {
    return header;
  }

  String status() {
    List<String> words = steps.stream().map(this::status).collect(toList());
    return Stream.of(FAILED, REFUSED, UNFINISHED).filter(words::contains).findFirst().orElse(OK);
  }

  private String status(PlannedStep step) {
    Optional<Status> status = ending(step).map(StepOutcome::status);
    if (status.isEmpty()) {
      return step.isOptional() || (hasFailure && !states.containsKey(step.id()))
          ? "skipped"
          : UNFINISHED;
    }
    if (status.get() == Status.REFUSED) {
      return REFUSED + (step.allowsRefused() ? " (tolerated)" : "");
    }
    return status.get() == Status.OK ? OK : FAILED;
  }

  private Optional<StepOutcome> ending(PlannedStep step) {
    return states.getOrDefault(step.id(), StepState.NEW).ending();
  }

  /** Its time is from its start to the end of its last step. */
  Row row() {
    long millis =
        steps.stream()
            .flatMap(step -> ending(step).stream())
            .mapToLong(
                end ->
                    Math.max(
                        end.duration().toMillis(),
                        Duration.between(header.start(), end.time()).toMillis()))
            .max()
            .orElse(0);
    String failed =
        steps.stream().filter(this::hasFailed).map(PlannedStep::id).collect(joining(", "));
    return RowFactory.create(
        pipeline,
        header.id(),
        header.date(),
        header.start().truncatedTo(ChronoUnit.SECONDS),
        status(),
        millis / 1000.0,
        failed);
  }

  List<Row> steps() {
    List<Row> rows = new ArrayList<>();
    for (PlannedStep step : steps) {
      Optional<StepOutcome> end = ending(step);
      rows.add(
          RowFactory.create(
              step.id(),
              step.task(),
              status(step),
              end.map(own -> own.duration().toMillis() / 1000.0).orElse(null),
              end.map(own -> own.time().truncatedTo(ChronoUnit.SECONDS)).orElse(null),
              end.map(StepOutcome::detail).orElse("")));
    }
    return rows;
  }
}
