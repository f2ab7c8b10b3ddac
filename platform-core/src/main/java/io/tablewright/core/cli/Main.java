package io.tablewright.core.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.core.engine.SparkSettings;
import io.tablewright.core.host.Host;
import io.tablewright.core.host.Log;
import io.tablewright.core.host.ShutdownHook;
import io.tablewright.core.secret.Secrets;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;

/** The {@code tablewright} command, as a process of its own. */
public final class Main implements Host {
  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private final PrintStream err =
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);

  private Main() {}

  public static void main(String[] args) {
    System.exit(new Cli(takeOverProcess()).run(List.of(args)).exitCode());
  }

  static Main takeOverProcess() {
    Locale.setDefault(Locale.US);
    // Generating classes for a handful of injections costs more than it saves.
    System.setProperty("guice_bytecode_gen_option", "DISABLED");
    System.setProperty("guice_include_stack_traces", "OFF");
    return new Main();
  }

  @Override
  public OutputStream out() {
    return out;
  }

  @Override
  public PrintStream err() {
    return err;
  }

  /** The launcher looks: Java can only tell whether standard input and output both are one. */
  @Override
  public boolean isTerminal() {
    return Boolean.getBoolean("tablewright.terminal");
  }

  @Override
  public Optional<Path> prepare(boolean verbose, ZoneId zone, Secrets secrets) {
    // Hive's SerDes read and write times in the JVM's zone.
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", verbose ? "info" : "warn");
    System.setProperty("org.slf4j.simpleLogger.showDateTime", "true");
    System.setProperty("org.slf4j.simpleLogger.dateTimeFormat", "HH:mm:ss.SSS");
    Path file =
        SparkSettings.stateFolder(workingFolder())
            .resolve("logs")
            .resolve(LocalDate.now(zone) + ".log");
    // Libraries print as well as log, and none of it may reach the result.
    PrintStream log =
        new PrintStream(
            new Log(secrets, verbose ? Optional.empty() : Optional.of(file), err), true, UTF_8);
    System.setOut(log);
    System.setErr(log);
    return verbose ? Optional.empty() : Optional.of(file);
  }

  @Override
  public Closeable onShutdown(Runnable stop) {
    return new ShutdownHook(stop);
  }
}
