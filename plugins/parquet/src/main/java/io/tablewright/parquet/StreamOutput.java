package io.tablewright.parquet;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.CountableTable;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.TableName;
import io.tablewright.support.column.SqlQuoting;
import io.tablewright.support.storage.TableFormat;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** The folder of a streaming query. Spark reads it by its log, which lists the files that count. */
final class StreamOutput implements ReadableTable, CountableTable {
  private final TableName name;
  private final Path folder;
  private final Engine engine;

  StreamOutput(TableName name, Path folder, Engine engine) {
    this.name = name;
    this.folder = folder;
    this.engine = engine;
  }

  @Override
  public TableName name() {
    return name;
  }

  @Override
  public Data read() {
    if (!SqlQuoting.literalPath(folder).equals(folder.toString())) {
      // Spark would take the name for a glob, and then it does not look for the log.
      throw new TablewrightException(
          Status.INVALID, name + ": " + TableFormat.STREAM.whyNotFiles());
    }
    return Data.of(engine.spark("the log of a streaming query").read().parquet(folder.toString()));
  }

  @Override
  public Count count() throws IOException {
    return Count.of(read().dataset().count(), Count.Method.QUERY);
  }
}
