package io.tablewright.e2e.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A working folder in which the probe task is installed. Other tests do not see that task. */
public record Workbench(Shell shell) {
  static final Path RESOURCES = Shell.ROOT.resolve("distribution/src/test/resources/pipelines");
  private static final Path PLUGIN = RESOURCES.resolve("probe");

  public static Workbench in(Path folder) {
    return new Workbench(Shell.in(folder));
  }

  Path path(String name) {
    return shell.workingFolder().resolve(name);
  }

  public Workbench write(String name, String text) throws IOException {
    Files.createDirectories(path(name).getParent());
    Files.writeString(path(name), text);
    return this;
  }

  /** Runs p.yaml. */
  Run go(Object... args) throws Exception {
    return json(Stream.concat(Stream.of("run", "p.yaml"), Stream.of(args)).toArray());
  }

  Run json(Object... args) throws Exception {
    return withProbe(() -> shell.json(args));
  }

  Run run(Object... args) throws Exception {
    return withProbe(() -> shell.run(args));
  }

  static <T> T withProbe(Callable<T> action) throws Exception {
    Shell.spark();
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(new URLClassLoader(new URL[] {PLUGIN.toUri().toURL()}, before));
    try {
      return action.call();
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  public ProcessBuilder process(List<String> jvmOptions, Object... args) throws IOException {
    ProcessBuilder process = shell.process(jvmOptions, args);
    int classPath = process.command().indexOf("-cp") + 1;
    process.command().set(classPath, process.command().get(classPath) + ":" + PLUGIN);
    return process;
  }

  /** Runs another program. */
  Run exec(Object... command) throws Exception {
    List<String> words = Stream.of(command).map(String::valueOf).toList();
    return Shell.finish(new ProcessBuilder(words).directory(path("").toFile()).start());
  }

  /** The lines that probes have left. */
  public List<String> trace() throws IOException {
    return Files.exists(path("trace")) ? Files.readAllLines(path("trace")) : List.of();
  }

  /** Leaves the line that a probe is waiting for. */
  public void release(String line) throws IOException {
    Files.writeString(
        path("trace"), line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  public static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + Duration.ofSeconds(90).toNanos();
    while (!condition.call()) {
      assertThat(System.nanoTime() - deadline).as("waiting for " + what).isNegative();
      Thread.sleep(25);
    }
  }
}
