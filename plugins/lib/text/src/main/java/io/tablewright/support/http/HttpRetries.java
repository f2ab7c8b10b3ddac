package io.tablewright.support.http;

import dev.failsafe.ExecutionContext;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Repeats a request after 429, 5xx or no answer, and waits as long as the server asks. */
public final class HttpRetries {
  public static final int TOO_MANY_REQUESTS = 429;

  private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

  private HttpRetries() {}

  /**
   * Makes a request until it throws no {@link IOException}.
   *
   * @param shown names the server in messages, without secrets
   * @param remedy what to do when the retries are used up
   */
  public static <T> T call(
      String shown, int retries, String remedy, Consumer<String> say, Storage.Request<T> request) {
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handle(IOException.class)
            .abortOn(List.of(SSLHandshakeException.class, UnknownHostException.class))
            .withMaxRetries(retries)
            .withDelayFn(HttpRetries::pause)
            .onRetryScheduled(
                retry ->
                    say.accept(
                        shown + ": " + describe(retry.getLastException()) + "; trying again."))
            .build();
    try {
      return Failsafe.with(policy).get(request::call);
    } catch (FailsafeException failure) {
      throw TablewrightException.failed(shown, describe(failure), remedy).causedBy(failure);
    }
  }

  /** For a request within {@link #call}: has it repeated if the answer says to come back later. */
  public static void throwIfBusy(String shown, int status, HttpURLConnection connection)
      throws IOException {
    if (status == TOO_MANY_REQUESTS || status >= HttpURLConnection.HTTP_INTERNAL_ERROR) {
      String answer = "the server answered HTTP " + status;
      Duration asked = retryAfter(connection);
      if (asked != null && asked.compareTo(LONGEST_PAUSE) > 0) {
        throw TablewrightException.failed(
            shown, answer + " and asks to wait " + asked.toSeconds() + " s", "Try again then");
      }
      throw new Busy(answer, asked);
    }
  }

  private static String describe(Throwable failure) {
    return failure instanceof UnknownHostException
            || failure.getCause() instanceof UnknownHostException
        ? "its host is not known"
        : TablewrightException.describe(failure);
  }

  private static Duration pause(ExecutionContext<?> attempts) {
    Duration usual = FIRST_PAUSE.multipliedBy(1L << Math.min(attempts.getAttemptCount() - 1, 6));
    Throwable failure = attempts.getLastException();
    return failure instanceof Busy && ((Busy) failure).asked != null
        ? ((Busy) failure).asked
        : usual;
  }

  /** Retry-After holds seconds or a date. */
  private static @Nullable Duration retryAfter(HttpURLConnection connection) {
    long seconds = connection.getHeaderFieldLong("Retry-After", -1);
    if (seconds >= 0) {
      return Duration.ofSeconds(seconds);
    }
    long date = connection.getHeaderFieldDate("Retry-After", -1);
    return date < 0 ? null : Duration.ofMillis(Math.max(0, date - System.currentTimeMillis()));
  }

  /** An answer that says to come back later. */
  private static final class Busy extends IOException {
    private static final long serialVersionUID = 1;

    private final @Nullable Duration asked;

    Busy(String message, @Nullable Duration asked) {
      super(message);
      this.asked = asked;
    }
  }
}
