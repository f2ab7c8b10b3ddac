package io.tablewright.synapse;

import io.tablewright.jdbc.Dialect;
import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.Listing;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.jdbc.ValueType;
import io.tablewright.jdbc.Writing;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Listing, counting and reading, as all editions do them. A serverless pool does no more. */
class TransactSql implements Dialect {
  private static final long serialVersionUID = 1;

  /** Gives each table {@code t} its schema {@code s}. */
  static final String TABLES = "sys.tables t JOIN sys.schemas s ON s.schema_id = t.schema_id";

  static final String FILTERED =
      "t.object_id IN (SELECT f.target_object_id FROM sys.security_predicates f"
          + " JOIN sys.security_policies p ON p.object_id = f.object_id WHERE p.is_enabled = 1)";

  @Override
  public final String quote(String identifier) {
    return "[" + identifier.replace("]", "]]") + "]";
  }

  static String literal(String text) {
    return "N'" + text.replace("'", "''") + "'";
  }

  /** The expression for a table's number in the catalog. */
  final String idOf(Relation table) {
    return "OBJECT_ID(" + literal(quote(table)) + ")";
  }

  Grants permissions(Session session) throws SQLException {
    return new Grants(session, !isPool());
  }

  /** Whether it is a Synapse pool, which lacks some of SQL Server's functions and columns. */
  boolean isPool() {
    return true;
  }

  /** The driver makes a time's text in the JVM's zone, and moves one that its clocks skip. */
  @Override
  public final String select(SqlColumn column) {
    String name = quote(column.name());
    return column.isTemporal() && column.valueType() == ValueType.TEXT
        ? "CONVERT(nvarchar(40), " + name + ", 121)"
        : name;
  }

  @Override
  public final String countAll() {
    return "COUNT_BIG(*)";
  }

  @Override
  public final Listing list(Session session) throws SQLException {
    Map<Relation, Relation.Kind> relations =
        session.byTable(
            "SELECT s.name, t.name, CASE WHEN t.is_external = 1 THEN 'EXTERNAL' ELSE 'TABLE' END"
                + " FROM "
                + TABLES
                + " WHERE t.is_ms_shipped = 0"
                + " UNION ALL SELECT s.name, v.name, 'VIEW'"
                + " FROM sys.views v JOIN sys.schemas s ON s.schema_id = v.schema_id",
            row -> Relation.Kind.valueOf(row.getString(3)));
    return Listing.of(
        relations,
        session.texts("SELECT SCHEMA_NAME()").get(0),
        permissions(session).seesAllTables()
            ? null
            : "the catalog hides the tables that this login has no permission on."
                + " Grant it VIEW DEFINITION on the database to be sure of them all.");
  }

  @Override
  public final List<SqlColumn> columns(Session session, Relation table) throws SQLException {
    List<SqlColumn> columns =
        session.query(
            "SELECT name, COALESCE(TYPE_NAME(system_type_id), TYPE_NAME(user_type_id)), max_length,"
                + " [precision], scale, collation_name, is_nullable, is_identity, is_computed, "
                + (isPool() ? "0" : "generated_always_type")
                + " FROM sys.columns WHERE object_id = "
                + idOf(table)
                + " ORDER BY column_id",
            TransactSql::column);
    if (columns.isEmpty()) {
      throw Fault.PERMISSION.error("the table is gone, or the login may not see its columns");
    }
    return columns;
  }

  private static SqlColumn column(ResultSet row) throws SQLException {
    SqlColumn.Builder column =
        SqlServerTypes.describe(row.getString(2), row.getInt(3), row.getInt(4), row.getInt(5))
            .name(row.getString(1))
            .collation(row.getString(6))
            .nullable(row.getBoolean(7));
    if (row.getBoolean(8)) {
      column.origin(SqlColumn.Origin.IDENTITY);
    }
    if (row.getBoolean(9) || row.getInt(10) != 0) {
      column.origin(SqlColumn.Origin.COMPUTED);
    }
    return column.build();
  }

  /** Where there is no primary key, a clustered index serves as well. */
  @Override
  public final Optional<String> key(Session session, Relation table) throws SQLException {
    return indexed(
            session,
            table,
            "k.key_ordinal = 1 AND (i.is_primary_key = 1 OR i.type = 1) ORDER BY i.index_id")
        .stream()
        .findFirst();
  }

  @Override
  public final List<String> primaryKey(Session session, Relation table) throws SQLException {
    return indexed(
        session, table, "k.key_ordinal > 0 AND i.is_primary_key = 1 ORDER BY k.key_ordinal");
  }

  private List<String> indexed(Session session, Relation table, String condition)
      throws SQLException {
    return session.texts(
        "SELECT c.name FROM sys.indexes i"
            + " JOIN sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id"
            + " JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id"
            + " WHERE i.object_id = "
            + idOf(table)
            + " AND "
            + condition);
  }

  @Override
  public Optional<Writing> writing() {
    return Optional.empty();
  }
}
