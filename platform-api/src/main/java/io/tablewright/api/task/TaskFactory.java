package io.tablewright.api.task;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.Factory;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option.Trait;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.TableTemplate;
import io.tablewright.api.table.Tables;
import java.util.List;

/** Declares a task. Core makes a command of it with no further code. */
public interface TaskFactory extends Factory {
  /** Command lines for the help page, without the leading {@code tablewright}. */
  default List<String> examples() {
    return List.of();
  }

  /** How the task uses tables, which decides the connector options it offers beside its own. */
  default TableAccess access() {
    return TableAccess.NONE;
  }

  /**
   * Whether a pipeline may run the task again after a failure or a kill. Say yes if each of its
   * changes either does no harm when made twice, or is announced to its {@link Attempt}.
   */
  default boolean isRepeatable(Options options) {
    return false;
  }

  /**
   * Whether it takes a {@link TableTemplate} for a table that it writes. It must then tell {@link
   * Tables#willWrite} what that has come to mean.
   */
  default boolean fillsTemplates() {
    return false;
  }

  /**
   * The tables and files that the task's result is made from. A resumed run repeats a finished step
   * if their files have changed. By default, the tables that a reading task is given by position.
   */
  default List<String> inputs(Options options) {
    return options().stream()
        .filter(option -> access().reads() && option.is(Trait.TABLE) && option.is(Trait.POSITIONAL))
        .flatMap(option -> options.texts(option).stream())
        .collect(toList());
  }

  /** The tables that the task may write. By default, those of its written options. */
  default List<String> outputs(Options options) {
    return options().stream()
        .filter(option -> option.is(Trait.TABLE) && option.is(Trait.WRITTEN))
        .flatMap(option -> options.texts(option).stream())
        .map(TableTemplate::stem)
        .collect(toList());
  }

  /**
   * Checks how the options fit together, and does no I/O.
   *
   * @throws TablewrightException if they do not
   */
  Task create(Options options);
}
