package io.tablewright.jdbc.postgres;

import io.tablewright.jdbc.Dialect;
import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.Vendor;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;

/** PostgreSQL, through its own driver. */
public final class PostgresVendor implements Vendor {
  private static final long serialVersionUID = 1;
  private static final int LOGIN_SECONDS = 30;

  /** The driver logs a malformed URL, password and all. The level lasts while this is held. */
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  @Override
  public Connection connect(String url, Properties properties, int timeoutSeconds)
      throws SQLException {
    DRIVER_LOG.setLevel(Level.OFF);
    // The URL's own settings win over these.
    properties.setProperty("ApplicationName", "tablewright");
    properties.setProperty("loginTimeout", String.valueOf(LOGIN_SECONDS));
    properties.setProperty("tcpKeepAlive", "true");
    if (timeoutSeconds > 0) {
      // For a server that is gone, and cannot be asked to cancel.
      properties.setProperty("socketTimeout", String.valueOf(timeoutSeconds + LOGIN_SECONDS));
    }
    Driver driver = new org.postgresql.Driver();
    if (!driver.acceptsURL(url)) {
      throw Fault.SETTINGS.error("the URL is not like jdbc:postgresql://HOST:PORT/DATABASE");
    }
    Connection connection = driver.connect(url, properties);
    try (Statement statement = connection.createStatement()) {
      // The driver sends the machine's zone, which would show in values that are read as text.
      statement.execute("SET TIME ZONE 'UTC'");
    }
    return connection;
  }

  @Override
  public Dialect dialect(Session session) throws SQLException {
    return new PostgresDialect(session.connection().getMetaData());
  }

  @Override
  public Fault diagnose(SQLException error) {
    switch (String.valueOf(error.getSQLState())) {
      case "53300": // Too many connections.
      case "57P01": // The session was ended, by an administrator or a shutdown.
      case "57P02": // Another session crashed.
      case "57P03": // The server is starting.
        return Fault.TRANSIENT;
      case "55P03": // A lock was not granted in time.
      case "57014":
        return Fault.TIMEOUT;
      case "08004": // The server wants a password, and there is none.
      case "3D000": // No such database.
        return Fault.LOGIN;
      default:
        return Fault.ofStandard(error);
    }
  }
}
