package io.tablewright.jdbc;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How to reach one database. It travels to executors inside tasks, so that credentials are never
 * among the options of a Spark plan.
 */
public final class Endpoint implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Duration LONGEST_DELAY = Duration.ofMinutes(1);

  private static final Pattern SERVER = Pattern.compile("[\\w:-]+//([\\w.-]+(:\\d+)?)(/[^@]*)?");

  private final Vendor vendor;
  private final Options settings;

  public Endpoint(Vendor vendor, Options settings) {
    this.vendor = vendor;
    this.settings = settings;
  }

  public Vendor vendor() {
    return vendor;
  }

  Options settings() {
    return settings;
  }

  public Session open() throws SQLException {
    Properties all = new Properties();
    settings.find(JdbcOptions.USER).ifPresent(user -> all.put("user", user));
    settings.find(JdbcOptions.PASSWORD).ifPresent(password -> all.put("password", password));

    // JDBC counts whole seconds, and takes zero for no limit.
    long seconds = settings.get(JdbcOptions.QUERY_TIMEOUT).plusMillis(999).toSeconds();
    int timeout = (int) Math.min(seconds, Duration.ofDays(20).toSeconds());
    Connection connection = vendor.connect(settings.get(JdbcOptions.URL), all, timeout);
    return new Session(connection, timeout, vendor.fetchSize(connection));
  }

  /** The server's host and port, if the URL shows them apart from any password. */
  public Optional<String> server() {
    String url = settings.get(JdbcOptions.URL);
    Matcher server = SERVER.matcher(url.replaceFirst("(?s)[?;]\\w+=.*", ""));
    return server.matches() ? Optional.of(server.group(1)) : Optional.empty();
  }

  /** Repeats {@code attempt}, ever more slowly, for as long as it fails for a transient reason. */
  <T> T retrying(Storage.Request<T> attempt) {
    Duration delay = Duration.ofMillis(1).plus(settings.get(JdbcOptions.RETRY_DELAY));
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handleIf(SqlFailure::isTransient)
            .withMaxRetries(settings.get(JdbcOptions.RETRIES))
            .withBackoff(delay, delay.plus(LONGEST_DELAY))
            .withJitter(0.2)
            .build();
    try {
      return Failsafe.with(policy).get(attempt::call);
    } catch (FailsafeException wrapped) {
      throw TablewrightException.within(wrapped).orElseThrow(() -> wrapped);
    }
  }

  public SqlFailure explain(Object subject, SQLException error) {
    String cause = TablewrightException.describe(error);
    for (Option<String> secret : List.of(JdbcOptions.URL, JdbcOptions.PASSWORD)) {
      String value = settings.find(secret).orElse("");
      cause = value.isEmpty() ? cause : cause.replace(value, "***");
    }
    return new SqlFailure(
        subject, cause.replaceFirst("^(ERROR|FATAL): ", ""), vendor.diagnose(error));
  }
}
