package io.tablewright.jdbc.mysql;

import static java.util.stream.Collectors.joining;

import io.tablewright.jdbc.Checksum;
import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.Loader;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.jdbc.Writing;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Writes in MariaDB and MySQL, where each table's engine decides whether it has transactions. */
final class MySqlWriting extends Writing {
  private static final String TABLE =
      " FROM information_schema.tables t LEFT JOIN information_schema.engines e"
          + " ON e.engine = t.engine WHERE table_schema = ? AND table_name = ?";

  private final MySqlDialect dialect;

  MySqlWriting(MySqlDialect dialect) {
    super(dialect);
    this.dialect = dialect;
  }

  @Override
  protected Loader loader() {
    return new MySqlLoader(dialect);
  }

  @Override
  protected void requireTransactions(Session session, Relation table) throws SQLException {
    List<String> engines =
        session.texts(
            "SELECT t.engine" + TABLE + " AND COALESCE(e.transactions, 'NO') <> 'YES'",
            MySqlDialect.nameOf(session, table));
    if (!engines.isEmpty()) {
      throw Fault.ENGINE.error(
          table.name()
              + " is stored by "
              + engines.get(0)
              + ", which has no transactions, so a write that failed could not be undone");
    }
  }

  @Override
  protected List<String> obstacles(Session session, Relation table) throws SQLException {
    List<String> obstacles = new ArrayList<>(super.obstacles(session, table));
    obstacles.addAll(
        session.texts(
            "SELECT 'it is system-versioned'" + TABLE + " AND table_type = 'SYSTEM VERSIONED'",
            MySqlDialect.nameOf(session, table)));
    return obstacles;
  }

  @Override
  protected String createSmall(Relation table, String columns) {
    return super.createSmall(table, columns) + " CHARACTER SET utf8mb4";
  }

  @Override
  public Checksum checksum(Session session, String source, List<SqlColumn> columns)
      throws SQLException {
    String row =
        columns.stream()
            .map(each -> "COALESCE(SHA2(CAST(" + dialect.select(each) + " AS BINARY), 256), '-')")
            .collect(joining(", ", "CONCAT(", ")"));
    String hash = "CAST(CONV(LEFT(SHA2(" + row + ", 256), 15), 16, 10) AS UNSIGNED)";
    return session.query("SELECT COUNT(*), SUM(" + hash + ") FROM " + source, Checksum::of).get(0);
  }

  /**
   * Records of version 1 hold the standard checksum, of the driver's texts in the server's zone.
   */
  @Override
  public boolean matches(
      Session session, Relation table, List<SqlColumn> columns, Checksum recorded)
      throws SQLException {
    if (super.matches(session, table, columns, recorded)) {
      return true;
    }
    session.execute("SET time_zone = DEFAULT");
    Checksum standard =
        super.checksum(session, dialect.quote(table), dialect.driversColumns(session, table));
    session.execute("SET time_zone = '+00:00'");
    return standard.equals(recorded);
  }

  @Override
  protected String update(Relation table, List<SqlColumn> columns, String source, String on) {
    return "UPDATE "
        + dialect.quote(table)
        + " live JOIN "
        + source
        + " ON "
        + on
        + " SET "
        + equalities("live.", columns, ", ");
  }
}
