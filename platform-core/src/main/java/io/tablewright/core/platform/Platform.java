package io.tablewright.core.platform;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.Stage;
import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Tables;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.core.engine.Reporter;
import io.tablewright.core.secret.Secrets;
import io.tablewright.core.table.Connections;
import io.tablewright.core.table.EffectCheck;
import io.tablewright.core.table.OverlapCheck;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import org.slf4j.LoggerFactory;

/** The engine and the connections, wired together, for as many tasks as share them. */
public final class Platform implements Context, AutoCloseable {
  private final Injector injector;
  private final Engine engine;
  private final Tables tables;
  private final Connections connections;
  private final OverlapCheck overlaps;
  private final Secrets secrets;
  private final Reporter reporter;
  private final Clock clock;

  @Inject
  Platform(
      Injector injector,
      Engine engine,
      Tables tables,
      Connections connections,
      OverlapCheck overlaps,
      Secrets secrets,
      Reporter reporter,
      Clock clock) {
    this.injector = injector;
    this.engine = engine;
    this.tables = tables;
    this.connections = connections;
    this.overlaps = overlaps;
    this.secrets = secrets;
    this.reporter = reporter;
    this.clock = clock;
  }

  /** Wires a platform. Nothing connects or starts until a task needs it. */
  public static Platform start(PlatformSetup setup) {
    return Guice.createInjector(Stage.PRODUCTION, new PlatformModule(setup))
        .getInstance(Platform.class);
  }

  /**
   * Runs a task.
   *
   * @throws TablewrightException for any failure, with secrets masked and the stack trace logged
   */
  public Result run(Task task) {
    try {
      return task.run(this);
    } catch (Exception | LinkageError | StackOverflowError failure) {
      // Exception, as Spark throws checked ones without declaring them.
      Status status = statusOf(failure);
      if (status == Status.FAILED) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        LoggerFactory.getLogger(Platform.class).error("{}", redact(trace.toString()));
      }
      throw new TablewrightException(status, redact(TablewrightException.describe(failure)));
    }
  }

  /** Whatever is no fault that the user can act on is a system's failure. */
  public static Status statusOf(Throwable failure) {
    return TablewrightException.within(failure)
        .map(TablewrightException::status)
        .orElse(Status.FAILED);
  }

  /** The class that does a command's work, with all that its constructor asks for. */
  public <T> T instance(Class<T> type) {
    return injector.getInstance(type);
  }

  /** The same, for a class that needs the bindings of a module that not every command loads. */
  public <T> T instance(Class<T> type, Module module) {
    return injector.createChildInjector(module).getInstance(type);
  }

  /** The tables for one call of a task, which refuse what its options must not or cannot do. */
  Tables tablesFor(TaskFactory task, Options options) throws IOException {
    return EffectCheck.watch(overlaps.watch(task, options), connections, task, options);
  }

  @Override
  public Engine engine() {
    return engine;
  }

  @Override
  public Tables tables() {
    return tables;
  }

  @Override
  public Clock clock() {
    return clock.withZone(engine.timeZone());
  }

  @Override
  public void say(String message) {
    reporter.say(redact(message));
  }

  @Override
  public Progress progress(String label, long total) {
    return reporter.progress(label, total);
  }

  @Override
  public String redact(String text) {
    return secrets.redact(text);
  }

  /** Closes the connections. Spark stays up: it belongs to the caller or to the JVM. */
  @Override
  public void close() {
    connections.close();
  }
}
