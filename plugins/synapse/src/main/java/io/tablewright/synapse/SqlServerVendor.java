package io.tablewright.synapse;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.jdbc.Dialect;
import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.Vendor;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/** Every server that Microsoft's driver reaches. Its engine edition tells which kind it is. */
final class SqlServerVendor implements Vendor {
  private static final long serialVersionUID = 1;
  private static final int DEDICATED_POOL = 6;

  /** Fabric's warehouses give this number too. */
  private static final int SERVERLESS_POOL = 11;

  private static final Map<Fault, Set<Integer>> ERRORS =
      Map.of(
          Fault.PAUSED,
          Set.of(42108),
          Fault.LOGIN,
          Set.of(916, 4060, 18456, 40532),
          Fault.UNREACHABLE,
          Set.of(40615),
          Fault.PERMISSION,
          Set.of(229, 230, 262, 297, 300, 1088, 2760, 4834, 6004, 15247),
          Fault.DATA,
          Set.of(220, 241, 242, 245, 515, 547, 2601, 2627, 2628, 8114, 8115, 8152, 8169),
          Fault.TRANSIENT,
          Set.of(
              64, 233, 1205, 4221, 10053, 10054, 10928, 10929, 40020, 40143, 40166, 40197, 40501,
              40540, 40613, 42109, 49918, 49919, 49920));

  private final Options settings;
  private final String database;

  SqlServerVendor(Options settings, String database) {
    this.settings = settings;
    this.database = database;
  }

  @Override
  public Connection connect(String url, Properties properties, int timeoutSeconds)
      throws SQLException {
    if (!url.regionMatches(true, 0, "jdbc:sqlserver://", 0, "jdbc:sqlserver://".length())) {
      throw Fault.SETTINGS.error("the URL is not like jdbc:sqlserver://HOST;database=NAME");
    }
    Driver driver = new SQLServerDriver();
    Login.complete(properties, settings, database, driver);
    try {
      return driver.connect(url, properties);
    } catch (SQLException error) {
      // What the driver finds by itself has no number, and its text is in the machine's language.
      if (error.getErrorCode() == 0 && error.getCause() == null) {
        Fault fault = error.getSQLState() == null ? Fault.SETTINGS : Fault.UNREACHABLE;
        throw fault.error(TablewrightException.describe(error));
      }
      throw error;
    }
  }

  @Override
  public Dialect dialect(Session session) throws SQLException {
    long edition = session.number("SELECT CAST(SERVERPROPERTY('EngineEdition') AS int)");
    if (edition == DEDICATED_POOL) {
      return new PoolDialect(settings);
    }
    return edition == SERVERLESS_POOL ? new TransactSql() : new SqlServerDialect();
  }

  @Override
  public Fault diagnose(SQLException error) {
    if ("HY008".equals(error.getSQLState())) {
      // The driver has cancelled the statement, as its time was up.
      return Fault.TIMEOUT;
    }
    int number = error.getErrorCode();
    // Azure's gateway has several numbers for it. Below these, the word may be in a table's name.
    if (number >= 40_000
        && number < 50_000
        && String.valueOf(error.getMessage()).contains("paused")) {
      return Fault.PAUSED;
    }
    return ERRORS.entrySet().stream()
        .filter(kind -> kind.getValue().contains(number))
        .map(Map.Entry::getKey)
        .findAny()
        .orElseGet(() -> Fault.ofStandard(error));
  }
}
