package io.tablewright.diff.task;

import static io.tablewright.diff.task.DiffTaskFactory.COLUMNS;
import static io.tablewright.diff.task.DiffTaskFactory.EMPTY_AS_NULL;
import static io.tablewright.diff.task.DiffTaskFactory.EXPECT_CHANGED;
import static io.tablewright.diff.task.DiffTaskFactory.IGNORE;
import static io.tablewright.diff.task.DiffTaskFactory.IGNORE_CASE;
import static io.tablewright.diff.task.DiffTaskFactory.KEY;
import static io.tablewright.diff.task.DiffTaskFactory.LEFT;
import static io.tablewright.diff.task.DiffTaskFactory.NAME;
import static io.tablewright.diff.task.DiffTaskFactory.REPORT;
import static io.tablewright.diff.task.DiffTaskFactory.RIGHT;
import static io.tablewright.diff.task.DiffTaskFactory.SAMPLES;
import static io.tablewright.diff.task.DiffTaskFactory.TOLERANCE;
import static io.tablewright.diff.task.DiffTaskFactory.WHERE;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Tally;
import io.tablewright.api.task.Destination;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.diff.Differ;
import io.tablewright.diff.Differences;
import io.tablewright.diff.engine.DiffLimits;
import io.tablewright.diff.model.Comparison;
import io.tablewright.diff.report.DiffReport;
import io.tablewright.diff.report.ReportFacts;
import io.tablewright.support.conform.IdleOptions;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.html.Html;
import io.tablewright.support.many.TableSet;
import io.tablewright.support.schema.SchemaSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Two tables, and the options by which they are read and compared. */
final class TablePair {
  private static final StructType COLUMN_CHANGES =
      new StructType().add("column", DataTypes.StringType).add("changed", DataTypes.LongType);

  private static final StructType MISMATCHES =
      new StructType()
          .add("column", DataTypes.StringType)
          .add("left_type", DataTypes.StringType)
          .add("right_type", DataTypes.StringType);

  /** These say what is reported, or are shown as the comparison has them. */
  private static final List<Option<?>> NO_READING =
      List.of(
          LEFT,
          RIGHT,
          KEY,
          COLUMNS,
          IGNORE,
          WHERE,
          TOLERANCE,
          IGNORE_CASE,
          EMPTY_AS_NULL,
          EXPECT_CHANGED,
          SAMPLES,
          REPORT,
          Destination.TO,
          Destination.MODE);

  private final DiffSide left;
  private final DiffSide right;
  private final Options options;
  private final IdleOptions idle;
  private final Context context;
  private final Optional<Destination> destination;

  /** Takes the part of a report that is about this pair. */
  @FunctionalInterface
  interface Reporting {
    void accept(Html details) throws IOException;
  }

  TablePair(
      ReadableTable left, ReadableTable right, Options options, IdleOptions idle, Context context)
      throws IOException {
    this.left = new DiffSide(left, LEFT.name(), options, idle, context.engine());
    this.right = new DiffSide(right, RIGHT.name(), options, idle, context.engine());
    this.options = options;
    this.idle = idle;
    this.context = context;
    this.destination =
        options.has(Destination.TO)
            ? Optional.of(Destination.open(context, options)).filter(it -> !it.isIgnored())
            : Optional.empty();
    if (options.has(Destination.TO) && destination.isEmpty()) {
      context.say(
          options.get(Destination.TO) + " exists, and keeps the differences of an earlier run.");
    }
  }

  /** That of the left table, or else of the right, by the names that it is read with. */
  List<String> primaryKey() throws IOException {
    List<String> key = left.primaryKey();
    return key.isEmpty() ? right.primaryKey() : key;
  }

  TypedSides read(Comparison comparison) throws IOException {
    Optional<StructType> schema = SchemaSource.read(options, context, left.reader().name());
    TypedSides sides = TypedSides.read(left, right, schema, comparison);
    SourceReader.requireEffect(List.of(left.reader(), right.reader()), false, idle);
    return sides;
  }

  Result compare(Comparison comparison, TypedSides sides, DiffLimits limits, Reporting reporting)
      throws IOException {
    try (Differ differ =
        new Differ(comparison, context.engine(), sides.left(), sides.right(), limits)) {
      differ.cautions().forEach(context::say);
      Differences differences = compare(differ);
      sides.requireAllRead();
      // The table comes last, as nothing that can fail may follow an append.
      if (options.has(REPORT)) {
        reporting.accept(new DiffReport(comparison, differences).of(facts(sides)));
      }
      if (destination.isPresent()) {
        destination.get().write(differ.differenceTable(differences));
      }
      return result(differences, sides);
    }
  }

  private Html facts(TypedSides sides) throws IOException {
    List<Option<?>> reading = new ArrayList<>(context.taskOptions().getOrDefault(NAME, List.of()));
    reading.removeAll(NO_READING);
    reading.removeAll(TableSet.OPTIONS);
    return Html.join(
        ReportFacts.ofTable("Left", left.table(), left.reader().origin(), context),
        ReportFacts.ofTable("Right", right.table(), right.reader().origin(), context),
        ReportFacts.ofOptions("Read with", reading, options, context),
        ReportFacts.ofLinesSkipped(sides.tally().map(Tally::linesSkipped).orElse(Map.of())));
  }

  /** Exit status 1 says that the tables differ, so a value that cannot be read gets another. */
  private static Differences compare(Differ differ) throws IOException {
    try {
      return differ.compare();
    } catch (Exception failure) {
      // Exception, as Spark throws checked ones without declaring them.
      if (TablewrightException.within(failure)
          .filter(fault -> fault.status() == Status.REFUSED)
          .isPresent()) {
        throw new TablewrightException(Status.INVALID, TablewrightException.describe(failure));
      }
      throw failure;
    }
  }

  private static Result result(Differences differences, TypedSides sides) throws IOException {
    List<Row> columns = new ArrayList<>();
    differences
        .changedByColumn()
        .forEach((name, rows) -> columns.add(RowFactory.create(name, rows)));
    List<Row> changed = columns.stream().filter(row -> row.getLong(1) > 0).collect(toList());
    List<Row> mismatches =
        differences.mismatches().stream()
            .map(
                column -> RowFactory.create(column.column(), column.leftType(), column.rightType()))
            .collect(toList());
    Result.Builder result =
        Result.builder()
            .rows(Rows.of(COLUMN_CHANGES, columns))
            .overview(() -> Rows.of(COLUMN_CHANGES, changed))
            .extra("mismatched_columns", Rows.of(MISMATCHES, mismatches));
    differences.addNumbersTo(result);
    sides.tally().ifPresent(tally -> result.linesSkipped(tally.linesSkipped()));
    differences.addSamplesTo(result);
    if (differences.surprise().isPresent()) {
      String hints = differences.hints().stream().map(hint -> "\n" + hint).collect(joining());
      result.status(Status.REFUSED).message(differences.verdict() + hints);
    }
    return result.build();
  }
}
