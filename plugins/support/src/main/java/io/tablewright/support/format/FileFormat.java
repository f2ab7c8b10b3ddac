package io.tablewright.support.format;

import io.tablewright.api.Context;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import java.io.IOException;
import java.util.SortedMap;
import org.apache.hadoop.fs.FileStatus;

/**
 * A format of files that are rows. {@link FormatConnector} finds its tables at paths and in lakes.
 */
public interface FileFormat {
  /**
   * Whether a file has this format. It is asked of many, so go by the name where that tells.
   *
   * @param isPart whether its name or its folder shows that it is one part of a table
   */
  boolean claims(FileStatus file, boolean isPart, Storage storage) throws IOException;

  /** The table of some files, by their paths within it, which name their partitions. */
  Table table(
      TableName name, SortedMap<String, FileStatus> files, Options options, Context context);
}
