package io.tablewright.refresh;

import static io.tablewright.refresh.RollbackTaskFactory.BACKUP;
import static io.tablewright.refresh.RollbackTaskFactory.DRY_RUN;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.Recovery;
import io.tablewright.api.replace.ReplaceableTable;
import io.tablewright.api.replace.Terms.Purpose;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Task;
import java.io.IOException;
import java.util.List;

/** Exchanges a table's rows for those of a backup. */
final class RollbackTask implements Task {
  private final Options options;

  RollbackTask(Options options) {
    this.options = options;
  }

  @Override
  public Result run(Context context) throws IOException {
    CommitReport publication = new CommitReport(context);
    return publication.of(() -> rollBack(new Replacer(options, context), publication, context));
  }

  private Result rollBack(Replacer target, CommitReport publication, Context context)
      throws IOException {
    ReplaceableTable table = target.table();
    Result.Builder result = publication.result();
    try (Claim claim = table.claim(target.terms(Purpose.ROLLBACK).build())) {
      if (!options.has(BACKUP) && claim.recovery().filter(RollbackTask::didTheWork).isPresent()) {
        publication.markDone(table.name());
        context.say(
            table.name()
                + " has the rows from before its last refresh or load, now that an interrupted run is"
                + " cleared up. Run rollback again to go further back.");
      } else {
        Backup chosen = choose(table.backups(), table.name());
        try (Staged staged = context.attempt().once(claim.stage(chosen))) {
          result.number("restored", chosen.id());
          addRows("rows_after", staged.rows(), result);
          if (options.get(DRY_RUN)) {
            context.say(
                table.name()
                    + " is untouched, as this is a dry run. Backup "
                    + chosen.id()
                    + " is intact, and would be restored.");
          } else {
            Backup made = target.replace(claim, staged, options.find(Replacer.KEEP), publication);
            addRows("rows_before", made.rows(), result);
          }
        }
      }
    }
    return result.rows(Backups.rows(table.backups())).build();
  }

  private static void addRows(String name, long rows, Result.Builder result) {
    if (rows != Backup.UNKNOWN_ROWS) {
      result.number(name, rows);
    }
  }

  /**
   * Undoing a refresh or a load, or finishing a rollback, is the step back that the user asks for.
   */
  private static boolean didTheWork(Recovery recovery) {
    return recovery.tookEffect()
        ? recovery.purpose() == Purpose.ROLLBACK
        : recovery.purpose() == Purpose.REFRESH || recovery.purpose() == Purpose.LOAD;
  }

  private Backup choose(List<Backup> backups, TableName table) {
    if (options.has(BACKUP)) {
      return backups.stream()
          .filter(backup -> backup.id() == options.get(BACKUP))
          .findAny()
          .orElseThrow(
              () ->
                  TablewrightException.invalid(
                      table, "it has no backup " + options.get(BACKUP), "List them with backups"));
    }
    return Backups.next(backups)
        .orElseThrow(
            () ->
                backups.isEmpty()
                    ? TablewrightException.invalid(
                        table, "it has no backup", "Only refresh and load make one")
                    : TablewrightException.invalid(
                        table,
                        "every refresh that has a backup is rolled back already",
                        "To restore one all the same, name it with --backup"));
  }
}
