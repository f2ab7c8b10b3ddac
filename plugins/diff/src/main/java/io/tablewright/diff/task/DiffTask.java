package io.tablewright.diff.task;

import static io.tablewright.diff.task.DiffTaskFactory.LEFT;
import static io.tablewright.diff.task.DiffTaskFactory.REPORT;
import static io.tablewright.diff.task.DiffTaskFactory.RIGHT;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.task.Destination;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.api.task.Task;
import io.tablewright.diff.Differ;
import io.tablewright.diff.Differences;
import io.tablewright.diff.engine.DiffLimits;
import io.tablewright.diff.model.Comparison;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.html.Html;
import io.tablewright.support.html.Page;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Compares two tables, and reports. */
final class DiffTask implements Task {
  private static final StructType COLUMN_CHANGES =
      new StructType().add("column", DataTypes.StringType).add("changed", DataTypes.LongType);
  private static final StructType MISMATCHES =
      new StructType()
          .add("column", DataTypes.StringType)
          .add("left_type", DataTypes.StringType)
          .add("right_type", DataTypes.StringType);

  private final Comparison comparison;
  private final Options options;

  DiffTask(Comparison comparison, Options options) {
    this.comparison = comparison;
    this.options = options;
  }

  @Override
  public Result run(Context context) throws IOException {
    if (options.has(REPORT)) {
      Page.requireLasting(context.engine(), options.get(REPORT));
    }
    ReadableTable left = table(context, LEFT);
    ReadableTable right = table(context, RIGHT);
    Optional<Destination> destination = destination(context);
    Engine engine = context.engine();

    TypedSides sides =
        TypedSides.read(reader(left, LEFT, engine), reader(right, RIGHT, engine), comparison);
    Differences differences;
    try (Differ differ =
        new Differ(comparison, engine, sides.left(), sides.right(), DiffLimits.of(engine))) {
      differ.cautions().forEach(context::say);
      differences = compare(differ);
      sides.requireAllRead();
      // The table comes last, as nothing that can fail may follow an append.
      if (options.has(REPORT)) {
        Html report = new DiffReport(comparison, differences).of(left.name(), right.name());
        Path page = Page.write(engine.storage(), options.get(REPORT), "Table comparison", report);
        context.say("The report is in " + Storage.display(page));
      }
      if (destination.isPresent()) {
        destination.get().write(differ.differenceTable(differences));
      }
    }
    return result(differences, sides);
  }

  private ReadableTable table(Context context, Option<String> side) throws IOException {
    return context
        .tables()
        .get(options.get(side), options.side(side.name()))
        .as(ReadableTable.class, "read");
  }

  private SourceReader reader(ReadableTable table, Option<String> side, Engine engine) {
    return new SourceReader(List.of(table), options.side(side.name()), engine);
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

  private Optional<Destination> destination(Context context) throws IOException {
    if (!options.has(Destination.TO)) {
      return Optional.empty();
    }
    return Optional.of(Destination.open(context, options)).filter(it -> !it.isIgnored());
  }

  private Result result(Differences differences, TypedSides sides) throws IOException {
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
    sides.addLinesSkippedTo(result);
    differences.addSamplesTo(result);
    if (differences.surprise().isPresent()) {
      result.status(Status.REFUSED).message(differences.verdict());
    }
    return result.build();
  }
}
