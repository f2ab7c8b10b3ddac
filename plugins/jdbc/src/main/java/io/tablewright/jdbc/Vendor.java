package io.tablewright.jdbc;

import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;

/** What is known of a kind of database before connecting. It travels to executors. */
public interface Vendor extends Serializable {
  /** Connects, and makes the settings that every session needs. */
  Connection connect(String url, Properties properties, int timeoutSeconds) throws SQLException;

  /** The SQL that the server behind this session speaks. */
  Dialect dialect(Session session) throws SQLException;

  /**
   * The fetch size with which the driver hands over a result as it arrives, and does not keep it.
   */
  default int fetchSize(Connection connection) throws SQLException {
    return 5_000;
  }

  /** What an error means for the caller. */
  default Fault diagnose(SQLException error) {
    return Fault.ofStandard(error);
  }
}
