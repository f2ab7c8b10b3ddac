package io.tablewright.support.exchange;

import java.io.InterruptedIOException;
import java.time.Duration;

/** Waiting that an interrupt ends as it ends I/O. */
public final class Pause {
  private Pause() {}

  public static void of(Duration time) throws InterruptedIOException {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting");
    }
  }
}
