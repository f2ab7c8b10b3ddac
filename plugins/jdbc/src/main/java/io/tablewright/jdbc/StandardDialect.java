package io.tablewright.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Standard SQL, and what any JDBC driver tells of its database. */
public class StandardDialect implements Dialect {
  private static final long serialVersionUID = 1;
  private static final int UNSIGNED_LONG_DIGITS = 20;

  /** Drivers report a text of any length as one of a billion characters or two. */
  private static final int NO_REAL_LIMIT = 1_000_000_000;

  private final String quote;
  private final boolean hasTransactions;

  public StandardDialect(DatabaseMetaData database) throws SQLException {
    String declared = database.getIdentifierQuoteString();
    this.quote = declared == null || declared.isBlank() ? "\"" : declared;
    this.hasTransactions = database.supportsTransactions();
  }

  @Override
  public final String quote(String identifier) {
    return quote + identifier.replace(quote, quote + quote) + quote;
  }

  @Override
  public Listing list(Session session) throws SQLException {
    Connection connection = session.connection();
    Map<Relation, Relation.Kind> relations = new HashMap<>();
    try (ResultSet row =
        connection.getMetaData().getTables(connection.getCatalog(), null, "%", null)) {
      while (row.next()) {
        Relation relation = Relation.of(row.getString("TABLE_SCHEM"), row.getString("TABLE_NAME"));
        String type = String.valueOf(row.getString("TABLE_TYPE"));
        if (!"information_schema".equalsIgnoreCase(relation.schema())
            && type.matches("(?!SYSTEM|.*TEMPORARY).*(TABLE|VIEW)")) {
          relations.put(relation, kind(type));
        }
      }
    }
    return Listing.of(relations, connection.getSchema(), null);
  }

  private static Relation.Kind kind(String type) {
    if (type.endsWith("VIEW")) {
      return Relation.Kind.VIEW;
    }
    return type.matches("(BASE )?TABLE") ? Relation.Kind.TABLE : Relation.Kind.EXTERNAL;
  }

  @Override
  public List<SqlColumn> columns(Session session, Relation table) throws SQLException {
    Set<String> computed = computedColumns(session, table);
    try (Statement statement = session.connection().createStatement()) {
      statement.setQueryTimeout(session.timeoutSeconds());
      ResultSetMetaData result =
          statement.executeQuery("SELECT * FROM " + quote(table) + " WHERE 1 = 0").getMetaData();
      List<SqlColumn> columns = new ArrayList<>();
      for (int i = 1; i <= result.getColumnCount(); i++) {
        SqlColumn.Builder column = describe(result, i).name(result.getColumnLabel(i));
        if (computed.contains(result.getColumnLabel(i))) {
          column.origin(SqlColumn.Origin.COMPUTED);
        } else if (result.isAutoIncrement(i)) {
          column.origin(SqlColumn.Origin.IDENTITY);
        }
        columns.add(column.build());
      }
      return columns;
    }
  }

  private SqlColumn.Builder describe(ResultSetMetaData result, int i) throws SQLException {
    int type = jdbcType(result, i);
    int precision = result.getPrecision(i);
    SqlColumn.Builder column =
        SqlColumn.builder()
            .typeName(result.getColumnTypeName(i))
            .jdbcType(type)
            .nullable(result.isNullable(i) != ResultSetMetaData.columnNoNulls);
    if (ValueType.of(type).isWhole() && !result.isSigned(i)) {
      return type == Types.BIGINT
          ? column.jdbcType(Types.DECIMAL).precision(UNSIGNED_LONG_DIGITS).scale(0)
          : column.jdbcType(Types.BIGINT);
    }
    boolean isLimited = precision > 0 && precision < NO_REAL_LIMIT;
    return isLimited ? column.precision(precision).scale(result.getScale(i)) : column;
  }

  /** A column's type, corrected where the driver's answer would lose something. */
  public int jdbcType(ResultSetMetaData result, int i) throws SQLException {
    int type = result.getColumnType(i);
    if (type == Types.BIT) {
      return result.getPrecision(i) > 1 ? Types.BINARY : Types.SMALLINT;
    }
    return result.getColumnTypeName(i).equalsIgnoreCase("uuid") ? Types.OTHER : type;
  }

  private static Set<String> computedColumns(Session session, Relation table) throws SQLException {
    Connection connection = session.connection();
    DatabaseMetaData database = connection.getMetaData();
    String escape = Objects.toString(database.getSearchStringEscape(), "");
    UnaryOperator<String> literally =
        name -> escape.isEmpty() ? name : name.replace(escape, escape + escape);
    String schema = table.schema();
    Set<String> computed = new HashSet<>();
    try (ResultSet row =
        database.getColumns(
            connection.getCatalog(),
            schema == null ? null : literally.apply(schema),
            literally.apply(table.name()),
            "%")) {
      // The column that says so is the 24th, and came with JDBC 4.1.
      while (row.getMetaData().getColumnCount() >= 24 && row.next()) {
        if (Relation.of(row.getString(2), row.getString(3)).equals(table)) {
          String name = row.getString(4);
          if (!"YES".equals(row.getString(23)) && "YES".equals(row.getString(24))) {
            computed.add(name);
          }
        }
      }
    }
    return computed;
  }

  @Override
  public Optional<Writing> writing() {
    return hasTransactions ? Optional.of(new Writing(this)) : Optional.empty();
  }
}
