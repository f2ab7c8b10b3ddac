package io.tablewright.jdbc.write;

import io.tablewright.jdbc.ControlTable;
import io.tablewright.jdbc.SqlFailure;
import io.tablewright.support.exchange.Fields;
import io.tablewright.support.exchange.Lease;
import io.tablewright.support.exchange.LocalProcess;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * Shows other runs that an append is alive, so that they leave its landing table alone. It shuts
 * nobody out. Its beat is the time in seconds: a run that a wrong clock has taken for dead fails,
 * and adds no row.
 */
final class AppendLease implements AutoCloseable {
  private static final Duration TERM = Duration.ofMinutes(10);
  private static final long SECONDS_PER_BEAT = 30;

  private final String id =
      Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE);
  private final String holder = LocalProcess.describe().encode();
  private final ScheduledExecutorService heart =
      Executors.newSingleThreadScheduledExecutor(AppendLease::daemon);
  private final ControlTable appends;
  private final Clock clock;
  private final Future<?> beats;

  AppendLease(ControlTable appends, Clock clock) {
    this.appends = appends;
    this.clock = clock;
    appends.add(now());
    this.beats =
        heart.scheduleWithFixedDelay(
            this::beat, SECONDS_PER_BEAT, SECONDS_PER_BEAT, TimeUnit.SECONDS);
  }

  String id() {
    return id;
  }

  static boolean hasExpired(Lease lease, Clock clock) {
    return clock.instant().getEpochSecond() - lease.beat() > TERM.toSeconds();
  }

  /** Whether the holder of any lease ran on this machine, and is gone. */
  static boolean isKnownDead(Lease lease, Object table) {
    return LocalProcess.isKnownDead(Fields.decode(lease.holder(), "the lease on " + table));
  }

  void release() {
    appends.release(now());
  }

  /** Stops beating. A lease that was not released then expires. */
  @Override
  public void close() {
    beats.cancel(false);
    heart.shutdown();
  }

  private Lease now() {
    return Lease.of(id, holder, clock.instant().getEpochSecond());
  }

  private void beat() {
    try {
      appends.renew(now());
    } catch (SqlFailure missed) {
      LoggerFactory.getLogger(AppendLease.class).warn("An append's lease missed a beat", missed);
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "lease of an append");
    thread.setDaemon(true);
    return thread;
  }
}
