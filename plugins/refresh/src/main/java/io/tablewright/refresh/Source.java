package io.tablewright.refresh;
import io.tablewright.support.text.Conformer;
import io.tablewright.api.engine.Engine;

import static io.tablewright.refresh.RefreshTaskFactory.ALLOW_EXTRA;
import static io.tablewright.refresh.RefreshTaskFactory.ALLOW_MISSING;
import static io.tablewright.refresh.RefreshTaskFactory.PARTITION;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Reject;
import io.tablewright.api.table.Tally;
import io.tablewright.api.table.TextTable;
import io.tablewright.api.table.Typing;
import io.tablewright.api.table.Typing.Match;
import io.tablewright.support.Fit;
import io.tablewright.support.Sql;
import io.tablewright.support.text.ColumnNames;
import io.tablewright.support.text.TextRules;
import io.tablewright.support.workspace.Partitions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The new rows, typed by the table's columns, and the account of those that were left out. */
final class Source {
  private static final String LINE = "__tablewright_line";
  private static final String OUTSIDE = "outside --partition";

  private final ReadableTable table;
  private final StructType schema;
  private final Options options;
  private final Engine engine;
  private final TextRules rules;
  private final List<Map<String, String>> partitions;

  /** The table's columns, with what {@code --schema} says of them. */
  private final StructType wanted;

  /** Typed as {@link #wanted}. */
  private final Data read;

  /**
   * Typed as the table, with the columns that the source has, and for chosen partitions each row's
   * line.
   */
  private final Data typed;

  private final boolean isText;

  /** The source's columns are not the table's. */
  static final class Misfit extends TablewrightException {
    private static final long serialVersionUID = 1;

    Misfit(String message) {
      super(Status.REFUSED, message);
    }
  }

  /** Types the rows by the {@code declared} columns first, where there are any. */
  Source(
      ReadableTable table,
      StructType schema,
      Optional<StructType> declared,
      Options options,
      Context context)
      throws IOException {
    this.table = table;
    this.schema = schema;
    this.options = options;
    this.engine = context.engine();
    this.rules = TextRules.of(options, engine.timeZone());
    this.partitions = options.get(PARTITION);
    this.isText = table instanceof TextTable;
    declared.ifPresent(this::requireKnown);
    this.wanted = declared.map(columns -> DeclaredColumns.over(schema, columns)).orElse(schema);
    this.read = isText ? typeText((TextTable) table) : retype(table.read());
    this.typed = Fit.isExact(wanted, schema) ? read : retyped(read, schema);
  }

  private void requireKnown(StructType declared) {
    if (!extra(declared).isEmpty() && !options.get(ALLOW_EXTRA)) {
      throw new Misfit(
          "--schema has "
              + extra(declared)
              + ", which the table lacks (--allow-extra-columns leaves that out)");
    }
  }

  private Data typeText(TextTable text) throws IOException {
    try {
      return text.read(typing(Match.EXACT));
    } catch (TablewrightException fault) {
      // A looser reading tells a header with other columns from any other fault.
      Data shared;
      try {
        shared = text.read(typing(Match.SHARED));
      } catch (TablewrightException same) {
        throw fault;
      }
      if (present(shared.schema()).size() == schema.size() && extra(shared.schema()).isEmpty()) {
        throw fault;
      }
      requireColumns(shared.schema());
      return shared;
    }
  }

  private Typing typing(Match match) {
    Typing typing = Typing.of(wanted, match);
    return partitions.isEmpty() ? typing : typing.withLineColumn(LINE);
  }

  private Data retype(Data rows) throws IOException {
    requireColumns(rows.schema());
    return Fit.needsNoCheck(rows.schema(), wanted) && !rules.alterText() ? rows : retyped(rows, wanted);
  }

  private Data retyped(Data rows, StructType columns) throws IOException {
    Typing typing = Typing.of(shared(columns, rows.schema()), Match.KEEP_EXTRA);
    return Conformer.typed(engine, table.name().toString(), rows, typing, rules);
  }

  private void requireColumns(StructType given) {
    List<String> faults = new ArrayList<>();
    List<String> missing = new ArrayList<>(List.of(schema.fieldNames()));
    missing.removeAll(List.of(present(given).fieldNames()));
    if (!missing.isEmpty() && !options.get(ALLOW_MISSING)) {
      faults.add("lacks " + missing + " (--allow-missing-columns loads NULL)");
    }
    if (!extra(given).isEmpty() && !options.get(ALLOW_EXTRA)) {
      faults.add("also has " + extra(given) + " (--allow-extra-columns leaves that out)");
    }
    if (missing.size() == schema.size()) {
      throw new Misfit(table.name() + " has none of the columns " + missing);
    }
    if (!faults.isEmpty()) {
      throw new Misfit(table.name() + " " + String.join(", and ", faults));
    }
  }

  /** The table's columns that the source has. */
  private StructType present(StructType given) {
    return shared(schema, given);
  }

  private static StructType shared(StructType columns, StructType given) {
    Set<String> keys = keys(given);
    return new StructType(
        Stream.of(columns.fields())
            .filter(field -> keys.contains(ColumnNames.key(field.name())))
            .toArray(StructField[]::new));
  }

  private List<String> extra(StructType given) {
    Set<String> keys = keys(schema);
    return Stream.of(given.fieldNames())
        .filter(name -> !name.equals(LINE) && !keys.contains(ColumnNames.key(name)))
        .collect(toList());
  }

  private static Set<String> keys(StructType columns) {
    return Stream.of(columns.fieldNames()).map(ColumnNames::key).collect(toSet());
  }

  /** The rows to stage. Where they need no more work, they stay what they are, and so fast. */
  Data rows() throws IOException {
    boolean fillsEmpty = isText && Stream.of(schema.fields()).anyMatch(Source::hasNoNull);
    if (partitions.isEmpty() && !fillsEmpty && Fit.isExact(typed.schema(), schema)) {
      return Fit.pads(schema) ? intoTable(typed) : typed;
    }
    Dataset<Row> all = completed();
    Dataset<Row> inside =
        partitions.isEmpty() ? all : all.where(Partitions.contain(partitions, schema));
    return intoTable(Data.of(inside.drop(LINE)));
  }

  /** The rows were read by the user's options already. */
  private Data intoTable(Data rows) throws IOException {
    return Conformer.into(engine, table.name(), schema, rows, Options.NONE);
  }

  private Dataset<Row> completed() throws IOException {
    List<String> given = List.of(typed.schema().fieldNames());
    List<Column> columns = new ArrayList<>();
    for (StructField field : schema.fields()) {
      Column value =
          given.contains(field.name())
              ? col(Sql.identifier(field.name()))
              : lit(null).cast(field.dataType());
      columns.add((isText && hasNoNull(field) ? coalesce(value, lit("")) : value).as(field.name()));
    }
    columns.add(given.contains(LINE) ? col(LINE) : lit(null).cast("long").as(LINE));
    return typed.dataset().select(columns.toArray(new Column[0]));
  }

  static boolean hasNoNull(StructField field) {
    return field.metadata().contains(Claim.EMPTY_FOR_NULL);
  }

  /** What was read and rejected, if any row can have been left out. Ask after staging. */
  Optional<Tally> tally() throws IOException {
    Optional<Tally> typing = tallyOf(read);
    if (!Fit.isExact(wanted, schema)) {
      // The rows that the second typing read are counted by the first, if it keeps a tally.
      Tally second = tallyOf(typed).orElseThrow();
      Tally rejects = Tally.of(0, second.rowsRejected(), second.firstRejects(), second.causes());
      typing = Optional.of(typing.map(first -> first.plus(rejects)).orElse(second));
    }
    if (partitions.isEmpty()) {
      return typing;
    }
    Tally all =
        typing.isPresent()
            ? typing.get()
            : Tally.of(typed.dataset().count(), 0, List.of(), Map.of());
    return Optional.of(all.plus(outside()));
  }

  private static Optional<Tally> tallyOf(Data rows) throws IOException {
    return rows instanceof CheckedData
        ? Optional.of(((CheckedData) rows).tally())
        : Optional.empty();
  }

  private Tally outside() throws IOException {
    Set<String> names = new LinkedHashSet<>();
    partitions.forEach(partition -> names.addAll(partition.keySet()));
    Column values =
        concat_ws(
            ",",
            names.stream()
                .map(name -> col(Sql.identifier(name)).cast("string"))
                .toArray(Column[]::new));
    Dataset<Row> outside =
        completed().where(not(Partitions.contain(partitions, schema))).select(col(LINE), values);
    long count = outside.count();
    if (count == 0) {
      return Tally.EMPTY;
    }
    List<Reject> first = new ArrayList<>();
    for (Row row : outside.takeAsList(Tally.FIRST)) {
      first.add(
          Reject.of(
              table.name().toString(),
              row.<Long>getAs(0),
              String.join(",", names),
              row.getString(1),
              OUTSIDE,
              null));
    }
    return Tally.of(0, count, first, Map.of(first.get(0).cause(), count));
  }
}
