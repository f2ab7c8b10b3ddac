package io.tablewright.jdbc;

import io.tablewright.support.exchange.Guard;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Deletes and inserts in one transaction, so that the table keeps its grants, indexes and views.
 * The same transaction marks the journal, which settles later whether a lost commit took effect.
 */
final class TransactionalSwap implements Swap {
  private final SwapPlan plan;
  private final Writing writing;
  private final Database database;
  private final Relation target;
  private final ControlTable control;
  private final Optional<Session.Step> change;
  private boolean begun;

  /** Without {@code change}, the plan's rows replace all. Its count is the table's afterwards. */
  TransactionalSwap(SwapPlan plan, Writing writing, Optional<Session.Step> change) {
    this.change = change;
    this.plan = plan;
    this.writing = writing;
    this.database = plan.workspace().database();
    this.target = plan.workspace().target();
    this.control = ControlTable.ofExchanges(plan.workspace());
  }

  @Override
  public boolean backUp() {
    WorkTables workspace = plan.workspace();
    Relation copy = workspace.backup(plan.exchange());
    return database.call(
        workspace.subject(),
        session -> {
          if (workspace.hasBackup(session, plan.exchange())) {
            workspace.drop(session, copy);
          }
          session.execute(writing.createCopy(copy, target, plan.columns()));
          return isAsBefore(session, copy);
        });
  }

  @Override
  public boolean carryOut(Guard guard) {
    return database.call(
        plan.workspace().subject(),
        session -> writing.keepingIdentity(session, target, plan.columns(), this::replace));
  }

  private boolean replace(Session session) throws SQLException {
    String table = database.dialect().quote(target);
    session.begin();
    writing.lock(session, target, plan.columns());
    if (control.isCommitted(session, plan.exchange())) {
      session.rollback();
      return true;
    }
    if (!isAsBefore(session, target)) {
      session.rollback();
      return false;
    }
    begun = true;
    if (change.isPresent()) {
      change.get().on(session);
    } else if (session.execute("DELETE FROM " + table) > plan.before().rows()) {
      session.rollback();
      return false;
    } else {
      writing.insert(session, target, SqlColumn.stored(plan.columns()), plan.source());
    }
    long found = session.number("SELECT " + database.dialect().countAll() + " FROM " + table);
    if (found != plan.rows()) {
      throw Fault.OTHER.error(plan.rows() + " rows were staged, but " + found + " arrived");
    }
    control.markCommitted(session, plan.exchange());
    session.commit();
    return true;
  }

  private boolean isAsBefore(Session session, Relation table) throws SQLException {
    String source = database.dialect().quote(table);
    return writing.checksum(session, source, plan.columns()).equals(plan.before());
  }

  @Override
  public boolean hasBegun() {
    return begun;
  }

  @Override
  public boolean settle() {
    return !control.revoke(plan.exchange());
  }
}
