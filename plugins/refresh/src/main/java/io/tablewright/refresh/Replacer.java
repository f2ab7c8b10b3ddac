package io.tablewright.refresh;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.ReplaceableTable;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.replace.Terms.Purpose;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.CountScope;
import io.tablewright.api.table.CountableTable;
import io.tablewright.api.table.FileCountableTable;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The table that a refresh or a rollback replaces, and the steps that both end with. */
final class Replacer {
  static final Option<String> TABLE =
      Option.text("table", "TABLE", "The live table.").table().positional().required();
  static final Option<Integer> KEEP =
      Option.integer("keep", 1, "How many backups to keep. Older ones go after a success.");
  static final Option<Duration> GRACE =
      Option.duration("grace", "How long running queries on a Hive table get before files move.")
          .withDefault("5s");
  static final Option<Duration> LEASE =
      Option.of(
              "lease",
              "DURATION",
              "How long this run may give no sign of life before another takes over.",
              Replacer::parseLease)
          .withDefault("30s");

  private final ReplaceableTable table;
  private final Options options;
  private final Context context;

  Replacer(Options options, Context context) throws IOException {
    this(context.tables().get(options.get(TABLE), options), options, context);
  }

  Replacer(Table table, Options options, Context context) {
    this.options = options;
    this.context = context;
    this.table = table.as(ReplaceableTable.class, "refreshed or rolled back");
  }

  private static Duration parseLease(String text) {
    Duration lease = GRACE.parse(List.of(text));
    if (lease.toMillis() < 100) {
      throw new IllegalArgumentException("expected at least 100ms");
    }
    return lease;
  }

  ReplaceableTable table() {
    return table;
  }

  Terms.Builder terms(Purpose purpose) {
    return Terms.builder(purpose).grace(options.get(GRACE)).lease(options.get(LEASE));
  }

  /**
   * Backs up, exchanges, tells other engines, verifies and prunes.
   *
   * @return the backup of the rows that were replaced
   */
  Backup replace(Claim claim, Staged staged, Optional<Integer> keep, CommitReport publication)
      throws IOException {
    publication.commit(table.name(), staged);
    Backup backup;
    try {
      backup = newestBackup();
      publication.result().number("backup", backup.id());
    } finally {
      // Other engines must hear of the new rows even if the backups cannot be listed.
      claim.announce();
    }
    if (backup.partitions() == null && staged.rows() != Backup.UNKNOWN_ROWS) {
      verify(staged.rows());
    }
    if (keep.isPresent()) {
      claim.prune(keep.get());
    }
    return backup;
  }

  private Backup newestBackup() throws IOException {
    return table.backups().stream()
        .findFirst()
        .orElseThrow(
            () ->
                TablewrightException.failed(
                    table.name(), "its new backup is not listed", "Check the storage"));
  }

  private void verify(long expected) throws IOException {
    Optional<Long> found =
        count(context.tables().get(options.get(TABLE), options)).map(Count::rows);
    if (found.isPresent() && found.get() != expected) {
      throw TablewrightException.failed(
          "the table",
          "it counts " + found.get() + " rows rather than " + expected,
          "Unless someone else has written to it, roll back");
    }
  }

  private Optional<Count> count(Table fresh) throws IOException {
    if (fresh instanceof FileCountableTable) {
      try {
        List<Count> versions =
            ((FileCountableTable) fresh).counter(CountScope.LATEST).run(context.engine().storage());
        return Optional.of(versions.get(versions.size() - 1));
      } catch (FileCountableTable.QueryNeededException byQuery) {
        // Counted below, where it can be.
      }
    }
    return fresh instanceof CountableTable
        ? Optional.of(((CountableTable) fresh).count())
        : Optional.empty();
  }
}
