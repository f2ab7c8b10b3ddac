package io.tablewright.jdbc;

import io.tablewright.support.exchange.Guard;

/**
 * Puts staged rows in the place of a table's. Only the run that staged them carries it out; another
 * can only {@link #settle} it.
 */
public interface Swap {
  /**
   * Sees to it that the exchange leaves the old rows in its {@linkplain WorkTables#backup backup}.
   *
   * @return false if the table no longer has the rows that were checked
   */
  boolean backUp();

  /** The last work out of sight. */
  default void prepare() {}

  /** Exchanges the rows, or returns false if someone else changed the table first. */
  boolean carryOut(Guard guard);

  /** Whether {@link #carryOut} has sent a statement that changes the table. */
  boolean hasBegun();

  /**
   * Ends an interrupted exchange for good, also one whose statements are still under way. Unless it
   * is complete, whatever shows of it is taken back.
   *
   * @return whether it took effect
   */
  boolean settle();
}
