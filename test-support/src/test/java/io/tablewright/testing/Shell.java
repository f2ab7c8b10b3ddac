package io.tablewright.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.Status;
import io.tablewright.core.cli.Cli;
import io.tablewright.core.config.Config;
import io.tablewright.core.host.Host;
import io.tablewright.core.platform.Platform;
import io.tablewright.core.platform.PlatformSetup;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.secret.Secrets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/**
 * Runs commands as a user would, from one working folder. Commands in this JVM share one Spark and
 * one embedded metastore; those in a process have their own.
 */
public record Shell(Path workingFolder, Map<String, String> environment, Clock clock) {
  public static final Path ROOT = Path.of(System.getProperty("tablewright.root"));
  public static final Path EXAMPLES = ROOT.resolve("docs/examples");

  /** Public test data, for tests tagged "corpus". */
  public static final Path CORPUS =
      Path.of(System.getProperty("tablewright.corpus", "corpus-not-set"));

  public static final Path TARGET =
      Path.of(System.getProperty("tablewright.target", ROOT + "/distribution/target"));

  private static SparkSession spark;

  public static Shell in(Path workingFolder) {
    return new Shell(workingFolder, Map.of(), Clock.systemUTC());
  }

  /** The session behind all commands in this JVM, set up as the product sets it up. */
  public static synchronized SparkSession spark() {
    if (spark == null) {
      Path folder = TARGET.resolve("spark-" + UUID.randomUUID());
      PlatformSetup setup =
          PlatformSetup.builder()
              .plugins(Plugins.discover())
              .secrets(new Secrets(Map.of(), folder))
              .config(Config.EMPTY)
              .workingFolder(folder)
              .build();
      spark = Platform.start(setup).engine().spark();
    }
    SparkSession.setActiveSession(spark);
    return spark;
  }

  public Shell with(String variable, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(variable, value);
    return new Shell(workingFolder, more, clock);
  }

  /** The same shell at a fixed time, such as {@code 2024-05-01T02:00Z}. */
  public Shell at(String time) {
    Instant now = ZonedDateTime.parse(time).toInstant();
    return new Shell(workingFolder, environment, Clock.fixed(now, ZoneOffset.UTC));
  }

  /** Runs a command in this JVM, with {@code --format json}. */
  public Run json(Object... args) {
    return run(Stream.concat(Stream.of(args), Stream.of("--format", "json")).toArray());
  }

  /** Runs a command in this JVM. */
  public Run run(Object... args) {
    // Started first, or its metastore would lie in a test's temporary folder.
    spark();
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    Host host =
        new Captured(workingFolder, environment, clock, out, new PrintStream(err, true, UTF_8));
    Status status = new Cli(host).run(Stream.of(args).map(String::valueOf).toList());
    return new Run(status.exitCode(), out.toString(UTF_8), err.toString(UTF_8));
  }

  /** A command as a process of its own, not yet started. Test classes are on its class path. */
  public ProcessBuilder process(List<String> jvmOptions, Object... args) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("@" + ROOT.resolve("distribution/src/main/jvm.options"));
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(jvmOptions);
    command.add("-cp");
    command.add(classPath());
    command.add("io.tablewright.core.cli.Main");
    Stream.of(args).map(String::valueOf).forEach(command::add);
    ProcessBuilder process = new ProcessBuilder(command).directory(workingFolder.toFile());
    process.environment().putAll(environment);
    return process;
  }

  /** In the distribution, what ships and the fixtures. In any other module, that of its tests. */
  private static String classPath() throws IOException {
    Path shipped = TARGET.resolve("runtime.classpath");
    if (!Files.exists(shipped)) {
      return System.getProperty("java.class.path");
    }
    String fixtures =
        Shell.class.getProtectionDomain().getCodeSource().getLocation().toExternalForm();
    return String.join(
        ":",
        Files.readString(shipped),
        TARGET.resolve("test-classes").toString(),
        Path.of(URI.create(fixtures)).toString());
  }

  /** Runs a command as a process of its own. */
  public Run fork(Object... args) throws IOException, InterruptedException {
    return finish(process(List.of(), args).start());
  }

  /** Waits for a process and collects what it printed. */
  public static Run finish(Process process) throws IOException, InterruptedException {
    var err = new FutureTask<>(() -> new String(process.getErrorStream().readAllBytes(), UTF_8));
    new Thread(err).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    try {
      return new Run(process.waitFor(), out, err.get());
    } catch (ExecutionException unread) {
      throw new IOException(unread);
    }
  }

  private record Captured(
      Path workingFolder,
      Map<String, String> environment,
      Clock clock,
      OutputStream out,
      PrintStream err)
      implements Host {
    @Override
    public boolean isTerminal() {
      return false;
    }

    @Override
    public Optional<Path> prepare(boolean verbose, ZoneId zone, Secrets secrets) {
      return Optional.empty();
    }
  }
}
