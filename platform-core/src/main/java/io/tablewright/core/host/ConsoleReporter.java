package io.tablewright.core.host;

import io.tablewright.api.Context;
import io.tablewright.core.engine.Reporter;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Messages on standard error, and progress bars there if it is a terminal. */
public final class ConsoleReporter implements Reporter {
  /** Work that is over sooner gets no bar: it would only flicker, and costs time to set up. */
  private static final long PATIENCE_MILLIS = 500;

  private static final int BAR_WIDTH = 78;

  private final PrintStream err;
  private final boolean isTerminal;

  public ConsoleReporter(PrintStream err, boolean isTerminal) {
    this.err = err;
    this.isTerminal = isTerminal;
  }

  @Override
  public void say(String message) {
    String clearLine = isTerminal ? "\r\033[K" : "";
    // A message may quote a file name or a value, which must not steer the terminal.
    err.println(clearLine + message.replaceAll("[\\p{Cc}&&[^\n\t]]", "?"));
  }

  @Override
  public Context.Progress progress(String label, long total) {
    return isTerminal ? new Bar(label, total) : SILENT;
  }

  private final class Bar implements Context.Progress {
    private final String label;
    private final long total;
    private long done;
    private boolean closed;
    private @Nullable ProgressBar shown;

    Bar(String label, long total) {
      this.label = label;
      this.total = total;
      CompletableFuture.delayedExecutor(PATIENCE_MILLIS, TimeUnit.MILLISECONDS).execute(this::show);
    }

    private synchronized void show() {
      if (!closed) {
        shown =
            new ProgressBarBuilder()
                .setTaskName(label)
                .setInitialMax(total)
                .setStyle(ProgressBarStyle.UNICODE_BLOCK)
                .setUpdateIntervalMillis(200)
                .setConsumer(new ConsoleProgressBarConsumer(err, BAR_WIDTH))
                .continuousUpdate()
                .clearDisplayOnFinish()
                .build()
                .stepTo(done);
      }
    }

    @Override
    public synchronized void advance(long steps) {
      done += steps;
      if (shown != null) {
        shown.stepTo(done);
      }
    }

    @Override
    public synchronized void close() {
      closed = true;
      if (shown != null) {
        shown.close();
      }
    }
  }
}
