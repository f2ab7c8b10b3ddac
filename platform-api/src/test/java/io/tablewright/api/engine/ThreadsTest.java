package io.tablewright.api.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ThreadsTest {
  @Test
  void aStartedThreadCanBeInterruptedAndJoined() throws InterruptedException {
    AtomicBoolean interrupted = new AtomicBoolean();
    Thread thread =
        Threads.start(
            "lease on 100%s",
            () -> {
              try {
                new CountDownLatch(1).await();
              } catch (InterruptedException expected) {
                interrupted.set(true);
              }
            });

    assertThat(thread.getName()).startsWith("lease on 100%s");
    assertThat(thread.isDaemon()).isTrue();
    thread.interrupt();
    thread.join();
    assertThat(interrupted).isTrue();
  }
}
