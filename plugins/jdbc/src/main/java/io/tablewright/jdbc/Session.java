package io.tablewright.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** One connection, on which every statement has the configured time limit. */
public final class Session implements AutoCloseable {

  private final Connection connection;
  private final int timeoutSeconds;
  private final int fetchSize;

  /** Work on a session. */
  @FunctionalInterface
  public interface Call<T> {
    T on(Session session) throws SQLException;
  }

  /** Work on a session that yields nothing. */
  @FunctionalInterface
  public interface Step {
    void on(Session session) throws SQLException;
  }

  /** Makes a value of a result's current row. */
  @FunctionalInterface
  public interface Mapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  Session(Connection connection, int timeoutSeconds, int fetchSize) {
    this.fetchSize = fetchSize;
    this.connection = connection;
    this.timeoutSeconds = timeoutSeconds;
  }

  public Connection connection() {
    return connection;
  }

  public int timeoutSeconds() {
    return timeoutSeconds;
  }

  /** All rows of a result, which this closes. */
  public static <T> List<T> drain(ResultSet result, Mapper<T> mapper) throws SQLException {
    try (result) {
      List<T> values = new ArrayList<>();
      while (result.next()) {
        values.add(mapper.map(result));
      }
      return values;
    }
  }

  public <T> List<T> query(String sql, Mapper<T> mapper, String... parameters) throws SQLException {
    try (Statement statement = run(sql, parameters)) {
      return drain(statement.getResultSet(), mapper);
    }
  }

  /** A value for each table, from a query whose first columns are the schema and the name. */
  public <T> Map<Relation, T> byTable(String sql, Mapper<T> mapper) throws SQLException {
    Map<Relation, T> values = new HashMap<>();
    query(sql, row -> Map.entry(Relation.of(row.getString(1), row.getString(2)), mapper.map(row)))
        .forEach(entry -> values.put(entry.getKey(), entry.getValue()));
    return values;
  }

  /** The first column of each row. */
  public List<String> texts(String sql, String... parameters) throws SQLException {
    return query(sql, row -> row.getString(1), parameters);
  }

  /** The one number that a query yields; zero for null. */
  public long number(String sql, String... parameters) throws SQLException {
    return query(sql, row -> row.getLong(1), parameters).get(0);
  }

  /**
   * Runs statements to their end. An error in a trigger or late in a batch comes after other
   * results, and a driver reports it only to those who read that far.
   *
   * @return how many rows the last one changed, as far as an int can say; -1 if the server is
   *     silent
   */
  public int execute(String sql, String... parameters) throws SQLException {
    try (Statement statement = run(sql, parameters)) {
      int changed = -1;
      ResultSet rows = statement.getResultSet();
      while (true) {
        if (rows != null) {
          drain(rows, row -> true);
        } else {
          int count = statement.getUpdateCount();
          if (count == -1) {
            return changed;
          }
          changed = count;
        }
        rows = statement.getMoreResults() ? statement.getResultSet() : null;
      }
    }
  }

  /** A result that is fetched as it is read. Closing it releases its statement. */
  public ResultSet stream(String sql) throws SQLException {
    Statement statement = connection.createStatement();
    statement.setQueryTimeout(timeoutSeconds);
    statement.closeOnCompletion();
    statement.setFetchSize(fetchSize);
    return statement.executeQuery(sql);
  }

  /** Starts a transaction, which is rolled back unless it is committed before the session ends. */
  public void begin() throws SQLException {
    connection.setAutoCommit(false);
  }

  public void commit() throws SQLException {
    connection.commit();
    connection.setAutoCommit(true);
  }

  public void rollback() throws SQLException {
    connection.rollback();
    connection.setAutoCommit(true);
  }

  /** Whether the session can serve another caller. */
  boolean isIdle() throws SQLException {
    return connection.getAutoCommit();
  }

  @Override
  public void close() {
    try (connection) {
      // Some drivers commit on close.
      if (!connection.isClosed() && !connection.getAutoCommit()) {
        connection.rollback();
      }
    } catch (SQLException broken) {
      LoggerFactory.getLogger(Session.class).debug("Closed a broken connection");
    }
  }

  private Statement run(String sql, String... parameters) throws SQLException {
    if (parameters.length == 0) {
      Statement statement = connection.createStatement();
      statement.setQueryTimeout(timeoutSeconds);
      statement.execute(sql);
      return statement;
    }
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setQueryTimeout(timeoutSeconds);
    for (int i = 0; i < parameters.length; i++) {
      statement.setString(i + 1, parameters[i]);
    }
    statement.execute();
    return statement;
  }
}
