package io.tablewright.api.connector;

import io.tablewright.api.option.Options;
import io.tablewright.api.table.Table;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * A connector whose table can be missing from its path, or be there in part, because a run died.
 */
public interface RecoveringConnector extends PathConnector {
  /** The table that belongs at a path where nothing is. The next write to it brings it back. */
  Optional<Table> interrupted(Path path, Options options) throws IOException;

  /** Whether a folder holds the first files of a new table, and so is no table yet. */
  default boolean isHalfMade(Path folder) throws IOException {
    return false;
  }
}
