package io.tablewright.support.exchange;

import io.tablewright.api.Context;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.LoadClaim;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.Staged;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** An exchange that changes some rows, and adds to the table's record of loads. */
final class ExchangeLoad implements LoadClaim {
  private final Exchange exchange;
  private final LoadSteps steps;
  private final ExchangeClaim claim;
  private final LoadRecord record;

  ExchangeLoad(Exchange exchange, LoadSteps steps, Object table, Context context)
      throws IOException {
    this.exchange = exchange;
    this.steps = steps;
    this.claim = new ExchangeClaim(exchange, steps, context.clock());
    this.record =
        new LoadRecord(
            table,
            steps.records().orElseThrow(),
            LoadRecord.last(steps),
            context.engine().storage());
  }

  @Override
  public List<String> record() {
    return record.entries();
  }

  @Override
  public Data live() throws IOException {
    return claim.live();
  }

  @Override
  public Staged stage(Changes changes, Storage.Request<List<String>> entries) throws IOException {
    live();
    long rows = steps.stageLoad(exchange.id(), changes);
    return new Staged() {
      @Override
      public long rows() {
        return rows;
      }

      @Override
      public Outcome commit() throws IOException {
        Backup backup = steps.backUpForLoad(exchange.id(), claim.draft().madeByLoad(true));
        record.write(exchange.id(), entries.call());
        return exchange.commit(rows, Optional.of(backup), Optional.of(exchange.id()));
      }

      @Override
      public void close() {
        // The claim clears away what was staged.
      }
    };
  }

  @Override
  public void announce() throws IOException {
    claim.announce();
  }

  @Override
  public void prune(int keep) throws IOException {
    claim.prune(keep);
  }

  @Override
  public void close() {
    claim.close();
  }
}
