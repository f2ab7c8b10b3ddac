package io.tablewright.synapse.standin;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** One database of the stand-in: its tables in H2, and the catalog views that describe them. */
public final class Catalog {
  private static final String VIEWS =
      """
      databases (name varchar, is_read_committed_snapshot_on int)
      database_principals (principal_id varchar, name varchar)
      database_permissions (class int, grantee_principal_id varchar, state varchar, \
        permission_name varchar)
      schemas (schema_id varchar, name varchar)
      security_policies (object_id int, is_enabled int)
      security_predicates (object_id int, target_object_id int)
      views (object_id int, schema_id varchar, name varchar)
      sql_expression_dependencies (referencing_id int, referenced_id int)
      foreign_keys (name varchar, parent_object_id int, referenced_object_id int)
      triggers (name varchar, parent_id int, is_disabled int)
      tables (object_id int, schema_id varchar, name varchar, is_external int, is_ms_shipped int, \
        is_memory_optimized int, temporal_type int)
      columns (object_id int, column_id int, name varchar, system_type_id varchar, \
        user_type_id varchar, max_length int, precision int, scale int, collation_name varchar, \
        is_nullable int, is_identity int, is_computed int, is_masked int, generated_always_type int)
      identity_columns (object_id int, seed_value bigint, increment_value bigint)
      indexes (object_id int, index_id int, type int, is_primary_key int, \
        is_unique_constraint int, is_disabled int, data_space_id int)
      index_columns (object_id int, index_id int, column_id int, key_ordinal int, \
        column_store_order_ordinal int, partition_ordinal int, is_descending_key int)
      partition_schemes (data_space_id int, function_id int)
      partition_functions (function_id int, boundary_value_on_right int)
      partition_range_values (function_id int, boundary_id int, value varchar)
      partitions (object_id int, index_id int, rows bigint)
      pdw_table_distribution_properties (object_id int, distribution_policy int)
      pdw_column_distribution_properties (object_id int, column_id int, distribution_ordinal int)
      pdw_permanent_table_mappings (object_id int, physical_name varchar)
      pdw_nodes_tables (object_id int, pdw_node_id int, distribution_id int, name varchar)
      dm_pdw_nodes_db_partition_stats (object_id int, pdw_node_id int, distribution_id int, \
        index_id int, row_count bigint)
      """;
  private static final int DISTRIBUTIONS = 4;

  final String name;
  private final String url =
      "jdbc:h2:mem:"
          + UUID.randomUUID()
          + ";DATABASE_TO_UPPER=FALSE;CASE_INSENSITIVE_IDENTIFIERS=TRUE;NON_KEYWORDS=VALUE"
          + ";LOCK_TIMEOUT=10000";
  private final Connection own = connect();
  private final Map<String, Definition> tables = new ConcurrentHashMap<>();
  private final Map<String, Long> huge = new ConcurrentHashMap<>();

  Catalog(String name) throws SQLException {
    this.name = name;
    run("CREATE SCHEMA sys; CREATE SCHEMA dbo");
    VIEWS.lines().forEach(view -> run("CREATE TABLE sys." + view));
    add("sys.databases", name, 0);
  }

  Connection connect() throws SQLException {
    return new org.h2.Driver().connect(url, new Properties());
  }

  /** Adds a row to a table or a catalog view. */
  public synchronized void add(String table, Object... values) {
    run("INSERT INTO " + table + " VALUES (?" + ", ?".repeat(values.length - 1) + ")", values);
  }

  /** Runs H2's own SQL, behind the server's back, and returns the first value of any result. */
  public synchronized long run(String sql, Object... values) {
    try (PreparedStatement statement = own.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      return statement.execute() && statement.getResultSet().next()
          ? statement.getResultSet().getLong(1)
          : 0;
    } catch (SQLException error) {
      throw new ServerError(50000, error.getMessage());
    }
  }

  /** Grants a permission on the database to a user or a role. */
  public void grant(String permission, String principal) {
    permit(0, "G", permission, principal);
  }

  /** Denies a permission on one schema. */
  public void deny(String permission, String principal) {
    permit(3, "D", permission, principal);
  }

  private void permit(int securable, String state, String permission, String principal) {
    run("MERGE INTO sys.database_principals KEY (name) VALUES (?, ?)", principal, principal);
    add("sys.database_permissions", securable, principal, state, permission);
  }

  boolean isGranted(String permission, String principal) {
    return run(
            "SELECT COUNT(*) FROM sys.database_permissions WHERE class = 0 AND state = 'G'"
                + " AND grantee_principal_id = ? AND permission_name IN ('CONTROL', ?)",
            principal,
            permission)
        > 0;
  }

  /** Whether some columns include one that only the server may fill. */
  boolean generatesAny(Definition table, List<String> columns) {
    return columns.stream()
        .anyMatch(
            column ->
                run(
                        "SELECT MAX(generated_always_type) FROM sys.columns"
                            + " WHERE object_id = ? AND name = ?",
                        table.id,
                        column)
                    != 0);
  }

  public int idOf(String table) {
    return table(table).id;
  }

  /** Makes a table count as one with more rows than would fit in memory. */
  public void inflate(String table, long rows) {
    huge.put(table(table).h2Name, rows);
  }

  String withHugeTables(String sql) {
    for (var table : huge.entrySet()) {
      sql = sql.replace(table.getKey(), "SYSTEM_RANGE(1, " + table.getValue() + ")");
    }
    return sql;
  }

  Definition table(String quoted) {
    Definition table = tables.get(quoted);
    if (table == null) {
      throw new ServerError(208, "Invalid object name '" + quoted + "'.");
    }
    return table;
  }

  synchronized void create(Definition table) {
    run("CREATE TABLE " + table.h2Name + " (" + table.h2Columns + ")");
    tables.put(table.name, table);
    int id = table.id;
    run("MERGE INTO sys.schemas KEY (name) VALUES (?, ?)", table.schema, table.schema);
    add("sys.tables", id, table.schema, table.table, table.external, 0, 0, 0);
    for (Definition.Field f : table.fields) {
      add(
          "sys.columns",
          id,
          table.columnId(f.name()),
          f.name(),
          f.type(),
          f.type(),
          f.bytes(),
          f.precision(),
          f.scale(),
          f.collation(),
          f.nullable(),
          f.seed() != null,
          0,
          0,
          0);
      if (f.seed() != null) {
        add("sys.identity_columns", id, f.seed(), f.increment());
      }
    }
    describeIndex(table, 0);
    add(
        "sys.pdw_table_distribution_properties",
        id,
        table.replicated ? 3 : table.hash.isEmpty() ? 4 : 2);
    for (String key : table.hash) {
      add(
          "sys.pdw_column_distribution_properties",
          id,
          table.columnId(key),
          table.hash.indexOf(key) + 1);
    }
    if (table.partitionColumn != null) {
      add(
          "sys.index_columns",
          id,
          indexId(table, 0),
          table.columnId(table.partitionColumn),
          0,
          0,
          1,
          0);
      add("sys.partition_schemes", id, id);
      add("sys.partition_functions", id, table.rangeRight);
      for (String boundary : table.boundaries) {
        add("sys.partition_range_values", id, table.boundaries.indexOf(boundary) + 1, boundary);
      }
    }
  }

  synchronized void index(Definition table, String constraint, Script script, String keys) {
    table.indexes.add(new Definition.Index(2, constraint, Definition.names(script, keys)));
    describeIndex(table, table.indexes.size() - 1);
  }

  private void describeIndex(Definition table, int position) {
    Definition.Index index = table.indexes.get(position);
    int id = indexId(table, position);
    add(
        "sys.indexes",
        table.id,
        id,
        index.type(),
        index.constraint().startsWith("PRIMARY"),
        index.constraint().equals("UNIQUE"),
        0,
        table.id);
    for (String key : index.keys()) {
      int ordinal = index.keys().indexOf(key) + 1;
      boolean columnstore = index.type() == 5;
      add(
          "sys.index_columns",
          table.id,
          id,
          table.columnId(key),
          columnstore ? 0 : ordinal,
          columnstore ? ordinal : 0,
          0,
          key.endsWith(" DESC"));
    }
  }

  private static int indexId(Definition table, int position) {
    return table.indexes.get(position).type() == 0 ? 0 : position + 1;
  }

  synchronized void copy(Definition source, String copy, String options) {
    Script script = new Script(copy + "|" + source.columnsAsWritten + "|" + options);
    String[] parts = script.text.split("\\|");
    create(new Definition(script, parts[0], parts[1], parts[2], false));
    run("INSERT INTO " + table(copy).h2Name + " SELECT * FROM " + source.h2Name);
  }

  synchronized void drop(Definition table) {
    run("DELETE FROM sys.tables WHERE object_id = " + table.id);
    run("DROP TABLE " + table.h2Name);
    tables.remove(table.name);
  }

  synchronized void rename(Definition table, String quoted) {
    Script name = new Script(quoted);
    tables.remove(table.name);
    table.table = name.plain(name.text);
    run("ALTER TABLE " + table.h2Name + " RENAME TO " + name.toH2(name.text));
    run("UPDATE sys.tables SET name = ? WHERE object_id = ?", table.table, table.id);
    table.name = "[" + table.schema + "]." + quoted;
    table.h2Name = '"' + table.schema + "\"." + name.toH2(name.text);
    tables.put(table.name, table);
  }

  synchronized void switchRows(
      Definition from, Definition to, String partition, boolean truncates) {
    if (!from.layout().equals(to.layout())) {
      throw new ServerError(4944, "SWITCH failed: " + from.layout() + " is not " + to.layout());
    }
    if ((partition == null) != (to.partitionColumn == null)) {
      throw new ServerError(4911, "A partitioned table, and only that, needs a partition number.");
    }
    String where = partition == null ? "" : " WHERE " + to.inPartition(Integer.parseInt(partition));
    if (!truncates && run("SELECT COUNT(*) FROM " + to.h2Name + where) > 0) {
      throw new ServerError(partition == null ? 4905 : 4904, "The target of SWITCH must be empty.");
    }
    run("DELETE FROM " + to.h2Name + where);
    run("INSERT INTO " + to.h2Name + " SELECT * FROM " + from.h2Name + where);
    run("DELETE FROM " + from.h2Name + where);
  }

  /** The next row gets the value itself, as in a table that no row was ever inserted into. */
  void reseed(Definition table, long value) {
    Script column = new Script(table.identity);
    run(
        "ALTER TABLE "
            + table.h2Name
            + " ALTER COLUMN "
            + column.toH2(column.text)
            + " RESTART WITH "
            + value);
  }

  /**
   * As on a pool, each index repeats the rows, a replicated table has them several times, and the
   * same node-level object id means different tables in different distributions.
   */
  synchronized void gatherStatistics() {
    Stream.of(
            "partitions",
            "pdw_permanent_table_mappings",
            "pdw_nodes_tables",
            "dm_pdw_nodes_db_partition_stats")
        .forEach(view -> run("DELETE FROM sys." + view));
    for (Definition table : tables.values()) {
      long rows = table.external ? 0 : run(withHugeTables("SELECT COUNT(*) FROM " + table.h2Name));
      add("sys.pdw_permanent_table_mappings", table.id, "Table_" + table.id);
      for (int d = 0; d < DISTRIBUTIONS; d++) {
        add("sys.pdw_nodes_tables", table.id + d, d / 2, d, "Table_" + table.id);
        long share = (rows + d) / DISTRIBUTIONS;
        for (int i = 0; i < table.indexes.size(); i++) {
          add("sys.partitions", table.id, indexId(table, i), share);
          add(
              "sys.dm_pdw_nodes_db_partition_stats",
              table.id + d,
              d / 2,
              d,
              indexId(table, i),
              table.replicated ? rows : share);
        }
      }
    }
  }
}
