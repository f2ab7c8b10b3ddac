package io.tablewright.jdbc;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.List;

/**
 * The table that rows are first loaded into. Its columns go by position, and the last names the
 * attempt that wrote the row: what a failed attempt left is then simply never selected.
 */
@AutoValue
public abstract class Landing implements Serializable {
  private static final long serialVersionUID = 1;

  public static final String ATTEMPT = "attempt";

  public abstract Relation table();

  /** The table that the rows are meant for. */
  public abstract Relation target();

  /** The target's columns that are loaded. */
  public abstract List<SqlColumn> columns();

  /** The target, in messages. */
  public abstract String subject();

  public static Landing of(Relation table, WorkTables target, List<SqlColumn> columns) {
    return new AutoValue_Landing(table, target.target(), List.copyOf(columns), target.subject());
  }

  /** The name here of the column at a position. */
  public static String column(int position) {
    return "c" + position;
  }
}
