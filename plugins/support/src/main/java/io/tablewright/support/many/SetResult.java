package io.tablewright.support.many;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Status;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The result of a task on many tables: a row for each, and the sums of their numbers. */
public final class SetResult {
  private static final int FAILURES_SHOWN = 10;

  private SetResult() {}

  /**
   * It fails if a table did. The status is then 2 if no table was of any use and each call was
   * wrong, and otherwise 3.
   *
   * @param counterpart the name of the column for the counterpart
   * @param numbers those of a table's summary that its row has. A terminal leaves out the last
   * @param counts numbers about the tables, to follow {@code tables} and {@code failed}
   */
  public static Result.Builder of(
      TableSet set,
      List<TableOutcome> outcomes,
      String counterpart,
      List<String> numbers,
      Map<String, Long> counts) {
    List<TableOutcome> failed = outcomes.stream().filter(TableOutcome::isFailed).collect(toList());
    Result.Builder result =
        Result.builder().number("tables", outcomes.size()).number("failed", failed.size());
    counts.forEach(result::number);
    StructType schema = new StructType();
    for (String name : List.of("table", counterpart, "status")) {
      schema = schema.add(name, DataTypes.StringType);
    }
    for (String name : numbers) {
      schema = schema.add(name, DataTypes.LongType);
      result.number(
          name,
          outcomes.stream()
              .map(outcome -> number(outcome, name))
              .filter(Objects::nonNull)
              .mapToLong(Long::longValue)
              .sum());
    }
    result.rows(
        Rows.of(
            schema.add("detail", DataTypes.StringType),
            outcomes.stream().map(outcome -> row(outcome, numbers)).collect(toList())));
    result.overview(() -> overview(outcomes, numbers.subList(0, numbers.size() - 1)));
    if (!failed.isEmpty()) {
      boolean isWrongCall =
          outcomes.stream().allMatch(outcome -> outcome.result().status() == Status.INVALID);
      result
          .status(isWrongCall ? Status.INVALID : Status.FAILED)
          .message(failures(failed, outcomes.size()));
    } else {
      set.idleOption()
          .ifPresent(
              fault -> result.status(Status.INVALID).message("In none of the tables: " + fault));
    }
    return result;
  }

  private static @Nullable Long number(TableOutcome outcome, String name) {
    Number number = outcome.result().summary().get(name);
    return number == null ? null : number.longValue();
  }

  private static Row row(TableOutcome outcome, List<String> numbers) {
    List<@Nullable Object> values = new ArrayList<>();
    values.add(outcome.table());
    values.add(outcome.counterpart().orElse(null));
    values.add(outcome.word());
    numbers.forEach(name -> values.add(number(outcome, name)));
    values.add(outcome.result().message().orElse(null));
    return RowFactory.create(values.toArray());
  }

  /** Narrow enough for a terminal. */
  private static Rows overview(List<TableOutcome> outcomes, List<String> numbers) {
    StructType schema =
        new StructType().add("table", DataTypes.StringType).add("status", DataTypes.StringType);
    Metadata right = new MetadataBuilder().putBoolean(Rows.ALIGN_RIGHT, true).build();
    for (String name : numbers) {
      schema = schema.add(name, DataTypes.StringType, true, right);
    }
    List<Row> rows = new ArrayList<>();
    for (TableOutcome outcome : outcomes) {
      List<String> cells = new ArrayList<>(List.of(outcome.table(), outcome.word()));
      numbers.forEach(name -> cells.add(Objects.toString(number(outcome, name), "")));
      rows.add(RowFactory.create(cells.toArray()));
    }
    return Rows.of(schema, rows);
  }

  private static String failures(List<TableOutcome> failed, int all) {
    return failed.size() + " of " + all + " tables failed:" + lines(failed);
  }

  /** The messages of the first few tables, each on a line of its own. */
  public static String lines(List<TableOutcome> outcomes) {
    return outcomes.stream()
            .limit(FAILURES_SHOWN)
            .map(outcome -> "\n  " + named(outcome).replace("\n", "\n    "))
            .collect(joining())
        + (outcomes.size() > FAILURES_SHOWN ? "\n  --format json or csv has the others." : "");
  }

  private static String named(TableOutcome outcome) {
    String message = outcome.result().message().orElse("");
    return message.startsWith(outcome.table() + ":") ? message : outcome.table() + ": " + message;
  }
}
