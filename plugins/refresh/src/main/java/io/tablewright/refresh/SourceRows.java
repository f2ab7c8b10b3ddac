package io.tablewright.refresh;

import static io.tablewright.refresh.RefreshTaskFactory.ALLOW_EXTRA;
import static io.tablewright.refresh.RefreshTaskFactory.ALLOW_MISSING;
import static io.tablewright.refresh.RefreshTaskFactory.PARTITION;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Reject;
import io.tablewright.api.table.Tally;
import io.tablewright.api.table.Typing;
import io.tablewright.api.table.Typing.Match;
import io.tablewright.support.DeclaredColumns;
import io.tablewright.support.batch.Conditions;
import io.tablewright.support.batch.FailingRows;
import io.tablewright.support.batch.Select;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.conform.Conformer;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.storage.PartitionValues;
import io.tablewright.support.storage.Partitions;
import io.tablewright.support.text.TextRules;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The new rows, typed by the table's columns, and the account of those that were left out. */
final class SourceRows {
  private static final String LINE = "__tablewright_line";
  private static final String OUTSIDE = "outside --partition";

  private final SourceReader reader;
  private final StructType schema;
  private final Options options;
  private final Engine engine;
  private final List<Map<String, String>> partitions;

  /** One for each time that the rows are typed: by {@code --schema}, and by the table. */
  private final List<CheckedData> typings = new ArrayList<>();

  /** With the table's columns, and then each row's line. */
  private final Data complete;

  /** The source's columns are not the table's. */
  static final class Misfit extends TablewrightException {
    private static final long serialVersionUID = 1;

    Misfit(String message) {
      super(Status.REFUSED, message);
    }
  }

  /** Types the rows by the {@code declared} columns first, where there are any. */
  SourceRows(
      SourceReader reader,
      StructType schema,
      Optional<StructType> declared,
      Options options,
      Engine engine)
      throws IOException {
    this.reader = reader;
    this.schema = schema;
    this.options = options;
    this.engine = engine;
    this.partitions = options.get(PARTITION);
    declared.ifPresent(this::requireKnown);
    StructType wanted =
        declared.map(columns -> DeclaredColumns.over(schema, columns)).orElse(schema);
    CheckedData typed = read(wanted);
    typings.add(typed);
    if (!Schemas.isExact(wanted, schema)) {
      TextRules rules = TextRules.of(options, engine.timeZone());
      typed = Conformer.typed(engine, reader.name(), typed, Typing.of(schema, Match.SHARED), rules);
      typings.add(typed);
    }
    SourceReader.requireEffect(List.of(reader), true);
    StructType given = typed.schema();
    StructType columns =
        Schemas.map(
            Schemas.bare(schema), field -> ColumnNames.find(given, field.name()).orElse(field));
    this.complete = Select.byName(engine, typed, columns.add(LINE, DataTypes.LongType));
  }

  private void requireKnown(StructType declared) {
    if (!extra(declared).isEmpty() && !options.get(ALLOW_EXTRA)) {
      throw new Misfit(
          "--schema has "
              + extra(declared)
              + ", which the table lacks (--allow-extra-columns leaves that out)");
    }
  }

  private CheckedData read(StructType wanted) throws IOException {
    try {
      return reader.read(typing(wanted, Match.EXACT));
    } catch (TablewrightException fault) {
      // A looser reading tells a source with other columns from any other fault.
      CheckedData shared;
      try {
        shared = reader.read(typing(wanted, Match.SHARED));
      } catch (TablewrightException same) {
        throw fault;
      }
      if (missing(shared.schema()).isEmpty() && extra(shared.schema()).isEmpty()) {
        throw fault;
      }
      requireColumns(shared.schema());
      return shared;
    }
  }

  private Typing typing(StructType wanted, Match match) {
    Typing typing = Typing.of(wanted, match);
    return partitions.isEmpty() ? typing : typing.withLineColumn(LINE);
  }

  private void requireColumns(StructType given) {
    List<String> faults = new ArrayList<>();
    List<String> missing = missing(given);
    if (!missing.isEmpty() && !options.get(ALLOW_MISSING)) {
      faults.add("lacks " + missing + " (--allow-missing-columns loads NULL)");
    }
    if (!extra(given).isEmpty() && !options.get(ALLOW_EXTRA)) {
      faults.add("also has " + extra(given) + " (--allow-extra-columns leaves that out)");
    }
    if (missing.size() == schema.size()) {
      throw new Misfit(reader.name() + " has none of the columns " + missing);
    }
    if (!faults.isEmpty()) {
      throw new Misfit(reader.name() + " " + String.join(", and ", faults));
    }
  }

  private List<String> missing(StructType given) {
    return lacking(schema, given);
  }

  private List<String> extra(StructType given) {
    return lacking(given, schema.add(LINE, DataTypes.LongType));
  }

  private static List<String> lacking(StructType all, StructType some) {
    return Stream.of(all.fieldNames())
        .filter(name -> ColumnNames.indexOf(some, name) < 0)
        .collect(toList());
  }

  /** The rows to stage, with just the table's columns. */
  Data rows() throws IOException {
    Data inside =
        partitions.isEmpty() ? complete : new Conditions(engine).filter(complete, isInside());
    Data rows =
        Select.byName(
            engine, inside, Schemas.filter(inside.schema(), field -> !field.name().equals(LINE)));
    Data filled = reader.isText() ? EmptyTexts.fill(engine, rows, schema) : rows;
    return Conformer.into(engine, reader.name(), schema, filled, options);
  }

  private String isInside() {
    return Partitions.contain(partitions, schema);
  }

  /** What was read and rejected. Ask after staging. */
  Tally tally() throws IOException {
    Tally all = typings.get(0).tally();
    for (CheckedData later : typings.subList(1, typings.size())) {
      // The rows that it read are counted by the first.
      Tally second = later.tally();
      all = all.plus(Tally.of(0, second.rowsRejected(), second.firstRejects(), second.causes()));
    }
    return partitions.isEmpty() ? all : all.plus(outside());
  }

  private Tally outside() throws IOException {
    Set<String> names = new LinkedHashSet<>();
    partitions.forEach(partition -> names.addAll(partition.keySet()));
    FailingRows outside =
        FailingRows.of(engine, new Conditions(engine).mark(complete, isInside()), 1).get(0);
    List<Reject> first = new ArrayList<>();
    for (Row row : outside.first()) {
      String values =
          names.stream()
              .map(name -> row.get(ColumnNames.indexOf(schema, name)))
              .filter(Objects::nonNull)
              .map(value -> PartitionValues.print(value, engine.timeZone()))
              .collect(joining(","));
      first.add(
          Reject.of(
              reader.name(),
              row.<Long>getAs(schema.size()),
              String.join(",", names),
              values,
              OUTSIDE,
              null));
    }
    return first.isEmpty()
        ? Tally.EMPTY
        : Tally.of(0, outside.count(), first, Map.of(first.get(0).cause(), outside.count()));
  }
}
