package io.tablewright.api.task;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.AppendableTable;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.OverwritableTable;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import java.io.IOException;
import java.util.Optional;

/** Where a task writes its rows, and what happens to a table that is already there. */
public final class Destination {
  /** What to do where the table exists. */
  public enum Mode {
    ERROR,
    OVERWRITE,
    APPEND,
    IGNORE
  }

  public static final Option<String> TO =
      Option.text(
              "to",
              "TABLE",
              "The table to write. A new path becomes a Parquet folder, or by its ending a file.")
          .table()
          .written();
  public static final Option<Mode> MODE =
      Option.choice("mode", Mode.class, "What to do if that table exists.").withDefault("error");

  private final Context context;
  private final String reference;
  private final Options options;
  private Optional<Table> existing;

  private Destination(
      Context context, String reference, Options options, Optional<Table> existing) {
    this.context = context;
    this.reference = reference;
    this.options = options;
    this.existing = existing;
  }

  /** Looks at the target and refuses one that the mode cannot write. Call it before long work. */
  public static Destination open(Context context, Options options) throws IOException {
    String reference = options.get(TO);
    Optional<Table> existing = context.tables().find(reference, options);
    existing.ifPresent(table -> requireWritable(table, options.get(MODE)));
    return new Destination(context, reference, options, existing);
  }

  private static void requireWritable(Table table, Mode mode) {
    if (mode == Mode.ERROR) {
      throw TablewrightException.invalid(
          table.name(),
          "it already exists",
          table instanceof AppendableTable
              ? "Pass --mode overwrite, append or ignore"
              : "Pass --mode overwrite or ignore");
    }
    if (mode == Mode.APPEND) {
      table.as(AppendableTable.class, "appended to");
    }
    if (mode == Mode.OVERWRITE) {
      table.as(OverwritableTable.class, "overwritten; refresh replaces it and keeps a backup");
    }
  }

  public Optional<Table> existing() {
    return existing;
  }

  /** Whether there is nothing to do, because the table exists and the mode is {@code ignore}. */
  public boolean isIgnored() {
    return existing.isPresent() && options.get(MODE) == Mode.IGNORE;
  }

  /**
   * Writes the rows out of sight. If another run makes the table meanwhile, the mode applies to
   * that one, so ask {@link #isIgnored} afterwards too.
   */
  public Staged stage(Data data) throws IOException {
    if (existing.isEmpty()) {
      Staged created = context.tables().stageOutput(reference, data, options);
      if (options.get(MODE) == Mode.ERROR || isStillMissing(created)) {
        boolean repeatable =
            options.get(MODE) == Mode.OVERWRITE || options.get(MODE) == Mode.IGNORE;
        return repeatable ? created : context.attempt().once(created);
      }
      requireWritable(existing.orElseThrow(), options.get(MODE));
    }
    return isIgnored() ? new NoRows() : stageInExisting(data);
  }

  /** This run may have waited for one that made the table. If so, what it staged is dropped. */
  private boolean isStillMissing(Staged created) throws IOException {
    boolean isMissing = false;
    try {
      existing = context.tables().find(reference, options);
      isMissing = existing.isEmpty();
      return isMissing;
    } finally {
      if (!isMissing) {
        created.close();
      }
    }
  }

  private Staged stageInExisting(Data data) throws IOException {
    return options.get(MODE) == Mode.OVERWRITE
        ? existing.get().as(OverwritableTable.class, "overwritten").stageOverwrite(data)
        : context.attempt().append(existing.get().as(AppendableTable.class, "appended to"), data);
  }

  /** Writes and publishes the rows, and returns how many there were. */
  public long write(Data data) throws IOException {
    try (Staged staged = stage(data)) {
      staged.commit().orThrow(reference);
      return staged.rows();
    }
  }

  /** What is staged for a table that is left as it is. */
  private static final class NoRows implements Staged {
    @Override
    public long rows() {
      return 0;
    }

    @Override
    public Outcome commit() {
      return Outcome.COMMITTED;
    }

    @Override
    public void close() {
      // Nothing was written.
    }
  }
}
