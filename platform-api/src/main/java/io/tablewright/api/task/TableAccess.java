package io.tablewright.api.task;

import com.google.auto.value.AutoValue;
import io.tablewright.api.option.Option;
import java.util.List;

/** Whether a task offers the connectors' read options, and their write options. */
@AutoValue
public abstract class TableAccess {
  public static final TableAccess NONE =
      new AutoValue_TableAccess(false, List.of(), false, List.of());

  public abstract boolean reads();

  /** The sides that take read options of their own, such as {@code --left-sheet}. */
  public abstract List<String> sides();

  public abstract boolean writes();

  /** See {@link #applying}. */
  public abstract List<Option<?>> applied();

  public static TableAccess reading(String... sides) {
    return new AutoValue_TableAccess(true, List.of(sides), false, List.of());
  }

  public TableAccess andWriting() {
    return new AutoValue_TableAccess(reads(), sides(), true, applied());
  }

  /** For a task that applies some read options itself, to a table of any connector. */
  public TableAccess applying(List<Option<?>> options) {
    return new AutoValue_TableAccess(reads(), sides(), writes(), options);
  }
}
