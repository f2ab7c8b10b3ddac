package io.tablewright.synapse;

import io.tablewright.api.option.Options;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.Writing;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A dedicated SQL pool. */
final class PoolDialect extends SqlServerDialect {
  private static final long serialVersionUID = 1;
  private static final String UNCOMMITTED =
      "the pool reads uncommitted data, so rows of a running load may be included";

  private final Options settings;

  PoolDialect(Options settings) {
    this.settings = settings;
  }

  @Override
  boolean isPool() {
    return true;
  }

  /**
   * The nodes number their objects each on their own, so the statistics join on all three keys.
   * Only a heap (0) or a clustered index (1) counts, as every other index repeats the rows. A
   * replicated table has an unknown number of copies, and is left to an exact count.
   */
  @Override
  public Map<Relation, Long> estimates(Session session) throws SQLException {
    return session.byTable(
        "SELECT s.name, t.name, SUM(p.row_count) FROM "
            + TABLES
            + " JOIN sys.pdw_table_distribution_properties d ON d.object_id = t.object_id"
            + " JOIN sys.pdw_permanent_table_mappings m ON m.object_id = t.object_id"
            + " JOIN sys.pdw_nodes_tables n ON n.name = m.physical_name"
            + " JOIN sys.dm_pdw_nodes_db_partition_stats p ON p.object_id = n.object_id"
            + " AND p.pdw_node_id = n.pdw_node_id AND p.distribution_id = n.distribution_id"
            + " WHERE p.index_id IN (0, 1) AND t.is_external = 0"
            + " AND d.distribution_policy <> "
            + PoolLayout.REPLICATE
            + " GROUP BY s.name, t.name",
        row -> row.getLong(3));
  }

  @Override
  public Function<Relation, Optional<String>> caveats(Session session) throws SQLException {
    Function<Relation, Optional<String>> own = super.caveats(session);
    boolean readsCommitted =
        session.number(
                "SELECT COUNT_BIG(*) FROM sys.databases"
                    + " WHERE name = DB_NAME() AND is_read_committed_snapshot_on = 1")
            > 0;
    return readsCommitted
        ? own
        : table -> Optional.of(UNCOMMITTED + own.apply(table).map(more -> "; " + more).orElse(""));
  }

  @Override
  public Optional<Writing> writing() {
    return Optional.of(new PoolWriting(this, settings));
  }
}
