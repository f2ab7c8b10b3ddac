package io.tablewright.core.plan;

import com.google.auto.value.AutoValue;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import java.time.Duration;
import java.util.List;

/** What is done when a step fails, takes too long, or is refused. */
@AutoValue
public abstract class FailurePolicy {
  private static final Option<Integer> RETRIES =
      Option.integer("retries", 0, "How often to try again after a system failure.")
          .withDefault("0");
  private static final Option<Duration> RETRY_DELAY =
      Option.duration("retry-delay", "The wait before the first retry. It doubles with each.")
          .withDefault("5s");
  private static final Option<Duration> TIMEOUT =
      Option.duration("timeout", "How long one try may take. 0 is no limit.").withDefault("0");
  static final Option<Boolean> ALLOW_REFUSED =
      Option.flag("allow-refused", "Go on when the data says no, as when two tables differ.");
  static final Option<Boolean> REPEATABLE =
      Option.flag("repeatable", "Your word that running the step twice does no harm.");

  /** The keys of a step that make up its policy. */
  public static final List<Option<?>> OPTIONS =
      List.of(RETRIES, RETRY_DELAY, TIMEOUT, ALLOW_REFUSED, REPEATABLE);

  public static final Duration LONGEST_PAUSE = Duration.ofHours(1);

  static final FailurePolicy NONE = of(Options.NONE);

  public abstract int retries();

  public abstract Duration retryDelay();

  /** Zero where there is none. */
  public abstract Duration timeout();

  public abstract boolean allowsRefused();

  public abstract boolean isRepeatable();

  static FailurePolicy of(Options options) {
    return new AutoValue_FailurePolicy(
        options.get(RETRIES),
        options.get(RETRY_DELAY),
        options.get(TIMEOUT),
        options.get(ALLOW_REFUSED),
        options.get(REPEATABLE));
  }

  /** The wait before a retry, of which the first is number 1. */
  public final Duration pauseBefore(int retry) {
    double doubled = retryDelay().toMillis() * Math.pow(2, retry - 1);
    long longest = Math.max(LONGEST_PAUSE.toMillis(), retryDelay().toMillis());
    return Duration.ofMillis(Math.min((long) doubled, longest));
  }
}
