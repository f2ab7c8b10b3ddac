package io.tablewright.iceberg;

import io.tablewright.api.engine.Work;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.TableOperations;

/** Whatever says which metadata of a table is current: its folder, or a catalog. */
interface TableHome {
  /** Reads the table's state, in any JVM and without the catalog. */
  Work<TableState> reader();

  /**
   * The way to the newest state, and to commit.
   *
   * @throws TablewrightException if the table must not be written
   */
  TableOperations operations() throws IOException;

  /** The folder that holds the table. */
  Path location();
}
