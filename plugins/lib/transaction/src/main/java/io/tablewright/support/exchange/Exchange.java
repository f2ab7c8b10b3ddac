package io.tablewright.support.exchange;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.LoadClaim;
import io.tablewright.api.replace.Recovery;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.replace.Terms.Purpose;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.Staged;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The state machine behind every exchange: take the lease, recover, stage, write the journal,
 * exchange, finish, clear the journal.
 *
 * <p>Before the journal, all work is out of sight, and whoever holds the lease next discards it.
 * After it, what readers see decides. An exchange that they see whole is finished, and any other is
 * taken back. So work that failed never shows up later by itself, and it is always right to look at
 * the table and to repeat a write that is not there.
 *
 * <p>For example, run A appends three files to a folder:
 *
 * <ol>
 *   <li>A takes the lease, finds no journal, and stages the files beside the table.
 *   <li>A writes the journal, moves two of the files in, and is killed.
 *   <li>Run B sees that A's lease is no longer renewed, takes it, and finds A's journal.
 *   <li>The third file has not arrived, so readers have not seen A's rows. B deletes the two files
 *       and the journal, and goes on with its own work. Had all three arrived, B would have kept
 *       them.
 * </ol>
 */
public final class Exchange implements Closeable {
  /** Writes rows out of sight under the id of an exchange, and counts them. */
  @FunctionalInterface
  public interface Staging {
    long stage(String exchange) throws IOException;
  }

  /** The journal's detail that names the piece by which the record of loads follows the rows. */
  private static final String MARK = "load-mark";

  private final Object table;
  private final ControlStore store;
  private final Steps steps;
  private final Terms terms;
  private final Context context;
  private final LeaseKeeper keeper;
  private Optional<Recovery> recovery = Optional.empty();

  /** Whether a journal may refer to what this run staged. */
  private boolean journalled;

  private boolean closed;

  private Exchange(Object table, ControlStore store, Steps steps, Terms terms, Context context)
      throws IOException {
    this.table = table;
    this.store = store;
    this.steps = steps;
    this.terms = terms;
    this.context = context;
    this.keeper = LeaseKeeper.take(store, table, terms, context);
  }

  /**
   * Claims a table for a refresh or a rollback.
   *
   * @param table names the table in messages
   */
  public static Claim claim(
      Object table, ControlStore store, ReplacementSteps steps, Terms terms, Context context)
      throws IOException {
    return new Exchange(table, store, steps, terms, context)
        .recovered(steps, exchange -> new ExchangeClaim(exchange, steps, context.clock()));
  }

  /** Claims a table for a load. */
  public static LoadClaim load(
      Object table, ControlStore store, LoadSteps steps, Terms terms, Context context)
      throws IOException {
    return new Exchange(table, store, steps, terms, context)
        .recovered(steps, exchange -> new ExchangeLoad(exchange, steps, table, context));
  }

  private <T> T recovered(ReplacementSteps replacing, Storage.Lookup<Exchange, T> claim)
      throws IOException {
    return orClose(
        () -> {
          recover(
              id -> replacing.backups().stream().anyMatch(backup -> backup.exchange().equals(id)));
          return claim.apply(this);
        });
  }

  /** Stages a plain write, which keeps no backup. The lease is held until the result is closed. */
  public static Staged write(
      Object table, ControlStore store, Steps steps, Context context, Staging staging)
      throws IOException {
    Terms terms = Terms.builder(Purpose.WRITE).build();
    Exchange exchange = new Exchange(table, store, steps, terms, context);
    return exchange.orClose(
        () -> {
          exchange.recover(id -> false);
          return new StagedWrite(exchange, steps, staging.stage(exchange.id()));
        });
  }

  String id() {
    return keeper.lease().token();
  }

  Guard guard() {
    return keeper;
  }

  Optional<Recovery> recovery() {
    return recovery;
  }

  /** Settles what an earlier run left. One that died after its journal has left its backup. */
  private void recover(Storage.Lookup<String, Boolean> hasBackup) throws IOException {
    Optional<Journal> journal = store.journal().map(text -> Journal.decode(text, table));
    if (journal.isPresent()) {
      recovery = Optional.of(Recovery.of(journal.get().purpose(), resume(journal.get())));
    } else if (keeper.predecessor().isPresent()) {
      Lease dead = keeper.predecessor().get();
      recovery =
          Optional.of(
              Recovery.of(LeaseOwner.of(dead, table).purpose(), hasBackup.apply(dead.token())));
    }
    // Listed before the check, so that a run that stalls here cannot see its successor's work.
    for (String leftover : steps.leftovers()) {
      if (!leftover.equals(id())) {
        keeper.check();
        steps.discard(leftover);
      }
    }
    if (recovery.filter(Recovery::tookEffect).isPresent()) {
      attempt(steps::announce);
    }
  }

  private boolean resume(Journal journal) throws IOException {
    String work = "an interrupted " + journal.purpose().name().toLowerCase(Locale.ROOT);
    if (!journal.kind().equals(steps.kind())) {
      throw TablewrightException.invalid(
          table,
          work + " of " + journal.kind() + " has not been finished here",
          "Run refresh or rollback on that table first");
    }
    keeper.check();
    if (steps.takeBack(journal)) {
      clear(journal);
      context.say(table + ": undid " + work + ", which had not taken effect");
      return false;
    }
    Outcome outcome;
    try {
      outcome = carryOut(journal);
    } catch (IOException | RuntimeException untouched) {
      outcome = Outcome.refused(TablewrightException.describe(untouched));
    }
    if (outcome.kind() == Outcome.Kind.UNKNOWN || outcome.isUnfinished()) {
      throw TablewrightException.failed(
          table, work + " cannot be finished: " + outcome.reason(), "Mend that, and run again");
    }
    boolean finished = outcome.kind() == Outcome.Kind.COMMITTED;
    context.say(
        table
            + (finished
                ? ": finished " + work + ", whose rows were in place"
                : ": undid " + work + ": " + outcome.reason()));
    return finished;
  }

  /** See {@link Staged#commit}. It takes the table's last load, where that changes. */
  Outcome commit(long rows, Optional<Backup> backup, Optional<String> lastLoad) throws IOException {
    Map<String, String> details = new HashMap<>(steps.prepare(id()));
    if (lastLoad.isPresent() && steps.committedLoad().isEmpty()) {
      details.put(MARK, LoadRecord.nextMark(steps.records().orElseThrow(), lastLoad.get()));
    }
    Journal journal = Journal.of(id(), steps.kind(), terms.purpose(), rows, backup, details);
    journalled = true;
    try {
      if (!store.writeJournal(keeper.lease(), journal.encode())) {
        journalled = false;
        throw keeper.lost();
      }
    } catch (IOException unconfirmed) {
      return giveUp(journal, unconfirmed);
    }
    return carryOut(journal);
  }

  /** Throws only if the table is untouched and the journal is gone. */
  private Outcome carryOut(Journal journal) throws IOException {
    boolean isInPlace = false;
    try {
      keeper.check();
      boolean exchanged = steps.exchange(journal, keeper);
      keeper.check();
      isInPlace = exchanged;
      if (exchanged) {
        if (journal.details().containsKey(MARK)) {
          steps.records().orElseThrow().write(journal.detail(MARK), new byte[0]);
        }
        steps.finish(journal);
      }
      clear(journal);
      return exchanged ? Outcome.COMMITTED : Outcome.refused("it was changed by someone else");
    } catch (Exception failure) {
      // Exception, as Spark throws checked ones without declaring them.
      // A replacement is not done until its backup is among the others.
      return isInPlace && journal.backup().isEmpty()
          ? Outcome.unfinished(TablewrightException.describe(failure))
          : giveUp(journal, failure);
    }
  }

  private Outcome giveUp(Journal journal, Exception failure) throws IOException {
    try {
      keeper.check();
      if (!steps.takeBack(journal)) {
        return Outcome.unknown(TablewrightException.describe(failure));
      }
      clear(journal);
    } catch (Exception undecided) {
      return Outcome.unknown(TablewrightException.describe(failure));
    }
    throw new IOException(failure);
  }

  private void clear(Journal journal) throws IOException {
    store.clearJournal(journal.exchange());
    journalled = false;
  }

  /** What cannot be cleared away now is left to the next run, and fails no finished work. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    if (!journalled) {
      attempt(() -> steps.discard(id()));
    }
    attempt(keeper);
  }

  private void attempt(Closeable work) {
    try {
      work.close();
    } catch (Exception failure) {
      context.say("Warning: " + table + ": " + TablewrightException.describe(failure));
    }
  }

  private <T> T orClose(Storage.Request<T> work) throws IOException {
    boolean done = false;
    try {
      T result = work.call();
      done = true;
      return result;
    } finally {
      if (!done) {
        close();
      }
    }
  }
}
