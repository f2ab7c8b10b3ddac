package io.tablewright.jdbc.read;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BatchCountableTable;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.KeyedTable;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.TableName;
import io.tablewright.jdbc.Database;
import io.tablewright.jdbc.JdbcOptions;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.jdbc.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A table or view in a SQL database, which can be counted and read. */
public class SqlTable implements BatchCountableTable, ReadableTable, KeyedTable {
  private final Database database;
  private final Relation relation;
  private final Options options;
  private final TableName name;

  public SqlTable(Database database, Relation relation, Options options) {
    this.database = database;
    this.relation = relation;
    this.options = options;
    this.name = database.nameOf(relation.schema(), relation.name());
  }

  @Override
  public final TableName name() {
    return name;
  }

  @Override
  public final Counter counter() {
    return new TableCounter(database);
  }

  @Override
  public final Data read() {
    return rowsOf(database.dialect().quote(relation), columns());
  }

  @Override
  public final List<String> primaryKey() {
    return database.call(name, session -> database.dialect().primaryKey(session, relation));
  }

  public final Database database() {
    return database;
  }

  public final Relation relation() {
    return relation;
  }

  /** The table's columns as they are now. */
  public final List<SqlColumn> columns() {
    List<SqlColumn> columns =
        new ArrayList<>(
            database.call(name, session -> database.dialect().columns(session, relation)));
    // The option serves both sides of a task, so a name need not be a column of this one.
    List<String> asText = options.get(JdbcOptions.AS_TEXT);
    columns.replaceAll(
        column ->
            column.toBuilder()
                .asText(
                    column.valueType() != ValueType.BINARY
                        && asText.stream().anyMatch(column.name()::equalsIgnoreCase))
                .build());
    return columns;
  }

  /** Rows that have this table's columns, from whatever can follow {@code FROM}. */
  public final Data rowsOf(String source, List<SqlColumn> columns) {
    return new SqlRows(database, name.reference(), source, columns, splitColumn(columns));
  }

  private Optional<SqlColumn> splitColumn(List<SqlColumn> columns) {
    List<SqlColumn> whole =
        columns.stream().filter(column -> column.valueType().isWhole()).collect(toList());
    Optional<String> chosen = options.find(JdbcOptions.SPLIT_BY);
    if (chosen.isPresent()) {
      return Optional.of(
          named(whole, chosen.get())
              .orElseThrow(
                  () ->
                      TablewrightException.invalid(
                          name,
                          "it has no whole-number column " + chosen.get(),
                          "Name one with --split-by, or leave the option out")));
    }
    return database
        .call(name, session -> database.dialect().key(session, relation))
        .flatMap(key -> named(whole, key))
        .or(
            () ->
                whole.stream()
                    .filter(each -> each.origin() == SqlColumn.Origin.IDENTITY)
                    .findAny());
  }

  private static Optional<SqlColumn> named(List<SqlColumn> columns, String name) {
    return columns.stream().filter(column -> column.name().equalsIgnoreCase(name)).findFirst();
  }
}
