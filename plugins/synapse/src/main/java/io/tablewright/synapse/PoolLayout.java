package io.tablewright.synapse;

import static java.util.stream.Collectors.toList;

import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a pool stores a table. SWITCH takes only a table that is stored in the same way. */
final class PoolLayout {
  static final int REPLICATE = 3;

  private static final int HASH = 2;
  private static final int CLUSTERED = 1;
  private static final int NONCLUSTERED = 2;
  private static final int COLUMNSTORE = 5;

  private final TransactSql sql;
  private final List<SqlColumn> columns;
  private final List<String> storage = new ArrayList<>();
  private final List<Function<Relation, String>> indexes = new ArrayList<>();
  private final List<String> boundaries = new ArrayList<>();
  private @Nullable SqlColumn partitionColumn;
  private boolean rangeRight;
  private String identity = "";

  private PoolLayout(TransactSql sql, List<SqlColumn> columns) {
    this.sql = sql;
    this.columns = columns;
  }

  static PoolLayout read(Session session, TransactSql sql, Relation table, List<SqlColumn> columns)
      throws SQLException {
    PoolLayout layout = new PoolLayout(sql, columns);
    String id = sql.idOf(table);
    layout.readDistribution(session, id);
    layout.readIndexes(session, id);
    layout.readPartitions(session, id);
    layout.identity =
        PoolIdentity.read(session, sql, table, columns).map(PoolIdentity::declaration).orElse("");
    return layout;
  }

  private void readDistribution(Session session, String id) throws SQLException {
    long policy =
        session.number(
            "SELECT MAX(distribution_policy) FROM sys.pdw_table_distribution_properties"
                + " WHERE object_id = "
                + id);
    if (policy == HASH) {
      List<String> keys =
          session.query(
              "SELECT c.name FROM "
                  + withColumns("sys.pdw_column_distribution_properties", id)
                  + " AND k.distribution_ordinal > 0 ORDER BY k.distribution_ordinal",
              row -> sql.quote(row.getString(1)));
      storage.add("DISTRIBUTION = HASH(" + String.join(", ", keys) + ")");
    } else {
      storage.add("DISTRIBUTION = " + (policy == REPLICATE ? "REPLICATE" : "ROUND_ROBIN"));
    }
  }

  private void readIndexes(Session session, String id) throws SQLException {
    List<int[]> found =
        session.query(
            "SELECT index_id, type, is_primary_key, is_unique_constraint FROM sys.indexes"
                + " WHERE object_id = "
                + id
                + " ORDER BY index_id",
            row -> new int[] {row.getInt(1), row.getInt(2), row.getInt(3), row.getInt(4)});
    for (int[] index : found) {
      int number = index[0];
      int type = index[1];
      String ordinal = type == COLUMNSTORE ? "k.column_store_order_ordinal" : "k.key_ordinal";
      List<String> keys =
          session.query(
              "SELECT c.name, k.is_descending_key FROM "
                  + withColumns("sys.index_columns", id)
                  + " AND k.index_id = "
                  + number
                  + " AND "
                  + ordinal
                  + " > 0 ORDER BY "
                  + ordinal,
              row -> sql.quote(row.getString(1)) + (row.getBoolean(2) ? " DESC" : ""));
      String list = " (" + String.join(", ", keys) + ")";
      if (type == COLUMNSTORE) {
        storage.add("CLUSTERED COLUMNSTORE INDEX" + (keys.isEmpty() ? "" : " ORDER" + list));
      } else if (type != NONCLUSTERED) {
        storage.add(type == CLUSTERED ? "CLUSTERED INDEX" + list : "HEAP");
      } else if (index[2] == 1 || index[3] == 1) {
        String constraint = index[2] == 1 ? " PRIMARY KEY NONCLUSTERED" : " UNIQUE";
        indexes.add(
            table ->
                "ALTER TABLE "
                    + sql.quote(table)
                    + " ADD CONSTRAINT "
                    + indexName(table, number)
                    + constraint
                    + list
                    + " NOT ENFORCED");
      } else {
        indexes.add(
            table -> "CREATE INDEX " + indexName(table, number) + " ON " + sql.quote(table) + list);
      }
    }
  }

  private String indexName(Relation table, int number) {
    return sql.quote(table.name() + "_" + number);
  }

  private void readPartitions(Session session, String id) throws SQLException {
    List<String> names =
        session.texts(
            "SELECT c.name FROM "
                + withColumns("sys.index_columns", id)
                + " AND k.index_id IN (0, 1) AND k.partition_ordinal = 1");
    if (names.isEmpty()) {
      return;
    }
    SqlColumn column =
        columns.stream().filter(each -> names.contains(each.name())).findAny().orElseThrow();
    String function =
        " FROM sys.indexes i JOIN sys.partition_schemes s ON s.data_space_id = i.data_space_id"
            + " JOIN sys.partition_functions f ON f.function_id = s.function_id";
    String ofTable = " WHERE i.index_id IN (0, 1) AND i.object_id = " + id;
    rangeRight = session.number("SELECT f.boundary_value_on_right" + function + ofTable) == 1;
    // Style 126 is ISO 8601, which means the same in every language.
    for (String value :
        session.texts(
            "SELECT CONVERT(nvarchar(4000), v.value, 126)"
                + function
                + " JOIN sys.partition_range_values v ON v.function_id = f.function_id"
                + ofTable
                + " ORDER BY v.boundary_id")) {
      boolean isNumber = column.typeName().matches(".*(int|money)|(decimal|numeric).*");
      boundaries.add(isNumber ? new BigDecimal(value).toPlainString() : TransactSql.literal(value));
    }
    partitionColumn = column;
    storage.add(
        "PARTITION ("
            + sql.quote(column.name())
            + " RANGE "
            + (rangeRight ? "RIGHT" : "LEFT")
            + " FOR VALUES ("
            + String.join(", ", boundaries)
            + "))");
  }

  private static String withColumns(String view, String id) {
    return view
        + " k JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id"
        + " WHERE k.object_id = "
        + id;
  }

  /** Why no table like this one can be made. */
  Optional<String> obstacle() {
    return Optional.ofNullable(partitionColumn)
        .filter(column -> column.typeName().matches("float|real|.*binary.*"))
        .map(
            column ->
                "SWITCH needs its partition boundaries, and those of a "
                    + column.typeName()
                    + " column cannot be copied exactly");
  }

  /** The statement that makes an empty table like this one, but for its {@link #indexes}. */
  String create(Relation table) {
    StringJoiner definitions = new StringJoiner(", ");
    for (SqlColumn column : columns) {
      definitions.add(
          sql.quote(column.name())
              + " "
              + column.typeName()
              + (column.collation() == null ? "" : " COLLATE " + column.collation())
              + (column.nullable() ? " NULL" : " NOT NULL")
              + (column.origin() == SqlColumn.Origin.IDENTITY ? identity : ""));
    }
    return "CREATE TABLE "
        + sql.quote(table)
        + " ("
        + definitions
        + ") WITH ("
        + String.join(", ", storage)
        + ")";
  }

  List<String> indexes(Relation table) {
    return indexes.stream().map(index -> index.apply(table)).collect(toList());
  }

  /** Partitions are numbered from 1. A table without any has one. */
  int partitions() {
    return boundaries.size() + 1;
  }

  /** The expression for the number of a row's partition; a pool has no $PARTITION. */
  String partitionOfRow() {
    if (partitionColumn == null || boundaries.isEmpty()) {
      return "1";
    }
    String column = sql.quote(partitionColumn.name());
    StringBuilder cases = new StringBuilder("CASE WHEN " + column + " IS NULL THEN 1");
    for (int i = 0; i < boundaries.size(); i++) {
      cases.append(" WHEN ").append(column).append(rangeRight ? " < " : " <= ");
      cases.append(boundaries.get(i)).append(" THEN ").append(i + 1);
    }
    return cases + " ELSE " + partitions() + " END";
  }

  /**
   * The statement that moves one partition's rows at once, and fails unless {@code to} has none.
   */
  String switchPartition(Relation from, Relation to, int number) {
    String partition = partitionColumn == null ? "" : " PARTITION " + number;
    return "ALTER TABLE "
        + sql.quote(from)
        + " SWITCH"
        + partition
        + " TO "
        + sql.quote(to)
        + partition;
  }
}
