package io.tablewright.synapse;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.JdbcOptions;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;

/** Turns a connection's settings into the properties of Microsoft's driver. */
final class Login {
  /** How the server learns who is calling. */
  enum Authentication {
    SQL,
    ACCESS_TOKEN,
    MANAGED_IDENTITY,
    SERVICE_PRINCIPAL
  }

  static final Option<Authentication> AUTHENTICATION =
      Option.choice(
          "authentication",
          Authentication.class,
          "How to log in; by default, with the access token if there is one, else with a SQL login."
              + " For an Entra identity, user is its client id and password its secret.");
  static final Option<String> ACCESS_TOKEN =
      Option.text("access-token", "SECRET", "An Entra token for the server.").secret();

  /** Stated, because a cluster may bring an older driver, which does not encrypt by default. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "encrypt",
          "true",
          "trustServerCertificate",
          "false",
          "applicationName",
          "tablewright",
          "loginTimeout",
          "60",
          // The driver's own retries would also wait for a paused pool.
          "connectRetryCount",
          "0",
          // With this on, it sends a refused login a second time.
          "TransparentNetworkIPResolution",
          "false",
          // For a server that is gone, and does not answer when a statement's time is up.
          "cancelQueryTimeout",
          "30");

  private Login() {}

  /** Adds to the user and the password what else the driver needs. */
  static void complete(Properties properties, Options settings, String database, Driver driver)
      throws SQLException {
    // The driver lets properties win over the URL, so a default is left out where the URL speaks.
    DEFAULTS.forEach(
        (name, value) -> {
          if (inUrl(settings, name).isEmpty()) {
            properties.put(name, value);
          }
        });
    if (!database.isEmpty()) {
      properties.put("databaseName", database);
    }
    Authentication usual =
        settings.has(ACCESS_TOKEN) ? Authentication.ACCESS_TOKEN : Authentication.SQL;
    switch (settings.find(AUTHENTICATION).orElse(usual)) {
      case ACCESS_TOKEN:
        require(settings, ACCESS_TOKEN);
        properties.put("accessToken", settings.get(ACCESS_TOKEN));
        break;
      case MANAGED_IDENTITY:
        requireTokenCallback(driver);
        properties.remove("user");
        properties.put("accessTokenCallback", new ManagedIdentity(settings.find(JdbcOptions.USER)));
        break;
      case SERVICE_PRINCIPAL:
        require(settings, JdbcOptions.USER);
        require(settings, JdbcOptions.PASSWORD);
        properties.put("authentication", "ActiveDirectoryServicePrincipal");
        break;
      case SQL:
        break;
    }
  }

  /** The value that the URL gives a property. In braces, it may hold anything. */
  static Optional<String> inUrl(Options settings, String namePattern) {
    return Pattern.compile(";([^=;]*)=\\s*(?:\\{((?:[^}]++|}})*+)}|([^;]*))")
        .matcher(settings.get(JdbcOptions.URL))
        .results()
        .filter(found -> found.group(1).strip().matches("(?i)" + namePattern))
        .map(
            found ->
                found.group(2) == null ? found.group(3).strip() : found.group(2).replace("}}", "}"))
        .reduce((earlier, later) -> later);
  }

  /** A cluster's own driver wins over the bundled one, and an old one ignores the callback. */
  private static void requireTokenCallback(Driver driver) throws SQLException {
    int major = driver.getMajorVersion();
    int minor = driver.getMinorVersion();
    if (major < 12 || (major == 12 && minor < 2)) {
      throw Fault.SETTINGS.error(
          "managed-identity needs Microsoft's JDBC driver 12.2 or later, and the class path has "
              + (major + "." + minor)
              + ". Install a newer one, or log in by access-token or service-principal");
    }
  }

  private static void require(Options settings, Option<String> option) throws SQLException {
    if (!settings.has(option)) {
      throw Fault.SETTINGS.error("this kind of authentication needs " + option.name());
    }
  }
}
