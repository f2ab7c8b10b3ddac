package io.tablewright.jdbc.postgres;

import io.tablewright.jdbc.Checksum;
import io.tablewright.jdbc.Dialect;
import io.tablewright.jdbc.Loader;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.jdbc.Writing;
import java.sql.SQLException;
import java.util.List;

/** Writes in PostgreSQL, where readers see the old rows until the commit and never wait. */
final class PostgresWriting extends Writing {
  /** A replacement deletes from the table's partitions too, so what hangs on them counts. */
  private static final String OBSTACLES =
      "WITH target AS (SELECT ?::regclass AS id),"
          + " tree AS (SELECT id FROM target UNION"
          + " SELECT relid FROM target, pg_partition_tree(id))"
          + " SELECT format('the foreign key %I of %s refers to it', conname, conrelid::regclass)"
          + " FROM pg_constraint WHERE contype = 'f' AND confrelid IN (SELECT id FROM tree)"
          + " AND conrelid NOT IN (SELECT id FROM tree)"
          + " UNION SELECT format('it has the trigger %I', tgname) FROM pg_trigger"
          // 12 is INSERT and DELETE. A trigger on UPDATE or TRUNCATE alone does not fire.
          + " WHERE tgrelid IN (SELECT id FROM tree) AND NOT tgisinternal AND tgenabled <> 'D'"
          + " AND tgtype & 12 <> 0"
          + " UNION SELECT format('it has the rule %I', rulename) FROM pg_rewrite"
          + " WHERE ev_class IN (SELECT id FROM tree)"
          + " UNION SELECT format('%s inherits from it', c.oid::regclass)"
          + " FROM target, pg_inherits, pg_class c"
          + " WHERE inhparent = id AND c.oid = inhrelid AND NOT c.relispartition"
          + " UNION SELECT format('its partition %s is a foreign table', id) FROM tree, pg_class c"
          + " WHERE c.oid = id AND c.relkind = 'f'"
          + " UNION SELECT 'row-level security hides rows from this login' FROM target"
          + " WHERE row_security_active(id) ORDER BY 1";

  PostgresWriting(Dialect dialect) {
    super(dialect);
  }

  @Override
  protected Loader loader() {
    return new PostgresLoader(dialect());
  }

  @Override
  protected List<String> obstacles(Session session, Relation table) throws SQLException {
    return session.texts(OBSTACLES, dialect().quote(table));
  }

  @Override
  public Checksum checksum(Session session, String source, List<SqlColumn> columns)
      throws SQLException {
    String hash = "hashtextextended(ROW(" + dialect().quote(columns) + ")::text COLLATE \"C\", 0)";
    return session.query("SELECT COUNT(*), SUM(" + hash + ") FROM " + source, Checksum::of).get(0);
  }

  @Override
  protected void lock(Session session, Relation table, List<SqlColumn> columns)
      throws SQLException {
    session.execute("LOCK TABLE " + dialect().quote(table) + " IN EXCLUSIVE MODE");
  }

  @Override
  protected void insert(Session session, Relation table, List<SqlColumn> columns, String source)
      throws SQLException {
    String names = dialect().quote(columns);
    session.execute(
        "INSERT INTO "
            + dialect().quote(table)
            + " ("
            + names
            + ") OVERRIDING SYSTEM VALUE SELECT "
            + names
            + " FROM "
            + source);
    // Left to the commit, deferred checks could outlast a killed run, which would then commit late.
    session.execute("SET CONSTRAINTS ALL IMMEDIATE");
    for (SqlColumn column : columns) {
      if (column.origin() == SqlColumn.Origin.IDENTITY && column.valueType().isWhole()) {
        advanceSequence(session, table, column);
      }
    }
  }

  /** Moves a sequence past the inserted values, or the application's next insert would collide. */
  private void advanceSequence(Session session, Relation table, SqlColumn column)
      throws SQLException {
    String name = dialect().quote(column.name());
    // The default of a column may draw on a sequence that the column does not own.
    List<String> sequences =
        session.texts(
            "SELECT s.seqrelid::regclass::text FROM pg_sequence s"
                + " WHERE s.seqrelid = pg_get_serial_sequence(?, ?)::regclass OR s.seqrelid IN ("
                + "SELECT d.refobjid FROM pg_depend d JOIN pg_attrdef f ON f.oid = d.objid"
                + " JOIN pg_attribute a ON a.attrelid = f.adrelid AND a.attnum = f.adnum"
                + " WHERE d.classid = 'pg_attrdef'::regclass"
                + " AND f.adrelid = ?::regclass AND a.attname = ?)",
            dialect().quote(table),
            column.name(),
            dialect().quote(table),
            column.name());
    for (String sequence : sequences) {

      session.texts(
          "SELECT setval(seqrelid, edge) FROM pg_sequence, "
              + sequence
              + " state,"
              + " (SELECT MIN("
              + name
              + ") AS low, MAX("
              + name
              + ") AS high FROM "
              + dialect().quote(table)
              + ") found,"
              + " LATERAL (SELECT CASE WHEN seqincrement > 0 THEN high ELSE low END AS edge) e"
              + " WHERE seqrelid = state.tableoid AND edge BETWEEN seqmin AND seqmax"
              + " AND ((edge::numeric - last_value) * seqincrement > 0"
              + " OR edge = last_value AND NOT is_called)");
    }
  }

  @Override
  protected void updateStatistics(Session session, Relation table) throws SQLException {
    session.execute("ANALYZE " + dialect().quote(table));
  }

  /** PostgreSQL has MERGE only from version 15. */
  @Override
  protected String update(Relation table, List<SqlColumn> columns, String source, String on) {
    return "UPDATE "
        + dialect().quote(table)
        + " live SET "
        + equalities("", columns, ", ")
        + " FROM "
        + source
        + " WHERE "
        + on;
  }
}
