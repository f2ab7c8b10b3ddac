package io.tablewright.synapse;

import io.tablewright.api.option.Options;
import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.Loader;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.jdbc.Swap;
import io.tablewright.jdbc.SwapPlan;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes in a dedicated pool, which has no keys or triggers, and switches tables instead. */
final class PoolWriting extends SqlServerWriting {
  /** A heap takes every type, and loads fastest. */
  private static final String HEAP = " WITH (DISTRIBUTION = ROUND_ROBIN, HEAP)";

  private static final String ONLY_OWNER_RESEEDS =
      "only db_owner may move its identity past the new rows' values";

  private final Options settings;

  PoolWriting(TransactSql sql, Options settings) {
    super(sql);
    this.settings = settings;
  }

  @Override
  protected Loader loader() {
    return settings.has(StagingOptions.STAGING)
        ? new CopyIntoLoader(sql, HEAP, settings)
        : new BulkCopyLoader(sql, HEAP);
  }

  @Override
  protected Swap swap(SwapPlan plan) {
    return new SwitchSwap(plan, this);
  }

  @Override
  protected boolean exchangesAtOnce() {
    return false;
  }

  @Override
  protected void requireAppendable(Session session, List<SqlColumn> columns) throws SQLException {
    if (cannotReseed(session, columns)) {
      throw Fault.PERMISSION.error(ONLY_OWNER_RESEEDS);
    }
  }

  private boolean cannotReseed(Session session, List<SqlColumn> columns) throws SQLException {
    return identity(columns).isPresent() && !sql.permissions(session).ownsDatabase();
  }

  @Override
  protected void reserveIdentity(
      Session session, Relation table, List<SqlColumn> columns, String source) throws SQLException {
    Optional<PoolIdentity> identity = PoolIdentity.read(session, sql, table, columns);
    if (identity.isPresent()) {
      identity.get().reseedPast(session, source);
    }
  }

  @Override
  List<String> entanglements(Session session, Relation table) throws SQLException {
    List<String> obstacles = new ArrayList<>();
    String materialized =
        "sys.views v JOIN sys.indexes i ON i.object_id = v.object_id AND i.is_disabled = 0";
    // Asked first, because reading the dependencies takes a grant of its own.
    if (exists(session, materialized)) {
      session
          .texts(
              "SELECT DISTINCT v.name FROM "
                  + materialized
                  + " JOIN sys.sql_expression_dependencies d ON d.referencing_id = v.object_id"
                  + " WHERE d.referenced_id = "
                  + sql.idOf(table))
          .forEach(
              view ->
                  obstacles.add(
                      "SWITCH is not supported while the materialized view "
                          + view
                          + " is enabled"));
    }
    List<SqlColumn> columns = sql.columns(session, table);
    if (cannotReseed(session, columns)) {
      obstacles.add(ONLY_OWNER_RESEEDS);
    }
    PoolLayout.read(session, sql, table, columns).obstacle().ifPresent(obstacles::add);
    return obstacles;
  }

  @Override
  protected String createSmall(Relation table, String columns) {
    return super.createSmall(table, columns) + HEAP;
  }

  /** Opens {@link #insert} to this package. */
  void insertAll(Session session, Relation table, List<SqlColumn> columns, String source)
      throws SQLException {
    insert(session, table, columns, source);
  }
}
