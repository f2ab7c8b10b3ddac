package io.tablewright.synapse;

import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.Writing;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** SQL Server and Azure SQL. */
class SqlServerDialect extends TransactSql {
  private static final long serialVersionUID = 1;

  @Override
  boolean isPool() {
    return false;
  }

  @Override
  public Map<Relation, Long> estimates(Session session) throws SQLException {
    return session.byTable(
        "SELECT s.name, t.name, SUM(p.[rows]) FROM "
            + TABLES
            + " JOIN sys.partitions p ON p.object_id = t.object_id"
            + " WHERE p.index_id IN (0, 1) AND t.is_external = 0 AND t.is_memory_optimized = 0"
            + " GROUP BY s.name, t.name",
        row -> row.getLong(3));
  }

  @Override
  public Function<Relation, Optional<String>> caveats(Session session) throws SQLException {
    Map<Relation, String> caveats =
        session.byTable(
            "SELECT s.name, t.name FROM " + TABLES + " WHERE " + FILTERED,
            row -> "row-level security may hide rows from this login");
    return table -> Optional.ofNullable(caveats.get(table));
  }

  @Override
  public Optional<Writing> writing() {
    return Optional.of(new SqlServerWriting(this));
  }
}
