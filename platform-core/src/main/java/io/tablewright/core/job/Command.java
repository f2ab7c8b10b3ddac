package io.tablewright.core.job;

import io.tablewright.api.Factory;
import io.tablewright.api.option.Options;
import java.util.List;

/** Declares a command. */
public interface Command extends Factory {
  /** Command lines for the help page, without the leading {@code tablewright}. */
  List<String> examples();

  /** Checks how the options fit together, and does no I/O. */
  Job job(Options options);
}
