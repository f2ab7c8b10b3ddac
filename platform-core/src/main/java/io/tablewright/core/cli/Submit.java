package io.tablewright.core.cli;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.core.config.Config;
import io.tablewright.core.engine.PlatformSession;
import io.tablewright.core.host.Host;
import io.tablewright.core.host.ShutdownHook;
import io.tablewright.core.launcher.DriverRelay;
import io.tablewright.core.launcher.DriverStreams;
import io.tablewright.core.launcher.Submission;
import io.tablewright.core.launcher.YarnAttempts;
import io.tablewright.core.secret.Secrets;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/** The {@code tablewright} command, as the main class of a Spark application. */
public final class Submit implements Host {
  private final DriverStreams streams;
  private final Submission submission;

  /** Databricks calls a main class inside a JVM that it goes on using. */
  private final boolean isGuest =
      SparkSession.getDefaultSession().isDefined()
          || System.getenv("DATABRICKS_RUNTIME_VERSION") != null;

  private Submit(Submission submission, DriverStreams streams) {
    this.streams = streams;
    this.submission = submission;
  }

  public static void main(String[] args) throws IOException {
    Optional<DriverRelay> relay = DriverRelay.ofThisProcess();
    DriverStreams streams = relay.isPresent() ? relay.get().record() : DriverStreams.uncopied();
    new Submit(new Submission(List.of(args)), streams).run();
  }

  private void run() throws IOException {
    if (!isGuest) {
      // What libraries print must not reach the result.
      System.setOut(System.err);
    }
    Optional<YarnAttempts> yarn = isGuest ? Optional.empty() : YarnAttempts.ofThisProcess();
    Cli cli = new Cli(this);
    Status status =
        yarn.isPresent()
            ? yarn.get().run(submission, cli::run, err()::println)
            : cli.run(submission.args());
    streams.end(status);
    if (yarn.isPresent()) {
      // YARN fails an application that ends without a SparkContext, as --help would.
      SparkSession.builder().getOrCreate();
    } else if (!isGuest) {
      System.exit(status.exitCode());
    }
    // For YARN and Databricks, any exit is a crash. Success is to return, and failure to throw.
    if (status != Status.OK) {
      throw new TablewrightException(
          status, "Exit status " + status.exitCode() + ". " + streams.lastMessage());
    }
  }

  @Override
  public Optional<SparkSession> session(Config config, Secrets secrets) {
    if (isGuest || isOnAnyNode()) {
      submission.requireLastingFiles();
    }
    return Optional.of(PlatformSession.open(config, secrets, err()::println));
  }

  @Override
  public boolean ownsSession() {
    return !isGuest;
  }

  /** On Kubernetes, cluster mode runs spark-submit again inside the pod, in client mode. */
  private static boolean isOnAnyNode() {
    return "cluster".equals(System.getProperty("spark.submit.deployMode"))
        || Boolean.getBoolean("spark.kubernetes.submitInDriver");
  }

  @Override
  public OutputStream out() {
    return streams.out();
  }

  @Override
  public PrintStream err() {
    return streams.messages();
  }

  @Override
  public boolean isTerminal() {
    return false;
  }

  /** The log is the platform's. */
  @Override
  public Optional<Path> prepare(boolean verbose, ZoneId zone, Secrets secrets) {
    return Optional.empty();
  }

  @Override
  public Closeable onShutdown(Runnable stop) {
    return isGuest ? () -> {} : new ShutdownHook(stop);
  }
}
