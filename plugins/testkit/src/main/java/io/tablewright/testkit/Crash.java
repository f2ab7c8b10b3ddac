package io.tablewright.testkit;

import io.tablewright.api.Context;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.ReplaceableTable;
import io.tablewright.api.replace.Replacement;
import io.tablewright.api.replace.Terms;
import io.tablewright.core.platform.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** The process that dies for {@link RecoveryContract}. */
final class Crash {
  static final int EXIT_CODE = 137;
  static final Terms TERMS =
      Terms.builder(Terms.Purpose.REFRESH).lease(Duration.ofSeconds(4)).build();

  private Crash() {}

  /** Dies after the commit to the first table, amid those to the next two, and before the last. */
  public static void main(String[] tables) throws IOException, InterruptedException {
    // A failure must end the process, whatever threads Spark keeps.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              thread.getThreadGroup().uncaughtException(thread, failure);
              Runtime.getRuntime().halt(1);
            });
    Context run = Platform.start(ConnectorTest.setup(Path.of("").toAbsolutePath()).build());
    List<Replacement> staged = new ArrayList<>();
    for (String reference : tables) {
      ReplaceableTable table =
          run.tables().get(reference, Options.NONE).as(ReplaceableTable.class, "replaced");
      staged.add(table.claim(TERMS).stage(Samples.data(run.engine().spark(), Samples.NEW)));
    }
    long start = System.nanoTime();
    staged.get(0).commit().orThrow(tables[0]);
    long commit = System.nanoTime() - start;
    for (Replacement next : staged.subList(1, 3)) {
      new Thread(new FutureTask<>(next::commit)).start();
      TimeUnit.NANOSECONDS.sleep(commit / 3);
    }
    Runtime.getRuntime().halt(EXIT_CODE);
  }
}
