package io.tablewright.support.conform;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;

/** Hears of what an option asks for that has no effect on a table. */
@FunctionalInterface
public interface IdleOptions {
  /** For a call on one table, where that is a mistake. */
  IdleOptions REFUSE =
      (option, item, fault) -> {
        throw fault;
      };

  /**
   * Throws {@code fault} unless the option may be meant for other tables.
   *
   * @param item the column that it names, or empty if the option as a whole has no effect
   */
  void note(Option<?> option, String item, TablewrightException fault);
}
