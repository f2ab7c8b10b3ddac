package io.tablewright.support.exchange;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Threads;
import io.tablewright.api.replace.Terms;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * A lease that this run holds and renews. No clocks are compared: a holder counts as dead once its
 * beat has stood still for its whole term, as timed by the run that waits.
 */
final class LeaseKeeper implements Guard, Closeable {
  private static final int BEATS_PER_TERM = 15;
  private static final int LOOKS_PER_BEAT = 10;
  private static final int ATTEMPTS = 20;

  private final ControlStore store;
  private final Object table;
  private final Lease lease;
  private final Optional<Lease> predecessor;
  private final CountDownLatch ended = new CountDownLatch(1);
  private final Thread heart;

  private LeaseKeeper(
      ControlStore store, Object table, Lease lease, Optional<Lease> predecessor, Duration term) {
    this.store = store;
    this.table = table;
    this.lease = lease;
    this.predecessor = predecessor;
    this.heart = Threads.start("lease on " + table, () -> beat(term.dividedBy(BEATS_PER_TERM)));
  }

  static LeaseKeeper take(ControlStore store, Object table, Terms terms, Context context)
      throws IOException {
    String token = Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE);
    LeaseOwner self = LeaseOwner.thisRun(terms, context.clock().instant());
    Lease lease = Lease.of(token, self.encode(), 0);
    Optional<Lease> predecessor = Optional.empty();
    String awaited = "";
    for (int failures = 0; failures < ATTEMPTS; ) {
      Optional<Lease> other = store.lease();
      if (other.isEmpty()) {
        if (acquire(store, lease)) {
          return new LeaseKeeper(store, table, lease, predecessor, terms.lease());
        }
        failures++;
        Pause.of(Duration.ofMillis(ThreadLocalRandom.current().nextInt(10 * failures)));
        continue;
      }
      LeaseOwner holder = LeaseOwner.of(other.get(), table);
      if (fallsSilent(store, table, other.get(), context)) {
        store.release(other.get());
        predecessor = other;
      } else if (!self.waitsFor(holder)) {
        throw TablewrightException.refused(
            table, "it is held by " + holder, "Try again when that has ended");
      } else if (!awaited.equals(other.get().token())) {
        context.say(table + ": waiting for " + holder);
        awaited = other.get().token();
        failures = 0;
      }
    }
    throw TablewrightException.failed(
        table, "its lease cannot be taken", "Check that you may write beside the table");
  }

  private static boolean acquire(ControlStore store, Lease lease) throws IOException {
    try {
      return store.acquire(lease);
    } catch (IOException | RuntimeException failure) {
      // It may have been stored all the same, and the next run would have to wait it out.
      try (Closeable undo = () -> store.release(lease)) {
        throw failure;
      }
    }
  }

  /** Watches a lease until its holder shows a sign of life, or counts as dead. */
  private static boolean fallsSilent(ControlStore store, Object table, Lease lease, Context context)
      throws IOException {
    LeaseOwner holder = LeaseOwner.of(lease, table);
    Duration term = holder.term();
    long start = System.nanoTime();
    for (int look = 0; !holder.isKnownDead(); look++) {
      if (System.nanoTime() - start > term.toNanos()) {
        break;
      }
      if (look == 2 * LOOKS_PER_BEAT) {
        context.say(table + ": waiting out the " + term.toSeconds() + " s lease of " + holder);
      }
      Pause.of(term.dividedBy(LOOKS_PER_BEAT * BEATS_PER_TERM));
      if (!store.lease().equals(Optional.of(lease))) {
        return false;
      }
    }
    return true;
  }

  Lease lease() {
    return lease;
  }

  /** The lease of the dead run that this one took over from. */
  Optional<Lease> predecessor() {
    return predecessor;
  }

  @Override
  public void check() throws IOException {
    if (store.lease().filter(stored -> stored.token().equals(lease.token())).isEmpty()) {
      throw lost();
    }
  }

  TablewrightException lost() {
    return TablewrightException.failed(
        table,
        "this run stood still for longer than its lease, and another took over",
        "That run finishes or undoes this one's work");
  }

  private void beat(Duration interval) {
    try {
      for (long beat = 1; !ended.await(interval.toNanos(), TimeUnit.NANOSECONDS); beat++) {
        try {
          store.renew(Lease.of(lease.token(), lease.holder(), beat));
        } catch (IOException | RuntimeException missed) {
          LoggerFactory.getLogger(LeaseKeeper.class)
              .warn("The lease on {} missed a beat", table, missed);
        }
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() throws IOException {
    ended.countDown();
    try {
      heart.join();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    store.release(lease);
  }
}
