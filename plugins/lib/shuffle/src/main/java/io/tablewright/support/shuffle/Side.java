package io.tablewright.support.shuffle;

/** Whose rows some rows are. */
public enum Side {
  LEFT,
  RIGHT,
  /** Rows that are known to be in both tables. Only their keys are read. */
  BOTH
}
