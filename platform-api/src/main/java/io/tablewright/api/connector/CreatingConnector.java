package io.tablewright.api.connector;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import java.io.IOException;

/** A connector that can make new tables. */
public interface CreatingConnector extends Connector {
  /**
   * For a catalog that holds several formats. Unless the user chose, core sets it to the format
   * that the task prefers.
   */
  Option<String> FORMAT =
      Option.text("table-format", "FORMAT", "The format of a new catalog table, such as delta.");

  /**
   * Writes a new table out of sight, with the columns and types of {@code data}; a type that cannot
   * be stored without loss is refused. Its commit is refused if the name is taken by then.
   */
  Staged stageNew(String name, Data data, Options options) throws IOException;

  /** Whether it writes a path of this name as one file, as {@code emp.csv} may be. */
  default boolean writesFile(String name) {
    return false;
  }
}
