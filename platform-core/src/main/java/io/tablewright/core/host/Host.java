package io.tablewright.core.host;

import io.tablewright.core.config.Config;
import io.tablewright.core.secret.Secrets;
import java.io.Closeable;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/** The process around a command. */
public interface Host {
  default Path workingFolder() {
    return Path.of("").toAbsolutePath();
  }

  default Map<String, String> environment() {
    return System.getenv();
  }

  default Clock clock() {
    return Clock.systemUTC();
  }

  /** Where results are printed. */
  OutputStream out();

  /** Where messages and progress are printed. */
  PrintStream err();

  /** Whether a person is watching {@link #err}. */
  boolean isTerminal();

  /**
   * Called before any library is, and again when the configuration has told the zone.
   *
   * @return the log file, unless the log goes elsewhere
   */
  Optional<Path> prepare(boolean verbose, ZoneId zone, Secrets secrets);

  /** The session of the Spark platform that started this process, if one did. */
  default Optional<SparkSession> session(Config config, Secrets secrets) {
    return Optional.empty();
  }

  /** Whether that session was made for this command, and serves nobody else. */
  default boolean ownsSession() {
    return false;
  }

  /**
   * Until the result is closed, a request to end the process calls {@code stop} and waits. A host
   * that does not own its process leaves that to whoever does.
   */
  default Closeable onShutdown(Runnable stop) {
    return () -> {};
  }
}
