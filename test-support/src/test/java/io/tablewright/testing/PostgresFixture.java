package io.tablewright.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** A new database on the server that .ci/services/postgresql.sh starts. */
@Tag("ci")
public abstract class PostgresFixture extends SqlFixture {
  public static final String PASSWORD = System.getenv("TABLEWRIGHT_POSTGRES_PASSWORD");
  static final String SERVER =
      "jdbc:postgresql://" + System.getenv("TABLEWRIGHT_POSTGRES_SERVER") + "/";

  public String database;
  public Shell shell;

  @Override
  public final Connection connect() throws SQLException {
    return new org.postgresql.Driver().connect(url(), new Properties());
  }

  public final String url() {
    return url(database);
  }

  public static String url(String database) {
    return SERVER + database + "?user=postgres&password=" + PASSWORD;
  }

  public static String newDatabase() throws SQLException {
    assertThat(PASSWORD).as("the server of .ci/services/postgresql.sh").isNotNull();
    String name = "t" + Long.toHexString(new Random().nextLong());
    try (Connection server = DriverManager.getConnection(url("postgres"))) {
      server.createStatement().execute("CREATE DATABASE " + name);
    }
    return name;
  }

  @BeforeEach
  void createDatabase() throws Exception {
    database = newDatabase();
    shell = configure("jdbc", url());
  }

  /** Switches to a new login that may do only what is granted, with {@code %s} for its name. */
  public final void logInWith(String... grants) throws Exception {
    sql("CREATE ROLE " + database + " LOGIN PASSWORD 'limited-secret'");
    sql(Stream.of(grants).map(grant -> grant.replace("%s", database)).toArray(String[]::new));
    shell = configure("jdbc", SERVER + database, "user: " + database, "password: limited-secret");
  }

  /** Holds a lock until the result is closed. */
  public final Connection holding(String statement) throws SQLException {
    Connection holder = connect();
    holder.setAutoCommit(false);
    holder.createStatement().execute(statement);
    return holder;
  }

  /** Returns once a session of Tablewright waits for a lock, in a statement that starts so. */
  public final void awaitBlocked(String start) throws Exception {
    String query =
        "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
            + " AND application_name = 'tablewright' AND wait_event_type = 'Lock'"
            + " AND query LIKE '"
            + start
            + "%'";
    long deadline = System.nanoTime() + Duration.ofSeconds(90).toNanos();
    while (rows(query).isEmpty()) {
      assertThat(System.nanoTime()).as("waiting for " + start).isLessThan(deadline);
      Thread.sleep(50);
    }
  }

  public final void killConnections() throws Exception {
    assertThat(
            rows(
                "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity"
                    + " WHERE datname = current_database() AND application_name = 'tablewright'"))
        .isNotEmpty();
  }

  public static Future<Run> inBackground(Callable<Run> command) {
    var task = new FutureTask<>(command);
    new Thread(task).start();
    return task;
  }
}
