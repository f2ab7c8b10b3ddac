package io.tablewright.jdbc;

import io.tablewright.api.option.Option;
import java.net.URL;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The options that all connectors for SQL databases share. */
public final class JdbcOptions {
  /** Secret as a whole, because each driver has its own way to put a password in it. */
  public static final Option<String> URL =
      Option.text("url", "URL", "The JDBC URL.").required().secret();

  public static final Option<String> USER = Option.text("user", "NAME", "The login.");
  public static final Option<String> PASSWORD =
      Option.text("password", "SECRET", "The login's password.").secret();

  /** The smallest Synapse pool runs four queries at once, so three leave room for its users. */
  public static final Option<Integer> CONCURRENCY =
      Option.integer("concurrency", 1, "How many counts, reads or loads run at once per database.")
          .withDefault("3");

  static final Option<Duration> QUERY_TIMEOUT =
      Option.duration("query-timeout", "How long one statement may run; 0 for no limit.")
          .withDefault("30m");
  static final Option<Integer> RETRIES =
      Option.integer("retries", 0, "How often to try again after a transient error.")
          .withDefault("5");
  static final Option<Duration> RETRY_DELAY =
      Option.duration("retry-delay", "The wait before the first retry. Each next one doubles.")
          .withDefault("2s");
  static final Option<String> WORK_SCHEMA =
      Option.text("work-schema", "SCHEMA", "Where staging tables, backups and the journal are.")
          .withDefault("tablewright");

  public static final Option<String> SPLIT_BY =
      Option.text(
          "split-by",
          "COLUMN",
          "The whole-number column on which a SQL table is read in parallel. By default, its key.");
  public static final Option<List<String>> AS_TEXT =
      Option.text(
              "as-text",
              "COLUMNS",
              "Columns of a SQL table to treat as text, for values that Spark's type cannot hold.")
          .commaSeparated();

  public static final List<Option<?>> READ = List.of(SPLIT_BY, AS_TEXT);

  private JdbcOptions() {}

  /** The keys of every SQL connection, followed by a connector's own. */
  public static List<Option<?>> connectionOptionsAnd(Option<?>... own) {
    List<Option<?>> all =
        new ArrayList<>(
            List.of(
                URL,
                USER,
                PASSWORD,
                CONCURRENCY,
                QUERY_TIMEOUT,
                RETRIES,
                RETRY_DELAY,
                WORK_SCHEMA));
    all.addAll(List.of(own));
    return all;
  }
}
