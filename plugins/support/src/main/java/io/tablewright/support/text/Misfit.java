package io.tablewright.support.text;

/** Carries the reason for a reject up from a part of a nested value. */
final class Misfit extends Exception {
  private static final long serialVersionUID = 1;

  Misfit(String reason) {
    super(reason, null, false, false);
  }
}
