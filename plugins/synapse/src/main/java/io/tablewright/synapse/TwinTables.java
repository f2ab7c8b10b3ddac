package io.tablewright.synapse;

import static java.util.stream.Collectors.toMap;

import io.tablewright.jdbc.Checksum;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SwapPlan;
import io.tablewright.jdbc.WorkTables;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;

/** What one session does with an exchange's twins: tables that are stored just as the target is. */
final class TwinTables {
  /** The role of the twin that holds the new rows while the target does not. */
  static final String NEW = "new";

  /** The role of the twin that holds the old rows while the target does not. */
  static final String OLD = "old";

  private final Session session;
  private final SwapPlan plan;
  private final PoolWriting writing;
  private final TransactSql sql;
  private final WorkTables workspace;
  private final Relation target;
  private final PoolLayout layout;

  TwinTables(Session session, SwapPlan plan, PoolWriting writing) throws SQLException {
    this.session = session;
    this.plan = plan;
    this.writing = writing;
    this.sql = writing.sql;
    this.workspace = plan.workspace();
    this.target = workspace.target();
    this.layout = PoolLayout.read(session, sql, target, plan.columns());
  }

  /** Partitions are numbered from 1. */
  int partitions() {
    return layout.partitions();
  }

  /** Makes a twin, with the rows of a source if one is given. */
  Relation create(String role, Optional<String> source) throws SQLException {
    Relation twin = unusedName(role);
    session.execute(layout.create(twin));
    if (source.isPresent()) {
      writing.keepingIdentity(session, twin, plan.columns(), same -> insert(twin, source.get()));
    }
    for (String index : layout.indexes(twin)) {
      session.execute(index);
    }
    return twin;
  }

  /**
   * Finds a role's twin and renames it. That waits for a switch that is under way, and one that
   * comes later finds no such table.
   */
  Optional<Relation> seize(String role) throws SQLException {
    Optional<Relation> found = find(role).stream().findAny();
    return found.isPresent() ? Optional.of(rename(found.get(), unusedName(role))) : found;
  }

  Relation rename(Relation twin, Relation name) throws SQLException {
    session.execute("RENAME OBJECT " + sql.quote(twin) + " TO " + sql.quote(name.name()));
    return name;
  }

  void drop(String role) throws SQLException {
    for (Relation twin : find(role)) {
      workspace.drop(session, twin);
    }
  }

  /** Drops the twin of the new rows, unless someone wrote to them while the target had them. */
  void retire(Relation twin) throws SQLException {
    if (checksums(plan.source()).entrySet().containsAll(checksums(sql.quote(twin)).entrySet())) {
      workspace.drop(session, twin);
      return;
    }
    String kept = workspace.reference(rename(twin, unusedName(WorkTables.KEPT)));
    workspace
        .database()
        .context()
        .say(
            "Warning: "
                + workspace.subject()
                + ": someone wrote to the new rows before they were taken back. They are kept,"
                + (" with that write, in " + kept + ". Take from it what you need, and drop it."));
  }

  /** Empties a partition of the target into one twin and fills it from another, in one batch. */
  void replace(int partition, Relation out, Relation in) throws SQLException {
    session.execute(
        layout.switchPartition(target, out, partition)
            + "; "
            + layout.switchPartition(in, target, partition));
  }

  /** Fills an empty partition of the target. */
  void switchIn(int partition, Relation in) throws SQLException {
    session.execute(layout.switchPartition(in, target, partition));
  }

  /** Moves a twin's rows in beside those that the target has, which SWITCH cannot do. */
  void mergeIn(Relation twin) throws SQLException {
    writing.keepingIdentity(
        session,
        target,
        plan.columns(),
        same -> {
          session.begin();
          insert(target, sql.quote(twin));
          session.execute("DELETE FROM " + sql.quote(twin));
          session.commit();
          return true;
        });
  }

  /** The partitions in which a source has rows. */
  Set<Integer> occupied(String source) throws SQLException {
    return new TreeSet<>(
        session.query(
            "SELECT DISTINCT " + layout.partitionOfRow() + " AS part FROM " + source,
            row -> row.getInt(1)));
  }

  /** The checksum of each partition in which a source has rows. */
  Map<Integer, Checksum> checksums(String source) throws SQLException {
    return session
        .query(
            "SELECT COUNT_BIG(*), SUM(row_hash), part FROM (SELECT "
                + layout.partitionOfRow()
                + " AS part, "
                + writing.rowHash(plan.columns())
                + " AS row_hash FROM "
                + source
                + ") hashed GROUP BY part",
            row -> Map.entry(row.getInt(3), Checksum.of(row)))
        .stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private boolean insert(Relation table, String source) throws SQLException {
    writing.insertAll(session, table, plan.columns(), source);
    return true;
  }

  private Set<Relation> find(String role) throws SQLException {
    Map<Relation, String> twins = workspace.tables(session, role + "\\d*");
    twins.values().retainAll(Set.of(plan.exchange()));
    return twins.keySet();
  }

  private Relation unusedName(String role) {
    int number = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
    return workspace.table(role + number, plan.exchange());
  }
}
