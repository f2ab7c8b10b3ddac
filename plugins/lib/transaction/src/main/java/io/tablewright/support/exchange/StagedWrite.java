package io.tablewright.support.exchange;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.Staged;
import java.io.IOException;
import java.util.Optional;

/** A plain write that waits for its commit. */
final class StagedWrite implements Staged {
  private final Exchange exchange;
  private final Steps steps;
  private final long rows;

  StagedWrite(Exchange exchange, Steps steps, long rows) {
    this.exchange = exchange;
    this.steps = steps;
    this.rows = rows;
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  public Outcome commit() throws IOException {
    Outcome outcome = exchange.commit(rows, Optional.empty(), Optional.empty());
    if (outcome.kind() == Outcome.Kind.COMMITTED) {
      try {
        steps.announce();
      } catch (Exception failure) {
        // Thrown from here, it would say that the table is untouched, and the write be repeated.
        return Outcome.unfinished(TablewrightException.describe(failure));
      }
    }
    return outcome;
  }

  @Override
  public void close() {
    exchange.close();
  }
}
