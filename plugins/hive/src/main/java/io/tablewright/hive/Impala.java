package io.tablewright.hive;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Threads;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.TableName;
import io.tablewright.support.column.SqlQuoting;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Tells Impala, which caches every table's list of files, that a table has changed. */
final class Impala {
  static final Option<String> URL =
      Option.text(
              "impala-url",
              "URL",
              "Impala's JDBC address, as jdbc:hive2://HOST:21050/;auth=noSasl, to tell it of writes.")
          .secret();
  static final Option<Duration> TIMEOUT =
      Option.duration("impala-timeout", "How long Impala may take to answer.").withDefault("10m");

  private static final String DRIVER = "org.apache.hive.jdbc.HiveDriver";
  private static final String TEXT_SERDE = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";

  /** Impala knows a SerDe by its whole name. These are its own for the formats written here. */
  private static final Set<String> READABLE_SERDES =
      Set.of(
          TEXT_SERDE,
          "org.apache.hadoop.hive.serde2.JsonSerDe",
          "org.apache.hadoop.hive.ql.io.orc.OrcSerde",
          "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe",
          "parquet.hive.serde.ParquetHiveSerDe");

  private final Options settings;
  private final Context context;

  Impala(Options settings, Context context) {
    this.settings = settings;
    this.context = context;
  }

  /** Between the steps of an exchange, which must go on whatever Impala does. */
  void tell(CatalogEntry table) {
    if (settings.has(URL) && canRead(table)) {
      try {
        ask(table, statement -> 0);
      } catch (IOException failure) {
        context.say("Warning: Impala was not told of a switch: " + failure.getMessage());
      }
    }
  }

  /** After a write: reloads the table, and compares Impala's count with the true one. */
  void confirm(TableName name, CatalogEntry table, Storage.Request<Long> rows) throws IOException {
    if (!settings.has(URL)) {
      return;
    }
    if (!canRead(table)) {
      context.say(
          name
              + ": Impala cannot read this table at all, as it is stored by "
              + (table.hasSerde() ? table.layout().serde() : "Spark's " + table.format()));
      return;
    }
    long expected = rows.call();
    long counted;
    try {
      counted = ask(table, statement -> count(statement, table));
    } catch (IOException failure) {
      throw unconfirmed(name, table, "failed: " + failure.getMessage());
    }
    String counts = "Impala counts " + counted + " rows in " + name.qualified();
    if (counted == expected) {
      context.say(counts + ".");
    } else if (isWithUnskippedLines(counted, table)) {
      context.say(
          counts + ", as it does not skip " + (counted - expected) + " header or footer lines.");
    } else {
      throw unconfirmed(name, table, "counts " + counted + " rows rather than " + expected);
    }
  }

  /** Impala skips no footer, and a header only if the table, and not its SerDe, declares it. */
  private boolean isWithUnskippedLines(long counted, CatalogEntry table) {
    long header = CatalogRows.skipped(table, "header");
    long skipped = table.properties().containsKey("skip.header.line.count") ? header : 0;
    return skipped < header + CatalogRows.skipped(table, "footer")
        && counted == CatalogRows.count(context.engine(), table, skipped);
  }

  private static TablewrightException unconfirmed(
      TableName name, CatalogEntry table, String fault) {
    String reload = table.isPartitioned() ? invalidate(table) : refresh(table);
    return TablewrightException.failed(
        name,
        "the data is in place, but Impala " + fault,
        "Do not load it again: run " + reload + " in Impala");
  }

  private static boolean canRead(CatalogEntry table) {
    String serde = table.layout().serde();
    // Where Hive cannot read one of Spark's own tables, Spark shows it text as a stand-in.
    return READABLE_SERDES.contains(serde) && (table.hasSerde() || !serde.equals(TEXT_SERDE));
  }

  private static void reload(Statement statement, CatalogEntry table) throws SQLException {
    try {
      if (table.isPartitioned()) {
        // Without it, REFRESH looks for each known partition where it used to be.
        statement.execute("SET REFRESH_UPDATED_HMS_PARTITIONS=true");
      }
      statement.execute(refresh(table));
    } catch (SQLException failure) {
      // Costlier, but it also serves a table that is new to Impala, and an Impala before 4.0.
      statement.execute(invalidate(table));
    }
  }

  private static String refresh(CatalogEntry table) {
    return "REFRESH " + identifier(table);
  }

  /** Always with the name: without one, it flushes every table of the cluster. */
  private static String invalidate(CatalogEntry table) {
    return "INVALIDATE METADATA " + identifier(table);
  }

  private static long count(Statement statement, CatalogEntry table) throws SQLException {
    try (ResultSet result = statement.executeQuery("SELECT COUNT(*) FROM " + identifier(table))) {
      return result.next() ? result.getLong(1) : 0;
    }
  }

  private static String identifier(CatalogEntry table) {
    return SqlQuoting.identifier(table.database(), table.table());
  }

  /**
   * Reloads the table and asks. The driver's only time-out is the whole JVM's, hence the thread.
   */
  private long ask(CatalogEntry table, Question question) throws IOException {
    FutureTask<Long> answer =
        new FutureTask<>(
            () -> {
              Class.forName(DRIVER);
              try (Connection connection = DriverManager.getConnection(settings.get(URL));
                  Statement statement = connection.createStatement()) {
                reload(statement, table);
                return question.ask(statement);
              }
            });
    Threads.start("impala", answer);
    try {
      return answer.get(settings.get(TIMEOUT).toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException silent) {
      answer.cancel(true);
      throw new IOException("no answer within " + TIMEOUT.name(), silent);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } catch (ExecutionException failure) {
      // Without its cause, in which the driver repeats the address with its password.
      String cause = context.redact(TablewrightException.describe(failure));
      throw new IOException(cause.replaceAll("(?i)(password=)[^;\\s]*", "$1***"));
    }
  }

  @FunctionalInterface
  private interface Question {
    long ask(Statement statement) throws SQLException;
  }
}
