package io.tablewright.support.conform;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Tally;
import io.tablewright.api.table.Typing;
import io.tablewright.support.batch.TransformedData;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.text.RejectCounter;
import io.tablewright.support.text.TextRules;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Fits typed rows to a schema, by the rules that fit a file's text to one. So an append, a refresh
 * and {@code --schema} accept and reject the same values, whatever the source is.
 */
public final class Conformer extends TransformedData<RejectCounter> implements CheckedData {
  private final Engine engine;
  private final String source;
  private final Data input;
  private final List<ColumnConformer> columns;

  private Conformer(
      Engine engine, String source, Data input, List<ColumnConformer> columns, boolean intoTable) {
    super(
        engine,
        input,
        ConformedRows.schema(columns),
        (rows, done) -> ConformedRows.of(rows, source, columns, intoTable, done));
    this.engine = engine;
    this.source = source;
    this.input = input;
    this.columns = columns;
  }

  /**
   * The rows that fit a typing, whose columns come first. The others are rejects.
   *
   * @param source names the rows in rejects and messages
   */
  public static CheckedData typed(
      Engine engine, String source, Data rows, Typing typing, TextRules rules) throws IOException {
    StructField[] given = rows.schema().fields();
    List<String> keys = keys(rows.schema());
    Map<Integer, StructField> wanted = new LinkedHashMap<>();
    for (StructField field : typing.schema().fields()) {
      int at = keys.indexOf(ColumnNames.key(field.name()));
      if (at >= 0 && keys.lastIndexOf(keys.get(at)) > at) {
        throw TablewrightException.invalid(
            source, "it has the column " + field.name() + " twice", "Rename one of them");
      } else if (at >= 0) {
        wanted.put(at, field);
      } else if (typing.match() != Typing.Match.SHARED) {
        throw TablewrightException.invalid(
            source,
            "it has no column " + field.name(),
            "Give it that column, by --rename if it has another name, or correct the schema");
      }
    }
    for (int at = 0; at < given.length; at++) {
      if (wanted.putIfAbsent(at, given[at]) == null && typing.match() == Typing.Match.EXACT) {
        throw TablewrightException.invalid(
            source,
            "the table has no column " + given[at].name(),
            "Remove or --rename it, or add it to the table");
      }
    }
    List<ColumnConformer> columns = new ArrayList<>();
    wanted.forEach(
        (at, field) -> columns.add(new ColumnConformer(at, given[at], field, rules, false)));
    for (ColumnConformer column : columns) {
      if (!column.isPossible()) {
        throw TablewrightException.invalid(
            source,
            "column " + mismatch(column) + ", and no rule turns the one into the other",
            "Give both the same type, or convert the column with sql");
      }
    }
    return new Conformer(
        engine, source, rows, FormatSurvey.of(engine, source, rows, columns), false);
  }

  /**
   * The rows with a table's columns, which they match by name. The first value that does not fit
   * fails the reading.
   *
   * @param table names the table in messages
   */
  public static Data into(
      Engine engine, Object table, StructType schema, Data rows, Options options)
      throws IOException {
    TextRules rules = TextRules.of(options, engine.timeZone());
    StructField[] given = rows.schema().fields();
    List<String> keys = keys(rows.schema());
    List<String> known = keys(schema);
    List<String> faults = new ArrayList<>();
    List<ColumnConformer> columns = new ArrayList<>();
    for (StructField field : schema.fields()) {
      int at = keys.indexOf(ColumnNames.key(field.name()));
      if (at < 0) {
        faults.add("they lack " + field.name());
      } else {
        columns.add(new ColumnConformer(at, given[at], field, rules, true));
      }
    }
    for (int at = 0; at < given.length; at++) {
      if (keys.indexOf(keys.get(at)) < at) {
        faults.add("they have " + given[at].name() + " twice");
      } else if (!known.contains(keys.get(at))) {
        faults.add("the table has no " + given[at].name());
      }
    }
    columns.stream()
        .filter(column -> !column.isPossible())
        .forEach(column -> faults.add(mismatch(column)));
    if (!faults.isEmpty()) {
      throw TablewrightException.invalid(
          table,
          "the new rows do not fit: " + String.join("; ", faults),
          "Give them the columns " + Schemas.describe(schema));
    }
    if (Schemas.isExact(rows.schema(), schema)
        && columns.stream().noneMatch(ColumnConformer::isChecked)) {
      return rows;
    }
    String name = table.toString();
    return new Conformer(
        engine,
        name,
        rows,
        FormatSurvey.of(engine, "The new rows for " + name, rows, columns),
        true);
  }

  private static List<String> keys(StructType schema) {
    return Stream.of(schema.fieldNames()).map(ColumnNames::key).collect(toList());
  }

  private static String mismatch(ColumnConformer column) {
    return column.to.name()
        + " is "
        + DeclaredType.of(column.from)
        + ", not "
        + DeclaredType.of(column.to);
  }

  @Override
  public Tally tally() throws IOException {
    return findings().stream().map(RejectCounter::tally).reduce(Tally.EMPTY, Tally::plus);
  }

  @Override
  public Data rejects() throws IOException {
    String name = source;
    List<ColumnConformer> fitting = columns;
    StructType all = input.schema();
    return new TransformedData<RejectCounter>(
        engine,
        input,
        RejectCounter.REJECTS,
        (rows, done) -> ConformedRows.rejects(rows, all, name, fitting));
  }
}
