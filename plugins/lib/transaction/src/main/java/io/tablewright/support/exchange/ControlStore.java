package io.tablewright.support.exchange;

import java.io.IOException;
import java.util.Optional;

/**
 * Keeps one table's lease and journal where every machine sees them. Each method is atomic. {@link
 * #renew} is called from a thread of its own, also while another method or a step is running.
 */
public interface ControlStore {
  Optional<Lease> lease() throws IOException;

  /** Stores the lease if there is none. Of several callers, one succeeds. */
  boolean acquire(Lease lease) throws IOException;

  /** Stores the lease's beat, unless the stored lease has another token or is gone. */
  void renew(Lease lease) throws IOException;

  /** Removes the stored lease if it has this one's token. The journal stays. */
  void release(Lease lease) throws IOException;

  Optional<String> journal() throws IOException;

  /**
   * Stores the journal of the exchange whose id is the lease's token, only if the lease is still
   * the stored one. Whoever acquires the lease next must either see the journal or prevent it.
   */
  boolean writeJournal(Lease lease, String text) throws IOException;

  /** Removes the journal if it is that of this exchange. */
  void clearJournal(String exchange) throws IOException;
}
