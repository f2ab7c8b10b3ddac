package io.tablewright.jdbc;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Any database with a JDBC driver on the class path. */
public class StandardVendor implements Vendor {
  private static final long serialVersionUID = 1;

  private final @Nullable String driverClass;

  public StandardVendor(@Nullable String driverClass) {
    this.driverClass = driverClass;
  }

  @Override
  public Connection connect(String url, Properties properties, int timeoutSeconds)
      throws SQLException {
    // Not DriverManager, which hides the drivers that spark-submit --jars has added.
    for (Driver driver : drivers()) {
      if (driver.acceptsURL(url)) {
        return driver.connect(url, properties);
      }
    }
    throw Fault.SETTINGS.error("no JDBC driver in the plugins folder accepts this URL");
  }

  @Override
  public Dialect dialect(Session session) throws SQLException {
    return new StandardDialect(session.connection().getMetaData());
  }

  private Iterable<Driver> drivers() throws SQLException {
    if (driverClass == null) {
      return ServiceLoader.load(Driver.class);
    }
    try {
      Class<?> type =
          Class.forName(driverClass, true, Thread.currentThread().getContextClassLoader());
      return List.of(type.asSubclass(Driver.class).getConstructor().newInstance());
    } catch (ReflectiveOperationException | ClassCastException missing) {
      throw Fault.SETTINGS.error("no jar in the plugins folder has the JDBC driver " + driverClass);
    }
  }
}
