package io.tablewright.synapse;

import io.tablewright.jdbc.Checksum;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.SwapPlan;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Settles the exchange of a journal of version 1. Its backup is a full copy, and its switches
 * discarded the old rows, so only checksums tell how far it has come.
 */
final class TruncatingSwitch {
  private static final String TWIN = "twin";

  private TruncatingSwitch() {}

  /**
   * Unless the target has just the new rows, restores its switched partitions from the backup. One
   * that holds neither the old rows nor the new has someone else's, and keeps them.
   *
   * @return whether the exchange took effect
   */
  static boolean settle(TwinTables twins, SwapPlan plan, TransactSql sql) throws SQLException {
    // That also stops a switch that is still under way.
    twins.drop(TWIN);
    twins.drop(TwinTables.OLD);
    Optional<Relation> earlier = twins.seize(TwinTables.NEW);
    if (earlier.isPresent()) {
      twins.retire(earlier.get());
    }
    Map<Integer, Checksum> live = twins.checksums(sql.quote(plan.workspace().target()));
    Map<Integer, Checksum> staged = twins.checksums(plan.source());
    if (live.equals(staged)) {
      return true;
    }
    String backup = sql.quote(plan.workspace().backup(plan.exchange()));
    Map<Integer, Checksum> before = twins.checksums(backup);
    Set<Integer> switched = new TreeSet<>();
    for (int partition = 1; partition <= twins.partitions(); partition++) {
      Checksum found = live.get(partition);
      if (!Objects.equals(found, before.get(partition))
          && (found == null || found.equals(staged.get(partition)))) {
        switched.add(partition);
      }
    }
    if (!switched.isEmpty()) {
      Relation oldRows = twins.create(TwinTables.OLD, Optional.of(backup));
      Relation newRows = twins.create(TwinTables.NEW, Optional.empty());
      for (int partition : switched) {
        twins.replace(partition, newRows, oldRows);
      }
      twins.retire(newRows);
    }
    return false;
  }
}
