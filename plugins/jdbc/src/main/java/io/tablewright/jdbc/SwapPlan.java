package io.tablewright.jdbc;

import com.google.auto.value.AutoValue;
import java.util.List;

/** What one exchange replaces, and with what. */
@AutoValue
public abstract class SwapPlan {
  public abstract WorkTables workspace();

  /** The id of the exchange. */
  public abstract String exchange();

  public abstract List<SqlColumn> columns();

  /** The new rows, as it can follow {@code FROM}. */
  public abstract String source();

  /** How many new rows there are. */
  public abstract long rows();

  /** The rows that were checked and backed up. A table with others is left alone. */
  public abstract Checksum before();

  /** The version of the exchange's journal. */
  public abstract int version();

  public static SwapPlan of(
      WorkTables workspace,
      String exchange,
      List<SqlColumn> columns,
      String source,
      long rows,
      Checksum before,
      int version) {
    return new AutoValue_SwapPlan(workspace, exchange, columns, source, rows, before, version);
  }
}
