package io.tablewright.refresh;

import io.tablewright.api.replace.Replacement;
import io.tablewright.api.table.Data;
import java.io.IOException;

/** The table that gets a refresh's rows: a live one, or one that is yet to be made. */
interface RefreshTarget {
  /** The columns, and the rows that the new ones are judged against. */
  Data live() throws IOException;

  /** Writes rows out of sight. */
  Replacement stage(Data rows) throws IOException;

  /** Commits rows that have passed the checks. */
  void publish(Replacement rows, CommitReport publication) throws IOException;

  /** Says in a clause that nothing was published. */
  String unchanged();

  /** Whether it keeps its rows in files, and not in a database. */
  default boolean hasFiles() throws IOException {
    return true;
  }
}
