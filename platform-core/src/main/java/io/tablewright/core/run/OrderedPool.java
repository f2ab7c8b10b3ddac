package io.tablewright.core.run;

import io.tablewright.api.engine.Threads;
import java.util.Comparator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.PriorityBlockingQueue;

/** Runs waiting work in an order of its own, and as the thread that started the pool would. */
final class OrderedPool implements Executor {
  private final BlockingQueue<Runnable> waiting;
  private final ExecutorService threads;
  private final int size;

  OrderedPool(String name, int size, Comparator<Runnable> order) {
    this.waiting = new PriorityBlockingQueue<>(size, order);
    this.threads = Threads.pool(name, size);
    this.size = size;
  }

  void start() {
    for (int i = 0; i < size; i++) {
      threads.execute(this::work);
    }
  }

  @Override
  public void execute(Runnable work) {
    waiting.add(work);
  }

  /** Call it when all work has ended. */
  void shutdown() {
    threads.shutdownNow();
  }

  private void work() {
    while (!threads.isShutdown()) {
      try {
        waiting.take().run();
      } catch (InterruptedException woken) {
        // By the shutdown, or by an interrupt that the last work left behind.
      }
    }
  }
}
