package io.tablewright.core.thread;

import io.tablewright.api.engine.Storage;
import java.io.InterruptedIOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/**
 * Stops one task among several that share the engine. It follows the task's work from thread to
 * thread, so connectors need not know of it.
 */
public final class Cancellation {
  private static final InheritableThreadLocal<Cancellation> CURRENT =
      new InheritableThreadLocal<>();

  private volatile @Nullable SparkContext spark;
  private volatile boolean cancelled;
  private volatile boolean ended;
  private final String tag;

  /** Takes a name that no other task in this JVM has, without commas. */
  public Cancellation(String tag) {
    this.tag = tag;
  }

  /** Does the task's work. What it asks of the engine, on any thread, can be cancelled. */
  public <R> R run(Supplier<R> work) {
    CURRENT.set(this);
    try {
      return work.get();
    } finally {
      ended = true;
      CURRENT.remove();
    }
  }

  /** Ends the task's Spark jobs, and starts no more of its pieces. Repeat it for later jobs. */
  public void cancel() {
    cancelled = true;
    SparkContext started = spark;
    if (started != null && !started.isStopped()) {
      started.cancelJobsWithTag(tag);
    }
  }

  /** Marks the Spark jobs that this thread starts from now on as its task's. */
  public static void tagJobs(SparkContext context) {
    Cancellation current = CURRENT.get();
    if (current != null && !current.ended) {

      current.spark = context;
      context.clearJobTags();
      context.addJobTag(current.tag);
      context.setInterruptOnCancel(true);
    }
  }

  /** Throws if this thread works for a task that was cancelled. */
  public static void check() throws InterruptedIOException {
    Cancellation current = CURRENT.get();
    if (current != null && current.cancelled && !current.ended) {
      throw new InterruptedIOException("Cancelled");
    }
  }

  /** The request as part of this thread's task, whichever thread of a pool takes it up. */
  static <R> Callable<R> carry(Storage.Request<R> request) {
    Cancellation owner = CURRENT.get();
    return () -> {
      Cancellation before = CURRENT.get();
      CURRENT.set(owner);
      try {
        return request.call();
      } finally {
        CURRENT.set(before);
      }
    };
  }
}
