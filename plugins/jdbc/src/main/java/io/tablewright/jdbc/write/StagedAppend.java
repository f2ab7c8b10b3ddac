package io.tablewright.jdbc.write;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.Staged;
import io.tablewright.jdbc.ControlTable;
import io.tablewright.jdbc.Database;
import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.Landing;
import io.tablewright.jdbc.Receipt;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.jdbc.SqlFailure;
import io.tablewright.jdbc.WorkTables;
import io.tablewright.jdbc.WritingCalls;
import io.tablewright.jdbc.read.SqlTable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/**
 * Rows that wait in a landing table, until one transaction adds them all to their target. That
 * transaction also marks the run's lease, which settles whether a commit without an answer took
 * effect. No other run ever adds these rows.
 */
final class StagedAppend implements Staged {
  private final WorkTables workspace;
  private final Database database;
  private final WritingCalls writing;
  private final ControlTable appends;
  private final AppendLease lease;
  private final Landing landing;
  private Receipt receipt = Receipt.of(List.of(), 0);

  /** Whether the commit was sent, and it is not known what became of it. */
  private boolean inDoubt;

  private boolean committed;
  private boolean closed;

  private StagedAppend(WorkTables workspace, WritingCalls writing, List<SqlColumn> columns) {
    this.workspace = workspace;
    this.database = workspace.database();
    this.writing = writing;
    this.appends = ControlTable.ofAppends(workspace);
    this.lease = new AppendLease(appends, database.context().clock());
    this.landing = Landing.of(workspace.table(WorkTables.APPEND, lease.id()), workspace, columns);
  }

  static Staged stage(
      SqlTable target,
      WorkTables workspace,
      WritingCalls writing,
      List<SqlColumn> columns,
      Data rows)
      throws IOException {
    StagedAppend staged = new StagedAppend(workspace, writing, columns);
    boolean loaded = false;
    try {
      staged.requireWholeTarget();
      staged.receipt = writing.loader().load(target.database(), staged.landing, rows);
      loaded = true;
      return staged;
    } finally {
      if (!loaded) {
        staged.close();
      }
    }
  }

  /** Rows that were added to half an exchange would be taken back with it. */
  private void requireWholeTarget() {
    if (!writing.exchangesAtOnce() && ControlTable.ofExchanges(workspace).journal().isPresent()) {
      throw TablewrightException.refused(
          workspace.subject(),
          "a refresh or a rollback is exchanging its rows, or was interrupted while it did",
          "Append when that command has ended, or has been run again");
    }
  }

  @Override
  public long rows() {
    return receipt.rows();
  }

  @Override
  public Outcome commit() {
    requireWholeTarget();
    String source = writing.loader().source(landing, receipt.attempts());
    database.run(
        workspace.subject(),
        session -> writing.reserveIdentity(session, workspace.target(), landing.columns(), source));
    try {
      return database.callOnce(
          workspace.subject(),
          session ->
              writing.keepingIdentity(
                  session, workspace.target(), landing.columns(), same -> insert(same, source)));
    } catch (SqlFailure failure) {
      return settle(failure);
    }
  }

  private Outcome insert(Session session, String source) throws SQLException {
    session.begin();
    if (session.number("SELECT " + database.dialect().countAll() + " FROM " + source) != rows()) {
      throw Fault.OTHER.error("the staged rows are gone from " + landing.table().name());
    }
    writing.insert(session, workspace.target(), SqlColumn.stored(landing.columns()), source);
    appends.markCommitted(session, lease.id());
    inDoubt = true;
    session.commit();
    inDoubt = false;
    committed = true;
    return Outcome.COMMITTED;
  }

  /** Throws the failure if no row was added, and none can be any more. */
  private Outcome settle(SqlFailure failure) {
    if (inDoubt) {
      try {
        committed = !appends.revoke(lease.id());
        // A run that took this one for dead has removed the answer with the lease.
        inDoubt = !committed && !appends.has(lease.id());
      } catch (SqlFailure unanswered) {
        failure.addSuppressed(unanswered);
      }
    }
    if (inDoubt) {
      return Outcome.unknown(TablewrightException.describe(failure));
    }
    if (!committed) {
      throw failure;
    }
    return Outcome.COMMITTED;
  }

  /** What cannot be cleared away now is left to the next write, and fails no finished work. */
  @Override
  public void close() {
    lease.close();
    if (closed || inDoubt) {
      return;
    }
    closed = true;
    try {
      new DeadLandings(workspace).drop(landing.table(), WorkTables.APPEND);
      lease.release();
    } catch (RuntimeException failure) {
      String cause = TablewrightException.describe(failure);
      database.context().say("Warning: the next write clears up: " + cause);
    }
  }
}
