package io.tablewright.refresh;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import java.util.List;

/** Declares the rollback task. */
final class RollbackTaskFactory implements TaskFactory {
  static final Option<Integer> BACKUP =
      Option.integer(
          "backup",
          1,
          "The id of the backup to restore. By default, the last refresh or load is undone.");
  static final Option<Boolean> DRY_RUN =
      Option.flag("dry-run", "Choose and check the backup, and leave the table as it is.");

  @Override
  public String name() {
    return "rollback";
  }

  @Override
  public String summary() {
    return "Give a table back the rows it had before a refresh.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(
        Replacer.TABLE.updated(), BACKUP, DRY_RUN, Replacer.KEEP, Replacer.GRACE, Replacer.LEASE);
  }

  @Override
  public List<String> examples() {
    return List.of("rollback hive:ods.emp", "rollback lake/emp --backup 7 --dry-run");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return options.has(BACKUP) || options.get(DRY_RUN);
  }

  @Override
  public Task create(Options options) {
    return new RollbackTask(options);
  }
}
