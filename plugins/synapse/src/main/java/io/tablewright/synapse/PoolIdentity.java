package io.tablewright.synapse;

import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * The identity column of a pool's table. Each distribution has a counter of its own, so a value
 * that was switched in or inserted may lie ahead of any of them, however low it is.
 */
final class PoolIdentity {
  private final TransactSql sql;
  private final Relation table;
  private final SqlColumn column;
  private final long seed;
  private final long increment;

  private PoolIdentity(Session session, TransactSql sql, Relation table, SqlColumn column)
      throws SQLException {
    this.sql = sql;
    this.table = table;
    this.column = column;
    String from = " AS bigint) FROM sys.identity_columns WHERE object_id = " + sql.idOf(table);
    this.seed = session.number("SELECT CAST(seed_value" + from);
    this.increment = session.number("SELECT CAST(increment_value" + from);
  }

  /** Empty unless it is among these columns. */
  static Optional<PoolIdentity> read(
      Session session, TransactSql sql, Relation table, List<SqlColumn> columns)
      throws SQLException {
    Optional<SqlColumn> column = SqlServerWriting.identity(columns);
    return column.isPresent()
        ? Optional.of(new PoolIdentity(session, sql, table, column.get()))
        : Optional.empty();
  }

  /** The IDENTITY clause that follows the column's type. */
  String declaration() {
    return " IDENTITY(" + seed + ", " + increment + ")";
  }

  /** Moves every counter past the values in the table, and those in a source. */
  void reseedPast(Session session, String source) throws SQLException {
    BigInteger next = BigInteger.valueOf(seed);
    String edge = (increment > 0 ? "MAX(" : "MIN(") + sql.quote(column.name()) + ")";
    for (String rows : List.of(sql.quote(table), source)) {
      String value = session.texts("SELECT " + edge + " FROM " + rows).get(0);
      if (value != null) {
        // A table that no row was ever inserted into issues the new seed itself.
        BigInteger past = new BigInteger(value).add(BigInteger.valueOf(increment));
        past = fits(past) ? past : new BigInteger(value);
        next = increment > 0 ? next.max(past) : next.min(past);
      }
    }
    String name = TransactSql.literal(sql.quote(table));
    session.execute("DBCC CHECKIDENT (" + name + ", RESEED, " + next + ") WITH NO_INFOMSGS");
  }

  private boolean fits(BigInteger value) {
    return value.bitLength() < (column.typeName().equals("int") ? Integer.SIZE : Long.SIZE);
  }
}
