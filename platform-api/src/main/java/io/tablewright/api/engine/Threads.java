package io.tablewright.api.engine;

import io.tablewright.api.TablewrightException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Makes the threads that may touch storage or Spark. They come from Spark's own pools, because on
 * Databricks only those pass on Unity Catalog's credentials. They do not keep the JVM alive, and
 * making them does not start Spark.
 */
public final class Threads {
  private Threads() {}

  /**
   * A pool of a fixed size, which the caller shuts down. Each task has the credentials of the
   * thread that submits it.
   */
  public static ThreadPoolExecutor pool(String name, int size) {
    // By reflection, as a platform's Spark may declare another class of pool than Apache's.
    try {
      return (ThreadPoolExecutor)
          Class.forName("org.apache.spark.util.ThreadUtils")
              .getMethod("newDaemonFixedThreadPool", int.class, String.class)
              // Spark makes a format of the name.
              .invoke(null, size, name.replace("%", "%%"));
    } catch (ReflectiveOperationException failure) {
      throw TablewrightException.failed(
              name, "Spark gives no pool of " + size + " threads", "Use Spark 3.5 or 4.1")
          .causedBy(failure);
    }
  }

  /** Starts the work on a thread of its own, which ends with it. */
  public static Thread start(String name, Runnable work) {
    CompletableFuture<Thread> started = new CompletableFuture<>();
    ThreadPoolExecutor pool = pool(name, 1);
    pool.execute(
        () -> {
          started.complete(Thread.currentThread());
          work.run();
        });
    pool.shutdown();
    return started.join();
  }
}
