package io.tablewright.api.connector;

import io.tablewright.api.option.Options;
import io.tablewright.api.table.Table;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A connector whose tables are files or folders. Core asks it about paths that name no connector.
 */
public interface PathConnector extends Connector {
  /**
   * A constant of this connector. It decides who is asked first, where two could claim a folder.
   */
  Evidence evidence();

  /**
   * The table that the whole of this folder is, if it is one. Where none is recognized, a search
   * goes on with the folder's files and subfolders, one by one.
   */
  Optional<Table> recognize(Folder folder, Options options) throws IOException;

  /** The table that this one file is, if it is one. It is asked of many, so go by the name. */
  Optional<Table> recognize(FileStatus file, Options options) throws IOException;

  /** A table that a dead run has left missing from its path. The next write brings it back. */
  default Optional<Table> interrupted(Path path, Options options) throws IOException {
    return Optional.empty();
  }

  /** Whether a folder holds the first files of a new table, and so is no table yet. */
  default boolean isHalfMade(Path folder) throws IOException {
    return false;
  }

  /** What a connector recognizes its tables by. Core asks connectors in this order. */
  enum Evidence {
    /** An entry, such as a log, that makes everything below the folder the table's own. */
    MARKER,
    /** The data files themselves. Subfolders other than partitions are searched further. */
    DATA_FILES,
    /** Files that are tables only where a user names them. A search passes them by. */
    NAMED_FILES
  }
}
