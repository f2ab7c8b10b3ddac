package io.tablewright.jdbc;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A {@link Writing} for its callers in other packages. Its own methods are protected, as dialects
 * override them so.
 */
public final class WritingCalls {
  private final Writing writing;

  WritingCalls(Writing writing) {
    this.writing = writing;
  }

  public Loader loader() {
    return writing.loader();
  }

  public Swap swap(SwapPlan plan) {
    return writing.swap(plan);
  }

  public boolean exchangesAtOnce() {
    return writing.exchangesAtOnce();
  }

  public void requireTransactions(Session session, Relation table) throws SQLException {
    writing.requireTransactions(session, table);
  }

  public void requireAppendable(Session session, List<SqlColumn> columns) throws SQLException {
    writing.requireAppendable(session, columns);
  }

  public List<String> obstacles(Session session, Relation table) throws SQLException {
    return writing.obstacles(session, table);
  }

  public String createSmall(Relation table, String columns) {
    return writing.createSmall(table, columns);
  }

  public Checksum checksum(Session session, String source, List<SqlColumn> columns)
      throws SQLException {
    return writing.checksum(session, source, columns);
  }

  public boolean matches(
      Session session, Relation table, List<SqlColumn> columns, Checksum recorded)
      throws SQLException {
    return writing.matches(session, table, columns, recorded);
  }

  public void reserveIdentity(
      Session session, Relation table, List<SqlColumn> columns, String source) throws SQLException {
    writing.reserveIdentity(session, table, columns, source);
  }

  public <T> T keepingIdentity(
      Session session, Relation table, List<SqlColumn> columns, Session.Call<T> transaction)
      throws SQLException {
    return writing.keepingIdentity(session, table, columns, transaction);
  }

  public void insert(Session session, Relation table, List<SqlColumn> columns, String source)
      throws SQLException {
    writing.insert(session, table, columns, source);
  }

  public void updateStatistics(Session session, Relation table) throws SQLException {
    writing.updateStatistics(session, table);
  }

  /** A swap that makes a change of its own in the transaction. */
  public Swap swap(SwapPlan plan, Session.Step change) {
    return new TransactionalSwap(plan, writing, Optional.of(change));
  }

  /** Updates the stored rows that have the keys of a source's, which must be so many. */
  public void update(
      Session session,
      Relation table,
      List<SqlColumn> columns,
      List<SqlColumn> key,
      String source,
      long rows)
      throws SQLException {
    Dialect dialect = writing.dialect();
    String on = writing.equalities("live.", key, " AND ");
    long met =
        session.number(
            "SELECT "
                + dialect.countAll()
                + " FROM "
                + dialect.quote(table)
                + " live JOIN "
                + source
                + " ON "
                + on);
    if (met != rows) {
      throw Fault.DATA.error(
          rows
              + " keys meet "
              + met
              + " rows, as the database takes other keys for equal, such as those in another letter case");
    }
    List<SqlColumn> others = new ArrayList<>(columns);
    others.removeAll(key);
    session.execute(writing.update(table, others, source, on));
  }
}
