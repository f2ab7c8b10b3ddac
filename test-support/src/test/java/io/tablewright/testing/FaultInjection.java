package io.tablewright.testing;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;

/** Stands before every operation on {@link FaultyFiles} and, if asked, on the metastore. */
public final class FaultInjection {
  /** In a process of its own: the signal it sends itself, and before which operation. */
  public static final String SIGNAL = "faults.signal";

  public static final String AT = "faults.at";

  public static final Hook NONE = (name, changes, operation) -> operation.call();
  public static volatile Hook hook = System.getProperty(SIGNAL) == null ? NONE : signalling();

  /** Runs an operation, or does not. */
  public interface Hook {
    Object around(String name, boolean changes, Callable<?> operation) throws Exception;
  }

  private FaultInjection() {}

  @SuppressWarnings("unchecked")
  static <T> T through(String name, boolean changes, Callable<T> operation) throws IOException {
    try {
      return (T) hook.around(name, changes, operation);
    } catch (IOException | RuntimeException failure) {
      throw failure;
    } catch (Exception failure) {
      throw new IOException(failure);
    }
  }

  public static boolean isBeat() {
    return Thread.currentThread().getName().startsWith("lease on");
  }

  /** Puts the shared Spark's calls to its metastore through the hook, until closed. */
  public static AutoCloseable inMetastore() throws ReflectiveOperationException {
    ExternalCatalogWithListener outer = Shell.spark().sharedState().externalCatalog();
    Field delegate = ExternalCatalogWithListener.class.getDeclaredField("delegate");
    delegate.setAccessible(true);
    Object real = delegate.get(outer);
    delegate.set(
        outer,
        Proxy.newProxyInstance(
            FaultInjection.class.getClassLoader(),
            new Class<?>[] {ExternalCatalog.class},
            (proxy, method, args) ->
                hook.around(
                    "metastore " + method.getName(),
                    method.getName().matches("(alter|create|drop).*"),
                    () -> {
                      try {
                        return method.invoke(real, args);
                      } catch (InvocationTargetException thrown) {
                        throw (Exception) thrown.getCause();
                      }
                    })));
    return () -> delegate.set(outer, real);
  }

  private static Hook signalling() {
    AtomicBoolean sent = new AtomicBoolean();
    return (name, changes, operation) -> {
      if (name.matches(System.getProperty(AT)) && !sent.getAndSet(true)) {
        signal(System.getProperty(SIGNAL), ProcessHandle.current());
      }
      return operation.call();
    };
  }

  public static void signal(String signal, ProcessHandle process)
      throws IOException, InterruptedException {
    // On a busy machine, other threads run on for a moment after a stop has been sent.
    String stopped = "; until grep -q ') T ' /proc/%2$d/stat; do sleep 0.01; done";
    String script = "kill -%1$s %2$d" + (signal.equals("STOP") ? stopped : "");
    new ProcessBuilder("sh", "-c", script.formatted(signal, process.pid())).start().waitFor();
  }
}
