package io.tablewright.core.engine;

import static java.util.stream.Collectors.toList;

import com.google.common.util.concurrent.Uninterruptibles;
import io.tablewright.api.Context;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Threads;
import io.tablewright.api.engine.Work;
import io.tablewright.core.thread.Cancellation;
import io.tablewright.core.thread.RequestPool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of pieces on this machine. After a failure it starts no more and awaits the others. */
final class LocalMap<R> {
  private final List<? extends Work<R>> pieces;
  private final Storage storage;
  private final Context.Progress progress;
  private final List<R> results;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  LocalMap(List<? extends Work<R>> pieces, Storage storage, Context.Progress progress) {
    this.pieces = pieces;
    this.storage = storage;
    this.progress = progress;
    this.results = Collections.synchronizedList(new ArrayList<>(pieces.size()));
    results.addAll(Collections.nCopies(pieces.size(), null));
  }

  List<R> onThreads(int count) throws IOException {
    AtomicInteger next = new AtomicInteger();
    Runnable worker =
        () -> {
          int index = next.getAndIncrement();
          while (index < pieces.size() && run(index)) {
            index = next.getAndIncrement();
          }
        };
    List<Thread> threads = new ArrayList<>();
    for (int i = 1; i < Math.min(count, pieces.size()); i++) {
      threads.add(Threads.start("tablewright-work-" + i, worker));
    }
    worker.run();
    threads.forEach(Uninterruptibles::joinUninterruptibly);
    return outcome();
  }

  List<R> asRequests() throws IOException {
    storage.each(IntStream.range(0, pieces.size()).boxed().collect(toList()), this::run);
    return outcome();
  }

  /** Returns whether to go on. */
  private boolean run(int index) {
    if (failure.get() != null) {
      return false;
    }
    try {
      Cancellation.check();
      results.set(index, pieces.get(index).run(storage));
      progress.advance(1);
      return true;
    } catch (Throwable thrown) {
      failure.compareAndSet(null, thrown);
      return false;
    }
  }

  private List<R> outcome() throws IOException {
    Throwable thrown = failure.get();
    if (thrown != null) {
      throw RequestPool.rethrow(thrown);
    }
    return new ArrayList<>(results);
  }
}
