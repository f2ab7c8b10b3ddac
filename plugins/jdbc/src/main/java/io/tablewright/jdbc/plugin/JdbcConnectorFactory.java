package io.tablewright.jdbc.plugin;

import io.tablewright.api.Context;
import io.tablewright.api.connector.Connector;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.jdbc.Database;
import io.tablewright.jdbc.Endpoint;
import io.tablewright.jdbc.JdbcConnector;
import io.tablewright.jdbc.JdbcOptions;
import io.tablewright.jdbc.StandardVendor;
import io.tablewright.jdbc.Vendor;
import io.tablewright.jdbc.mysql.MySqlVendor;
import io.tablewright.jdbc.postgres.PostgresVendor;
import java.util.List;

/** Declares the jdbc connector. */
final class JdbcConnectorFactory implements ConnectorFactory {
  private static final Option<String> DRIVER =
      Option.text("driver", "CLASS", "The JDBC driver, if it does not register itself.");

  @Override
  public String name() {
    return "jdbc";
  }

  @Override
  public String summary() {
    return "Tables in PostgreSQL, or in any database whose JDBC driver is in the plugins folder.";
  }

  @Override
  public List<Option<?>> options() {
    return JdbcOptions.connectionOptionsAnd(DRIVER);
  }

  @Override
  public List<Option<?>> readOptions() {
    return JdbcOptions.READ;
  }

  @Override
  public Connector create(String connection, Options settings, Context context) {
    Endpoint endpoint = new Endpoint(vendor(settings), settings);
    return new JdbcConnector(List.of(new Database(connection, "", endpoint, context)), context);
  }

  private static Vendor vendor(Options settings) {
    String url = settings.get(JdbcOptions.URL);
    if (url.startsWith("jdbc:postgresql:")) {
      return new PostgresVendor();
    }
    String driver = settings.find(DRIVER).orElse(null);
    return MySqlVendor.serves(url) ? new MySqlVendor(driver) : new StandardVendor(driver);
  }
}
