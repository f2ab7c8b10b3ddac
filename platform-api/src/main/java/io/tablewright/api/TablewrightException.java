package io.tablewright.api;

import java.nio.file.AccessDeniedException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A fault that the user can act on. It reads "object: cause. Remedy." and is shown without a stack
 * trace. Any other exception counts as {@link Status#FAILED}.
 */
public class TablewrightException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private static final Pattern KERBEROS =
      Pattern.compile(
          "Kerberos principal|Kerberos database|Kerberos tgt|cannot authenticate via:.*KERBEROS");

  private final Status status;

  public TablewrightException(Status status, String message) {
    super(message);
    this.status = status;
  }

  /** The call, the configuration or an input is wrong. */
  public static TablewrightException invalid(Object object, String cause, String remedy) {
    return of(Status.INVALID, object, cause, remedy);
  }

  /** The data said no, and the target is untouched. */
  public static TablewrightException refused(Object object, String cause, String remedy) {
    return of(Status.REFUSED, object, cause, remedy);
  }

  /** A system failed. */
  public static TablewrightException failed(Object object, String cause, String remedy) {
    return of(Status.FAILED, object, cause, remedy);
  }

  private static TablewrightException of(
      Status status, Object object, String cause, String remedy) {
    String stop = cause.endsWith(".") ? " " : ". ";
    return new TablewrightException(status, object + ": " + cause + stop + remedy + ".");
  }

  /** The first such fault among the causes of {@code thrown}, which Spark and executors wrap. */
  public static Optional<TablewrightException> within(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof TablewrightException) {
        return Optional.of((TablewrightException) cause);
      }
    }
    return Optional.empty();
  }

  /** Any failure in words, without the wrappers and stack traces that frameworks add. */
  public static String describe(Throwable thrown) {
    Optional<TablewrightException> known = within(thrown);
    if (known.isPresent()) {
      return String.valueOf(known.get().getMessage());
    }
    String outer = "";
    String inner = "";
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      String message = Objects.toString(cause.getMessage(), "").strip();
      if (cause instanceof AccessDeniedException
          && ((AccessDeniedException) cause).getReason() == null) {
        // Its message is the path alone.
        message += ": Permission denied. Give this user access to it, or use another path.";
      }
      boolean merelyWraps = cause.getCause() != null && message.equals(cause.getCause().toString());
      if (!merelyWraps && !message.startsWith("Job aborted")) {
        inner = message.lines().findFirst().orElse(cause.getClass().getSimpleName());
        outer = outer.isEmpty() ? inner : outer;
      }
    }
    if (outer.isEmpty()) {
      return thrown.toString().lines().findFirst().orElseThrow();
    }
    String text = outer.contains(inner) ? outer : outer + " (" + inner + ")";
    return KERBEROS.matcher(text).find()
        ? text
            + ". Check with klist that your ticket is valid, and that the settings name the server's own principal."
        : text;
  }

  /** Keeps {@code cause} for the log. */
  public TablewrightException causedBy(Throwable cause) {
    initCause(cause);
    return this;
  }

  public Status status() {
    return status;
  }
}
