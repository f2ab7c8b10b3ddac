package io.tablewright.refresh;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import java.util.List;

/** Declares the backups task. */
final class BackupsTaskFactory implements TaskFactory {
  @Override
  public String name() {
    return "backups";
  }

  @Override
  public String summary() {
    return "List the backups that refresh and rollback have kept of a table.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(Replacer.TABLE);
  }

  @Override
  public List<String> examples() {
    return List.of("backups hive:ods.emp");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  @Override
  public Task create(Options options) {
    return context -> {
      List<Backup> backups = new Replacer(options, context).table().backups();
      return Result.builder().number("backups", backups.size()).rows(Backups.rows(backups)).build();
    };
  }
}
