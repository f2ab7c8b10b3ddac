package io.tablewright.jdbc.mysql;

import io.tablewright.jdbc.Dialect;
import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.StandardVendor;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL, through the driver of either. */
public final class MySqlVendor extends StandardVendor {
  private static final long serialVersionUID = 1;

  /** No value is cut to fit, and a zero in an auto-increment column stays a zero. */
  private static final String EXACT = "STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO";

  public MySqlVendor(@Nullable String driverClass) {
    super(driverClass);
  }

  /** Also where one driver wraps another, as in {@code jdbc:aws-wrapper:mysql:}. */
  public static boolean serves(String url) {
    return url.matches("(?is)jdbc:([\\w-]+:)?(mariadb|mysql)[:+].*");
  }

  @Override
  public Connection connect(String url, Properties properties, int timeoutSeconds)
      throws SQLException {
    // Without it, MySQL's driver sends a batch row by row. The URL's own setting wins.
    properties.setProperty("rewriteBatchedStatements", "true");
    Connection connection = super.connect(url, properties, timeoutSeconds);
    try (Statement statement = connection.createStatement()) {
      if (Objects.toString(connection.getCatalog(), "").isEmpty()) {
        throw Fault.SETTINGS.error("the URL names no database, as in jdbc:mariadb://HOST/DATABASE");
      }
      // A TIMESTAMP is stored in UTC, and in a zone that puts its clocks back two look the same.
      statement.execute(
          "SET time_zone = '+00:00', default_storage_engine = InnoDB, sql_mode = '"
              + mode(statement)
              + "'");
      return connection;
    } catch (SQLException error) {
      try (connection) {
        throw error;
      }
    }
  }

  /** Keeps of the server's modes those by which the driver has chosen how to quote. */
  private static String mode(Statement statement) throws SQLException {
    StringJoiner mode = new StringJoiner(",").add(EXACT);
    try (ResultSet row = statement.executeQuery("SELECT @@sql_mode")) {
      row.next();
      Stream.of("ANSI_QUOTES", "NO_BACKSLASH_ESCAPES")
          .filter(row.getString(1)::contains)
          .forEach(mode::add);
    }
    return mode.toString();
  }

  /** MySQL's driver reads a whole result into memory at any other size. */
  @Override
  public int fetchSize(Connection connection) throws SQLException {
    return connection.getMetaData().getDriverName().startsWith("MySQL")
        ? Integer.MIN_VALUE
        : super.fetchSize(connection);
  }

  @Override
  public Dialect dialect(Session session) throws SQLException {
    return new MySqlDialect(session.connection().getMetaData());
  }

  @Override
  public Fault diagnose(SQLException error) {
    switch (error.getErrorCode()) {
      case 1044: // Access to the database is denied.
      case 1049: // No such database.
        return Fault.LOGIN;
      case 1142: // A command is denied on a table.
      case 1143: // Or on a column.
        return Fault.PERMISSION;
      case 1205: // A lock was not granted in time.
      case 1969: // The statement's time is up.
        return Fault.TIMEOUT;
      case 1265: // A value would be cut.
      case 1366: // A character is not in the column's set.
      case 3819: // A check constraint is broken.
        return Fault.DATA;
      default:
        return Fault.ofStandard(error);
    }
  }
}
