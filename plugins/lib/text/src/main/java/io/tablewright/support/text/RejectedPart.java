package io.tablewright.support.text;

/** Carries the reason for a reject up from a part of a nested value. */
public final class RejectedPart extends Exception {
  private static final long serialVersionUID = 1;

  public RejectedPart(String reason) {
    super(reason, null, false, false);
  }
}
