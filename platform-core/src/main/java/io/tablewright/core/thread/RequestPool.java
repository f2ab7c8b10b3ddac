package io.tablewright.core.thread;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Threads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The JVM's pool of threads that wait for storage. */
public final class RequestPool {
  /** At 30 ms a request, this many in flight make some 4,000 requests a second. */
  private static final int REMOTE_THREADS = 128;

  /** A local disk hardly waits, and spare threads would only starve the JIT compiler. */
  private static final int LOCAL_THREADS =
      Math.min(REMOTE_THREADS, Runtime.getRuntime().availableProcessors());

  private static final ThreadPoolExecutor POOL = Threads.pool("tablewright-storage", LOCAL_THREADS);

  static {
    POOL.setMaximumPoolSize(REMOTE_THREADS);
    POOL.setKeepAliveTime(10, TimeUnit.SECONDS);
    POOL.allowCoreThreadTimeOut(true);
  }

  private RequestPool() {}

  /** From now on, keeps enough requests in flight for storage across a network. */
  public static void expectLatency() {
    if (POOL.getCorePoolSize() < REMOTE_THREADS) {
      POOL.setCorePoolSize(REMOTE_THREADS);
    }
  }

  public static <R> Storage.Pending<R> submit(Storage.Request<R> request) {
    FutureTask<R> task = new FutureTask<>(Cancellation.carry(request));
    // The queue holds only this slot, so an answer that was used is free to be collected.
    AtomicReference<@Nullable Runnable> unclaimed = new AtomicReference<>(task);
    Runnable claim = () -> Optional.ofNullable(unclaimed.getAndSet(null)).ifPresent(Runnable::run);
    POOL.execute(claim);
    return new Storage.Pending<>() {
      @Override
      public R get() throws IOException {
        claim.run();
        try {
          return task.get();
        } catch (ExecutionException failed) {
          throw rethrow(requireNonNull(failed.getCause()));
        } catch (InterruptedException interrupted) {
          Thread.currentThread().interrupt();
          throw new InterruptedIOException("Interrupted while waiting for storage");
        }
      }

      @Override
      public void cancel() {
        task.cancel(false);
      }
    };
  }

  /** Throws an unchecked failure as it is, and returns any other as an exception to throw. */
  public static IOException rethrow(Throwable thrown) {
    Throwables.throwIfUnchecked(thrown);
    return thrown instanceof IOException ? (IOException) thrown : new IOException(thrown);
  }
}
