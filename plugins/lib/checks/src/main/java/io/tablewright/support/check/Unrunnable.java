package io.tablewright.support.check;

/** A check cannot be run on a table. It is listed as not run, and the others go on. */
public final class Unrunnable extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Unrunnable(String reason) {
    super(reason);
  }

  public Unrunnable(String reason, Throwable cause) {
    super(reason, cause);
  }
}
