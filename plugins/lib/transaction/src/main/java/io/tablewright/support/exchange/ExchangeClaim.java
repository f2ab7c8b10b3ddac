package io.tablewright.support.exchange;

import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.Recovery;
import io.tablewright.api.replace.Replacement;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.Staged;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** An exchange that backs up the rows it replaces. */
final class ExchangeClaim implements Claim {
  private final Exchange exchange;
  private final ReplacementSteps steps;
  private final Clock clock;
  private @Nullable Data live;

  ExchangeClaim(Exchange exchange, ReplacementSteps steps, Clock clock) {
    this.exchange = exchange;
    this.steps = steps;
    this.clock = clock;
  }

  @Override
  public Optional<Recovery> recovery() {
    return exchange.recovery();
  }

  @Override
  public Data live() throws IOException {
    if (live == null) {
      live = steps.live();
    }
    return live;
  }

  @Override
  public Replacement stage(Data data) throws IOException {
    live();
    return new StagedRows(steps.stage(exchange.id(), data), null);
  }

  @Override
  public Staged stage(Backup backup) throws IOException {
    live();
    return new StagedRows(steps.stage(exchange.id(), backup), backup);
  }

  @Override
  public void announce() throws IOException {
    steps.announce();
  }

  @Override
  public void prune(int keep) throws IOException {
    List<Backup> backups = steps.backups();
    // Oldest first: a rollback's backup tells which of the older ones were rolled back.
    for (int i = backups.size() - 1; i >= keep; i--) {
      exchange.guard().check();
      steps.delete(backups.get(i));
    }
  }

  @Override
  public void close() {
    exchange.close();
  }

  /** What this exchange knows of the backup that it is about to make. */
  Backup.Builder draft() throws IOException {
    exchange.guard().check();
    return Backup.builder()
        .id(steps.backups().stream().mapToLong(Backup::id).max().orElse(0) + 1)
        .exchange(exchange.id())
        .createdAt(clock.instant())
        .lastLoad(StringUtils.defaultIfEmpty(LoadRecord.last(steps), null));
  }

  private final class StagedRows implements Replacement {
    private final long rows;
    private final @Nullable Backup restored;

    StagedRows(long rows, @Nullable Backup restored) {
      this.rows = rows;
      this.restored = restored;
    }

    @Override
    public long rows() {
      return rows;
    }

    @Override
    public Data read() throws IOException {
      return steps.staged(exchange.id());
    }

    @Override
    public Outcome commit() throws IOException {
      Backup made =
          steps.backUp(exchange.id(), draft().restored(restored == null ? null : restored.id()));
      // The record of loads goes back with the rows.
      Optional<String> lastLoad =
          Optional.ofNullable(restored)
              .filter(backup -> !Objects.equals(backup.lastLoad(), made.lastLoad()))
              .map(backup -> Objects.toString(backup.lastLoad(), LoadRecord.NONE));
      return exchange.commit(rows, Optional.of(made), lastLoad);
    }

    @Override
    public void close() {
      // The claim clears away what was staged.
    }
  }
}
