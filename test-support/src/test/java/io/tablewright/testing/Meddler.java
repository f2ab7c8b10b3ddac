package io.tablewright.testing;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** Lets a test change a table between a refresh's checks and its exchange. */
public final class Meddler {
  private static final AtomicReference<Runnable> NEXT = new AtomicReference<>();

  private Meddler() {}

  /** A check that passes, and runs {@code change} on the way. */
  public static String check(Runnable change) {
    NEXT.set(change);
    return "--check=SELECT reflect('" + Meddler.class.getName() + "', 'meddle') = 'done'";
  }

  public static String meddle() {
    Optional.ofNullable(NEXT.getAndSet(null))
        .map(CompletableFuture::runAsync)
        .ifPresent(CompletableFuture::join);
    return "done";
  }
}
