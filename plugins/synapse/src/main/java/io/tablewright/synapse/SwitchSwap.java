package io.tablewright.synapse;

import static java.util.Objects.requireNonNull;

import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.Swap;
import io.tablewright.jdbc.SwapPlan;
import io.tablewright.jdbc.WorkTables;
import io.tablewright.support.exchange.Guard;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Switches the old rows out to one twin and the new rows in from another, partition by partition
 * and outside any transaction. The target stays the same object, with its grants.
 *
 * <p>SWITCH takes only an empty partition, so no step destroys a row, and the twins always tell how
 * far the exchange has come. Once the old twin is seen to hold just the rows that were checked, it
 * gets the backup's name, and that is the commit.
 */
final class SwitchSwap implements Swap {
  /** The errors for a partition, and a table, that SWITCH finds not to be empty. */
  private static final Set<Integer> NOT_EMPTY = Set.of(4904, 4905);

  private final SwapPlan plan;
  private final PoolWriting writing;
  private final TransactSql sql;
  private final WorkTables workspace;
  private final Relation backup;
  private @Nullable Relation newRows;
  private @Nullable Relation oldRows;
  private boolean begun;

  SwitchSwap(SwapPlan plan, PoolWriting writing) {
    this.plan = plan;
    this.writing = writing;
    this.sql = writing.sql;
    this.workspace = plan.workspace();
    this.backup = workspace.backup(plan.exchange());
  }

  /** The exchange itself makes the backup. */
  @Override
  public boolean backUp() {
    return true;
  }

  @Override
  public void prepare() {
    workspace.database().run(workspace.subject(), this::build);
  }

  /** The old twin goes first and comes last: where it exists, the new one was built in full. */
  private void build(Session session) throws SQLException {
    TwinTables twins = new TwinTables(session, plan, writing);
    twins.drop(TwinTables.OLD);
    twins.drop(TwinTables.NEW);
    newRows = twins.create(TwinTables.NEW, Optional.of(plan.source()));
    long found = count(session, newRows);
    if (found != plan.rows()) {
      throw Fault.OTHER.error(plan.rows() + " rows were staged, but " + found + " arrived");
    }
    oldRows = twins.create(TwinTables.OLD, Optional.empty());
  }

  @Override
  public boolean carryOut(Guard guard) {
    return workspace.database().call(workspace.subject(), session -> attempt(session, guard));
  }

  private boolean attempt(Session session, Guard guard) throws SQLException {
    if (begun) {
      check(guard);
      if (settleOn(session)) {
        return true;
      }
      build(session);
    }
    TwinTables twins = new TwinTables(session, plan, writing);
    if (!isAsBefore(session, workspace.target())) {
      return false;
    }
    begun = true;
    try {
      for (int partition = 1; partition <= twins.partitions(); partition++) {
        check(guard);
        twins.replace(partition, requireNonNull(oldRows), requireNonNull(newRows));
      }
    } catch (SQLException error) {
      // Someone wrote to the partition in the moment that it was empty.
      if (!NOT_EMPTY.contains(error.getErrorCode())) {
        throw error;
      }
    }
    check(guard);
    return conclude(session, twins, requireNonNull(newRows), requireNonNull(oldRows));
  }

  @Override
  public boolean hasBegun() {
    return begun;
  }

  @Override
  public boolean settle() {
    return workspace.database().call(workspace.subject(), this::settleOn);
  }

  private boolean settleOn(Session session) throws SQLException {
    TwinTables twins = new TwinTables(session, plan, writing);
    if (plan.version() == 1) {
      return TruncatingSwitch.settle(twins, plan, sql) && reseed(session);
    }
    Optional<Relation> incoming = twins.seize(TwinTables.NEW);
    Optional<Relation> outgoing = twins.seize(TwinTables.OLD);
    if (incoming.isPresent() && outgoing.isPresent()) {
      return conclude(session, twins, incoming.get(), outgoing.get());
    }
    if (outgoing.isPresent() && count(session, outgoing.get()) > 0) {
      throw Fault.OTHER.error(
          "the twin of its new rows is gone; move the old ones back from "
              + workspace.reference(outgoing.get()));
    }
    return workspace.hasBackup(session, plan.exchange()) && reseed(session);
  }

  /** Commits an exchange that is complete and has met no other write. Takes any other back. */
  private boolean conclude(Session session, TwinTables twins, Relation incoming, Relation outgoing)
      throws SQLException {
    if (count(session, incoming) == 0 && isAsBefore(session, outgoing)) {
      twins.rename(outgoing, backup);
      return reseed(session);
    }
    Set<Integer> shown = twins.occupied(plan.source());
    shown.removeAll(twins.occupied(sql.quote(incoming)));
    for (int partition : shown) {
      twins.replace(partition, incoming, outgoing);
    }
    Set<Integer> emptied = twins.occupied(sql.quote(outgoing));
    emptied.removeAll(twins.occupied(sql.quote(workspace.target())));
    for (int partition : emptied) {
      twins.switchIn(partition, outgoing);
    }
    if (count(session, outgoing) > 0) {
      twins.mergeIn(outgoing);
    }
    twins.retire(incoming);
    return false;
  }

  /** Past the old values too, which other tables may still refer to. Always true. */
  private boolean reseed(Session session) throws SQLException {
    writing.reserveIdentity(session, workspace.target(), plan.columns(), sql.quote(backup));
    return true;
  }

  private boolean isAsBefore(Session session, Relation table) throws SQLException {
    return writing.checksum(session, sql.quote(table), plan.columns()).equals(plan.before());
  }

  private long count(Session session, Relation table) throws SQLException {
    return session.number("SELECT COUNT_BIG(*) FROM " + sql.quote(table));
  }

  private static void check(Guard guard) {
    try {
      guard.check();
    } catch (IOException unconfirmed) {
      throw new UncheckedIOException(unconfirmed);
    }
  }
}
