package io.tablewright.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The benchmark command, and what its cases share: inputs, processes, clocks and the report. */
final class Bench {
  private static final Path DATA = Path.of(System.getProperty("tablewright.benchmark.data"));

  /** Something that is timed, or that fills a folder. */
  interface Action {
    void run() throws Exception;
  }

  interface Generator {
    void fill(Path folder) throws Exception;
  }

  private final String title;

  private Bench(String title) {
    this.title = title;
  }

  public static void main(String[] args) throws Exception {
    if (args.length == 0) {
      System.err.println("Usage: benchmark JOB [CASE...], as in: benchmark count");
      System.exit(2);
    }
    String type = Character.toUpperCase(args[0].charAt(0)) + args[0].substring(1) + "Benchmark";
    Class<?> job = Class.forName(Bench.class.getPackageName() + "." + type);
    Map<String, Benchmark.Case> cases =
        ((Benchmark) job.getDeclaredConstructor().newInstance()).cases();
    List<String> chosen =
        args.length > 1 ? List.of(args).subList(1, args.length) : List.copyOf(cases.keySet());
    assertThat(cases.keySet()).as("the cases of " + args[0]).containsAll(chosen);
    System.out.println("| Case | Tablewright | Peer | Peer's time | Peer ÷ Tablewright |");
    System.out.println("|---|--:|---|--:|--:|");
    for (String name : chosen) {
      cases.get(name).run(new Bench(name));
    }
    System.exit(0);
  }

  /** A generated input, which later runs reuse. */
  Path input(String name, Generator generator) throws Exception {
    Path folder = DATA.resolve(name);
    Path done = DATA.resolve(name + ".done");
    if (!Files.exists(done)) {
      System.err.println("Generating " + folder);
      generator.fill(emptied(folder));
      Files.createFile(done);
    }
    return folder;
  }

  /** An empty folder for a case's output. */
  Path scratch(String name) throws IOException {
    return emptied(folder(name));
  }

  /** The same folder, as it is. */
  Path folder(String name) {
    return DATA.resolve("scratch").resolve(name);
  }

  /** Runs the launcher, as a user does. */
  Run tablewright(String javaOptions, Object... args) throws Exception {
    ProcessBuilder process = process(Stream.of(Shell.ROOT.resolve("tablewright")), args);
    process.environment().put("TABLEWRIGHT_JAVA_OPTS", javaOptions);
    return Shell.finish(process.start());
  }

  /** Runs a peer's main class in a JVM of its own, with the same JVM options and libraries. */
  Run peer(Class<?> main, Object... args) throws Exception {
    Stream<Object> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "@" + Shell.ROOT.resolve("distribution/src/main/jvm.options"),
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName());
    return Shell.finish(process(java, args).start()).ok();
  }

  /** The median time of some runs, in seconds. */
  static double seconds(int runs, Action action) throws Exception {
    double[] times = new double[runs];
    for (int i = 0; i < runs; i++) {
      long start = System.nanoTime();
      action.run();
      times[i] = (System.nanoTime() - start) / 1e9;
    }
    Arrays.sort(times);
    return times[runs / 2];
  }

  /** Prints one line of the table. {@code how} tells a case's lines apart, as in "warm". */
  void report(String how, double ours, String peer, double theirs) {
    System.out.printf(
        Locale.ROOT,
        "| %s, %s | %.2f s | %s | %.2f s | %.2f |%n",
        title,
        how,
        ours,
        peer,
        theirs,
        theirs / ours);
  }

  /** Prints a line that has no peer. */
  void report(String how, double ours) {
    System.out.printf(Locale.ROOT, "| %s, %s | %.2f s | | | |%n", title, how, ours);
  }

  private static ProcessBuilder process(Stream<?> command, Object... args) throws IOException {
    return new ProcessBuilder(Stream.concat(command, Stream.of(args)).map(String::valueOf).toList())
        .directory(Files.createDirectories(DATA.resolve("scratch")).toFile());
  }

  private static Path emptied(Path folder) throws IOException {
    if (Files.exists(folder)) {
      PathUtils.deleteDirectory(folder);
    }
    return Files.createDirectories(folder);
  }
}
