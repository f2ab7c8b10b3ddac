package io.tablewright.jdbc;

import io.tablewright.api.TablewrightException;

/**
 * A database's error in the user's terms. It does not keep the driver's exception, whose messages
 * may hold the URL or a row, and would reach the logs of executors.
 */
public final class SqlFailure extends TablewrightException {
  private static final long serialVersionUID = 1;

  private final Fault fault;

  SqlFailure(Object subject, String cause, Fault fault) {
    super(
        fault.status(),
        subject + ": " + cause.replaceFirst("\\.\\z", "") + ". " + fault.remedy() + ".");
    this.fault = fault;
  }

  public Fault fault() {
    return fault;
  }

  /** Whether trying again may help, also where Spark has wrapped the failure. */
  static boolean isTransient(Throwable thrown) {
    return within(thrown)
        .filter(
            known -> known instanceof SqlFailure && ((SqlFailure) known).fault == Fault.TRANSIENT)
        .isPresent();
  }
}
