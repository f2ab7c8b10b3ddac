package io.tablewright.convert;

import static io.tablewright.convert.ConvertTaskFactory.ALLOW_EMPTY;
import static io.tablewright.convert.ConvertTaskFactory.COLUMNS;
import static io.tablewright.convert.ConvertTaskFactory.FILES;
import static io.tablewright.convert.ConvertTaskFactory.MAX_REJECTS;
import static io.tablewright.convert.ConvertTaskFactory.WHERE;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.AppendableTable;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Reject;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.Tally;
import io.tablewright.api.table.Typing;
import io.tablewright.api.task.Destination;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.api.task.Task;
import io.tablewright.support.Budget;
import io.tablewright.support.RejectStore;
import io.tablewright.support.batch.Conditions;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.batch.Select;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.conform.IdleOptions;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.schema.SchemaSource;
import io.tablewright.support.text.RejectCounter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Stages the rows that fit, and publishes them only if the account of all rows allows it. */
final class ConvertTask implements Task {
  private final Options options;
  private final String target;
  private final Destination.Mode mode;

  ConvertTask(Options options) {
    this.options = options;
    target = options.get(Destination.TO);
    mode = options.get(Destination.MODE);
  }

  @Override
  public Result run(Context context) throws IOException {
    Destination destination = Destination.open(context, options);
    List<Table> tables = new ArrayList<>();
    for (String reference :
        destination.isIgnored() ? Set.<String>of() : new LinkedHashSet<>(options.get(FILES))) {
      tables.add(context.tables().get(reference, options));
    }
    Result result = convert(tables, destination, IdleOptions.REFUSE, context);
    if (destination.isIgnored()) {
      context.say(target + " exists, and is left as it is.");
    }
    return result;
  }

  Result convert(List<Table> tables, Destination destination, IdleOptions idle, Context context)
      throws IOException {
    if (destination.isIgnored()) {
      return result(Tally.EMPTY, 0).build();
    }
    SourceReader sources = new SourceReader(tables, options, context.engine());
    Optional<RejectStore> store =
        options.has(RejectStore.OPTION)
            ? Optional.of(RejectStore.open(options.get(RejectStore.OPTION), context))
            : Optional.empty();
    Optional<StructType> schema = SchemaSource.read(options, context, options.get(Destination.TO));
    Data rows = read(sources, schema, destination);
    SourceReader.requireEffect(List.of(sources), destination.existing().isPresent(), idle);
    Data declared =
        schema.isEmpty()
            ? rows
            : Select.as(context.engine(), rows, DeclaredType.binding(rows.schema(), schema.get()));
    try (Staged staged = destination.stage(chosen(declared, context.engine()))) {
      if (destination.isIgnored()) {
        return result(Tally.EMPTY, 0).build();
      }
      Tally tally = account(rows, staged.rows());
      if (store.isPresent()) {
        store
            .get()
            .write(
                tally.rowsRejected() > 0
                    ? ((CheckedData) rows).rejects()
                    : new RowData(Rows.of(RejectCounter.REJECTS, List.of()), context.engine()));
      }
      Optional<String> objection = objection(tally, destination);
      if (objection.isPresent()) {
        return result(tally, 0).status(Status.REFUSED).message(objection.get()).build();
      }
      staged.commit().orThrow(target);
      if (tally.rowsRejected() > 0) {
        context.say(rejected(tally) + ", within --max-rejects:\n" + tally.summary());
      }
      return result(tally, staged.rows()).build();
    }
  }

  /** The rows and columns that were asked for. */
  private Data chosen(Data all, Engine engine) throws IOException {
    Data rows = all;
    try {
      if (options.has(WHERE)) {
        rows = Conditions.strict(engine).filter(all, options.get(WHERE));
      }
    } catch (Conditions.Unfit unfit) {
      throw TablewrightException.invalid(
              "--where", TablewrightException.describe(unfit), "Give a condition in Spark SQL")
          .causedBy(unfit);
    }
    return options.has(COLUMNS) ? Select.byName(engine, rows, columns(all.schema())) : rows;
  }

  private StructType columns(StructType all) {
    StructType chosen = new StructType();
    for (String name : options.get(COLUMNS)) {
      Optional<StructField> column = ColumnNames.find(all, name);
      if (column.isEmpty() || ColumnNames.find(chosen, name).isPresent()) {
        throw TablewrightException.invalid(
            "--columns",
            column.isEmpty() ? "there is no column " + name : name + " is named twice",
            "Choose from " + Excerpts.of(String.join(", ", all.fieldNames())));
      }
      chosen = chosen.add(column.get());
    }
    return chosen;
  }

  /** The rows that {@code --where} leaves out do not count as read. */
  private Tally account(Data rows, long written) throws IOException {
    if (!(rows instanceof CheckedData)) {
      return Tally.of(written, 0, List.of(), Map.of());
    }
    Tally all = ((CheckedData) rows).tally();
    if (options.has(WHERE) && written + all.rowsRejected() < all.rowsRead()) {
      return Tally.of(
              written + all.rowsRejected(), all.rowsRejected(), all.firstRejects(), all.causes())
          .skipping(all.linesSkipped());
    }
    requireBalance(all, written);
    return all;
  }

  private Data read(SourceReader sources, Optional<StructType> schema, Destination destination)
      throws IOException {
    Optional<Table> extended =
        destination.existing().filter(any -> mode == Destination.Mode.APPEND);
    // With --columns, it is the chosen ones that the table must have.
    Typing.Match match = options.has(COLUMNS) ? Typing.Match.KEEP_EXTRA : Typing.Match.EXACT;
    if (schema.isPresent() && extended.isEmpty()) {
      return sources.read(Typing.of(schema.get(), Typing.Match.KEEP_EXTRA));
    }
    if (schema.isPresent()) {
      StructType limits =
          extended.get() instanceof ReadableTable
              ? ((ReadableTable) extended.get()).read().schema()
              : new StructType();
      return sources.read(Typing.of(DeclaredType.within(schema.get(), limits), match));
    }
    return extended.isPresent() && (sources.isText() || extended.get() instanceof ReadableTable)
        ? sources.read(Typing.of(columnsToAppend(extended.get(), sources), match))
        : sources.read();
  }

  /** The table's columns, less those that it can fill itself and the sources do not have. */
  private static StructType columnsToAppend(Table table, SourceReader sources) throws IOException {
    StructType all =
        Schemas.map(table.as(ReadableTable.class, "read").read().schema(), DeclaredType::writable);
    Set<String> absent =
        new HashSet<>(table.as(AppendableTable.class, "appended to").optionalColumns());
    if (!absent.isEmpty()) {
      absent.removeAll(
          Set.of(sources.read(Typing.of(all, Typing.Match.SHARED)).schema().fieldNames()));
    }
    return Schemas.filter(all, field -> !absent.contains(field.name()));
  }

  private void requireBalance(Tally tally, long written) {
    if (tally.rowsRead() != written + tally.rowsRejected()) {
      throw TablewrightException.failed(
          target,
          rejected(tally) + ", yet " + written + " were written, so nothing was published",
          "Run the command again while the source does not change");
    }
  }

  private Optional<String> objection(Tally tally, Destination destination) {
    Budget budget = options.get(MAX_REJECTS);
    if (!budget.allows(tally.rowsRejected(), tally.rowsRead())) {
      return Optional.of(
          String.format(
              Locale.ROOT,
              "%s, and --max-rejects is %s. Nothing was published to %s.\n%s\nThe first: %s",
              rejected(tally),
              budget,
              target,
              tally.summary(),
              tally.firstRejects().get(0)));
    }
    if (tally.rowsRead() == tally.rowsRejected()
        && mode == Destination.Mode.OVERWRITE
        && destination.existing().isPresent()
        && !options.get(ALLOW_EMPTY)) {
      return Optional.of(
          target + ": there is no row to replace it with. Pass --allow-empty to empty it.");
    }
    return Optional.empty();
  }

  private static String rejected(Tally tally) {
    return tally.rowsRejected() + " of " + tally.rowsRead() + " rows were rejected";
  }

  private static Result.Builder result(Tally tally, long published) {
    List<Row> rejects = tally.firstRejects().stream().map(Reject::toRow).collect(toList());
    return Result.builder()
        .number("rows_read", tally.rowsRead())
        .number("rows_written", tally.rowsRead() - tally.rowsRejected())
        .number("rows_rejected", tally.rowsRejected())
        .number("rows_published", published)
        .linesSkipped(tally.linesSkipped())
        .rows(Rows.of(Reject.SCHEMA, rejects));
  }
}
