package io.tablewright.jdbc;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.Serializable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How to list, count and read in one kind of database. It travels to executors. */
public interface Dialect extends Serializable {
  /** Any name, written so that it stays one name. */
  String quote(String identifier);

  Listing list(Session session) throws SQLException;

  List<SqlColumn> columns(Session session, Relation table) throws SQLException;

  /** The columns of the table's primary key, in order. */
  default List<String> primaryKey(Session session, Relation table) throws SQLException {
    Connection connection = session.connection();
    return Session.drain(
            connection
                .getMetaData()
                .getPrimaryKeys(connection.getCatalog(), table.schema(), table.name()),
            row -> Map.entry(row.getString("COLUMN_NAME"), row.getInt("KEY_SEQ")))
        .stream()
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .collect(toList());
  }

  /** A column by whose ranges the table can be read quickly. */
  default Optional<String> key(Session session, Relation table) throws SQLException {
    return primaryKey(session, table).stream().findFirst();
  }

  /** How to write, where the database can. */
  Optional<Writing> writing();

  /** The aggregate that counts rows, past 2^31 too. */
  default String countAll() {
    return "COUNT(*)";
  }

  /** The expression that reads a column, where the driver would change its values otherwise. */
  default String select(SqlColumn column) {
    return quote(column.name());
  }

  /** The value of such an expression in a result's current row. */
  default @Nullable Object fetch(ResultSet row, int index, ValueType type) throws SQLException {
    return type.fetch(row, index);
  }

  /** Starts to read some columns from whatever can follow {@code FROM}. */
  default RowFetch read(Session session, List<SqlColumn> columns, String source)
      throws SQLException {
    return RowFetch.of(this, session, columns, source);
  }

  /** Row counts from the catalog. The tables it leaves out are counted exactly. */
  default Map<Relation, Long> estimates(Session session) throws SQLException {
    return Map.of();
  }

  /** What a reader of each table's count has to know about it, if anything. */
  default Function<Relation, Optional<String>> caveats(Session session) throws SQLException {
    return table -> Optional.empty();
  }

  /**
   * Starts a transaction whose view other sessions can share, where the database has that.
   *
   * @return the statements that make another transaction see the same, while this one lasts
   */
  default List<String> shareSnapshot(Session session) throws SQLException {
    return List.of();
  }

  default String quote(Relation table) {
    String schema = table.schema();
    return (schema == null ? "" : quote(schema) + ".") + quote(table.name());
  }

  /** The columns' names, as a list in a statement. */
  default String quote(List<SqlColumn> columns) {
    return columns.stream().map(column -> quote(column.name())).collect(joining(", "));
  }
}
