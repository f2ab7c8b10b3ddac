package io.tablewright.synapse;

import io.tablewright.jdbc.Checksum;
import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.Loader;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.jdbc.Writing;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Writes in SQL Server and Azure SQL, where one transaction can replace a table's rows. */
class SqlServerWriting extends Writing {
  /** A row's hash is cut to this many bytes, so that it is a bigint. */
  private static final int HASH_BYTES = 7;

  final TransactSql sql;

  SqlServerWriting(TransactSql sql) {
    super(sql);
    this.sql = sql;
  }

  @Override
  protected Loader loader() {
    return new BulkCopyLoader(sql, "");
  }

  @Override
  protected final List<String> obstacles(Session session, Relation table) throws SQLException {
    Grants permissions = sql.permissions(session);
    // The catalog omits what the login cannot see, without a word.
    if (!permissions.has("VIEW DEFINITION")) {
      throw Fault.PERMISSION.error(
          "without VIEW DEFINITION on all of the database, the security policies, keys and views"
              + " that depend on it cannot be found");
    }
    String id = sql.idOf(table);
    List<String> obstacles = new ArrayList<>(entanglements(session, table));
    if (exists(
        session, "sys.tables t WHERE t.object_id = " + id + " AND " + TransactSql.FILTERED)) {
      obstacles.add("row-level security may hide rows from the backup");
    }
    if (exists(session, "sys.columns WHERE is_masked = 1 AND object_id = " + id)
        && !permissions.has("UNMASK")) {
      obstacles.add("the login lacks UNMASK, so the backup would hold masked values");
    }
    return obstacles;
  }

  /** The obstacles that are particular to an edition. */
  List<String> entanglements(Session session, Relation table) throws SQLException {
    String id = sql.idOf(table);
    return session.texts(
        "SELECT CONCAT('the foreign key ', name, ' refers to it') FROM sys.foreign_keys"
            + " WHERE referenced_object_id = "
            + id
            + " AND parent_object_id <> "
            + id
            + " UNION ALL SELECT CONCAT('it has the trigger ', name) FROM sys.triggers"
            + " WHERE is_disabled = 0 AND parent_id = "
            + id
            + " UNION ALL SELECT 'it is a temporal table' FROM sys.tables"
            + " WHERE temporal_type <> 0 AND object_id = "
            + id
            + " UNION ALL SELECT CONCAT('column ', name, ' is a sql_variant') FROM sys.columns"
            + " WHERE TYPE_NAME(system_type_id) = 'sql_variant' AND object_id = "
            + id);
  }

  static boolean exists(Session session, String rows) throws SQLException {
    return session.number("SELECT COUNT_BIG(*) FROM " + rows) > 0;
  }

  @Override
  protected String createSmall(Relation table, String columns) {
    return super.createSmall(table, columns.replace("VARCHAR", "NVARCHAR"));
  }

  @Override
  protected String createCopy(Relation copy, Relation table, List<SqlColumn> columns) {
    return "SELECT "
        + sql.quote(columns)
        + " INTO "
        + sql.quote(copy)
        + " FROM "
        + sql.quote(table);
  }

  @Override
  public final Checksum checksum(Session session, String source, List<SqlColumn> columns)
      throws SQLException {
    String query = "SELECT COUNT_BIG(*), SUM(" + rowHash(columns) + ") FROM " + source;
    return session.query(query, Checksum::of).get(0);
  }

  /** Not CHECKSUM, which ignores letter case and the far end of a long text. */
  final String rowHash(List<SqlColumn> columns) {
    StringJoiner row = new StringJoiner(" + ").add("CAST(0x00 AS varbinary(max))");
    for (SqlColumn column : columns) {
      String name = sql.quote(column.name());
      String value =
          column.jdbcType() == Types.OTHER ? "CAST(" + name + " AS nvarchar(max))" : name;
      row.add("COALESCE(HASHBYTES('SHA2_256', CAST(" + value + " AS varbinary(max))), 0x00)");
    }
    return "CAST(CAST(SUBSTRING(HASHBYTES('SHA2_256', "
        + row
        + "), 1, "
        + HASH_BYTES
        + ") AS bigint) AS decimal(38, 0))";
  }

  @Override
  protected final void lock(Session session, Relation table, List<SqlColumn> columns)
      throws SQLException {
    session.number("SELECT COUNT_BIG(*) FROM " + sql.quote(table) + " WITH (TABLOCKX, HOLDLOCK)");
  }

  /** A session that fails is closed, so the setting needs no undoing then. */
  @Override
  protected final <T> T keepingIdentity(
      Session session, Relation table, List<SqlColumn> columns, Session.Call<T> transaction)
      throws SQLException {
    if (identity(columns).isEmpty()) {
      return transaction.on(session);
    }
    session.execute("SET IDENTITY_INSERT " + sql.quote(table) + " ON");
    T result = transaction.on(session);
    session.execute("SET IDENTITY_INSERT " + sql.quote(table) + " OFF");
    return result;
  }

  static Optional<SqlColumn> identity(List<SqlColumn> columns) {
    return columns.stream().filter(each -> each.origin() == SqlColumn.Origin.IDENTITY).findAny();
  }

  @Override
  protected final void updateStatistics(Session session, Relation table) throws SQLException {
    session.execute("UPDATE STATISTICS " + sql.quote(table));
  }

  /** Here a MERGE must end with a semicolon. */
  @Override
  protected String update(Relation table, List<SqlColumn> columns, String source, String on) {
    return super.update(table, columns, source, on) + ";";
  }
}
