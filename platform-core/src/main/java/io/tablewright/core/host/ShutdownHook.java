package io.tablewright.core.host;

import java.io.Closeable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.util.ShutdownHookManager;

/** Holds up the end of the process, on SIGTERM or Ctrl-C, until a job has wound up. */
public final class ShutdownHook implements Closeable {
  /** Spark (40) and the file systems (10) are shut by the same manager, and must come after. */
  private static final int PRIORITY = 100;

  private static final int PATIENCE_SECONDS = 28;

  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  public ShutdownHook(Runnable stop) {
    Runnable hook =
        () -> {
          stop.run();
          closed.join();
        };
    ShutdownHookManager.get().addShutdownHook(hook, PRIORITY, PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    closed.complete(true);
  }
}
