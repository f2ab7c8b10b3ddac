package io.tablewright.jdbc.write;

import io.tablewright.api.TablewrightException;
import io.tablewright.jdbc.ControlTable;
import io.tablewright.jdbc.Database;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.SqlFailure;
import io.tablewright.jdbc.WorkTables;
import io.tablewright.jdbc.WritingCalls;
import io.tablewright.support.exchange.Lease;
import java.time.Clock;
import java.util.Map;

/**
 * Drops the landing tables of a target's dead runs. A run has its lease before it makes its table,
 * so tables are listed first, and one that no living lease covers is a leftover.
 */
final class DeadLandings {
  private final WorkTables workspace;
  private final Database database;

  DeadLandings(WorkTables workspace) {
    this.workspace = workspace;
    this.database = workspace.database();
  }

  /** Calls dead appends off, so that none adds its rows after the user has looked for them. */
  void dropOfAppends() {
    Map<Relation, String> tables = list(WorkTables.APPEND);
    ControlTable appends = ControlTable.ofAppends(workspace);
    Clock clock = database.context().clock();
    boolean overtaken = false;
    for (Lease lease : appends.leases()) {
      String id = lease.token();
      if (isKnownDead(lease) || AppendLease.hasExpired(lease, clock)) {
        overtaken |= !appends.isCommitted(id) && !appends.revoke(id);
        appends.release(lease);
      } else {
        tables.values().remove(id);
      }
    }
    tables.keySet().forEach(table -> drop(table, WorkTables.APPEND));
    if (overtaken) {
      throw TablewrightException.failed(
          workspace.subject(),
          "the commit of an interrupted append was still under way, and its rows are now in place",
          "This run wrote nothing; run it again unless it repeats that append");
    }
  }

  /** For an append, which takes no claim. Settling a journal may need its landing table. */
  void dropOfRefreshes(WritingCalls writing) {
    Map<Relation, String> tables = list(WorkTables.LOAD);
    if (tables.isEmpty()) {
      return;
    }
    ControlTable exchanges = ControlTable.ofExchanges(workspace);
    exchanges.leases().stream()
        .filter(lease -> !isKnownDead(lease))
        .forEach(lease -> tables.values().remove(lease.token()));
    if (writing.exchangesAtOnce() || exchanges.journal().isEmpty()) {
      tables.keySet().forEach(table -> drop(table, WorkTables.LOAD));
    }
  }

  /** Another run may be dropping it too, and one that stays fails no write. */
  void drop(Relation table, String role) {
    try {
      database.run(workspace.subject(), session -> workspace.drop(session, table));
    } catch (SqlFailure failure) {
      if (list(role).containsKey(table)) {
        database.context().say("Warning: a landing table is left: " + failure.getMessage());
      }
    }
  }

  private boolean isKnownDead(Lease lease) {
    return AppendLease.isKnownDead(lease, workspace.subject());
  }

  private Map<Relation, String> list(String role) {
    return database.call(workspace.subject(), session -> workspace.tables(session, role));
  }
}
