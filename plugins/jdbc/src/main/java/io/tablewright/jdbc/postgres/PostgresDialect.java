package io.tablewright.jdbc.postgres;

import io.tablewright.jdbc.Listing;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.RowFetch;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.jdbc.StandardDialect;
import io.tablewright.jdbc.ValueType;
import io.tablewright.jdbc.Writing;
import java.sql.DatabaseMetaData;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What PostgreSQL offers beyond the standard: a fuller catalog, and snapshots to share. */
final class PostgresDialect extends StandardDialect {
  private static final long serialVersionUID = 1;

  private static final String RELATIONS =
      " FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace"
          + " WHERE n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'";

  /** The columns whose types round or cut what they are given, each with a type that does not. */
  private static final String LIMITED =
      "SELECT attname, format_type(atttypid, atttypmod),"
          + " CASE WHEN limits < 0 THEN 'text' ELSE format_type(base, -1) END"
          + " FROM pg_attribute JOIN pg_type t ON t.oid = atttypid, LATERAL (SELECT"
          + " COALESCE(NULLIF(typbasetype, 0), atttypid) AS base,"
          + " GREATEST(atttypmod, typtypmod) AS limits) b WHERE attrelid = ?::regclass"
          + " AND (limits >= 0 OR base IN ('money'::regtype, 'name'::regtype, '\"char\"'::regtype))";

  PostgresDialect(DatabaseMetaData database) throws SQLException {
    super(database);
  }

  @Override
  public List<SqlColumn> columns(Session session, Relation table) throws SQLException {
    List<SqlColumn> columns = new ArrayList<>(super.columns(session, table));
    for (List<String> limited :
        session.query(
            LIMITED,
            row -> List.of(row.getString(1), row.getString(2), row.getString(3)),
            quote(table))) {
      // Values that travel as numbers or times have been fitted to their columns already.
      columns.replaceAll(
          column ->
              column.name().equals(limited.get(0))
                      && column.valueType() == ValueType.TEXT
                      && !column.typeName().matches("varchar|bpchar")
                  ? column.toBuilder().strictType(limited.get(1)).looseType(limited.get(2)).build()
                  : column);
    }
    return columns;
  }

  @Override
  public Listing list(Session session) throws SQLException {
    Map<Relation, Relation.Kind> relations =
        session.byTable(
            "SELECT n.nspname, c.relname, CASE WHEN c.relkind IN ('v', 'm') THEN 'VIEW'"
                + " WHEN c.relkind = 'f' THEN 'EXTERNAL' WHEN c.relispartition THEN 'PARTITION'"
                + " ELSE 'TABLE' END"
                + RELATIONS
                + " AND c.relkind IN ('r', 'p', 'f', 'v', 'm')",
            row -> Relation.Kind.valueOf(row.getString(3)));
    return Listing.of(relations, session.connection().getSchema(), null);
  }

  /** A table that was never analyzed has -1, or before version 14 zero. */
  @Override
  public Map<Relation, Long> estimates(Session session) throws SQLException {
    return session.byTable(
        "SELECT n.nspname, c.relname, c.reltuples::bigint"
            + RELATIONS
            + " AND c.relkind = 'r' AND NOT c.relhassubclass AND c.reltuples > 0"
            + " AND NOT c.relrowsecurity",
        row -> row.getLong(3));
  }

  @Override
  public Function<Relation, Optional<String>> caveats(Session session) throws SQLException {
    Map<Relation, String> caveats =
        session.byTable(
            "SELECT n.nspname, c.relname"
                + RELATIONS
                + " AND c.relrowsecurity AND row_security_active(c.oid)",
            row -> "row-level security may hide rows from this login");
    return table -> Optional.ofNullable(caveats.get(table));
  }

  @Override
  public List<String> shareSnapshot(Session session) throws SQLException {
    String isolation = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ";
    session.begin();
    session.execute(isolation);
    // This session waits for the others, and a server may be set to end those that wait.
    session.execute("SET LOCAL idle_in_transaction_session_timeout = 0");
    String snapshot = session.texts("SELECT quote_literal(pg_export_snapshot())").get(0);
    return List.of(isolation, "SET TRANSACTION SNAPSHOT " + snapshot);
  }

  @Override
  public int jdbcType(ResultSetMetaData result, int i) throws SQLException {
    switch (result.getColumnTypeName(i)) {
      case "bool":
        return Types.BOOLEAN;
      case "timestamptz":
        return Types.TIMESTAMP_WITH_TIMEZONE;
      case "bit":
      case "money":
        return Types.OTHER;
      default:
        return result.getColumnType(i);
    }
  }

  @Override
  public RowFetch read(Session session, List<SqlColumn> columns, String source)
      throws SQLException {
    return new CopyFetch(this, session, columns, source);
  }

  @Override
  public Optional<Writing> writing() {
    return Optional.of(new PostgresWriting(this));
  }
}
