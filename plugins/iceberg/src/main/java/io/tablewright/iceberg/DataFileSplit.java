package io.tablewright.iceberg;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Split;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.support.batch.Projection;
import java.io.IOException;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;

/**
 * Some columns of a stretch of a data file. No lambda may hold Iceberg's types, as those are
 * relocated.
 */
final class DataFileSplit implements Split {
  private static final long serialVersionUID = 1;

  private final FileScanTask task;
  private final Schema columns;
  private final int[] positions;
  private final FileSettings settings;
  private final Work<StorageFileIO> io;

  /** Takes each column once, and where in them each of the split's own stands. */
  DataFileSplit(
      FileScanTask task,
      Schema columns,
      int[] positions,
      FileSettings settings,
      Work<StorageFileIO> io) {
    this.task = task;
    this.columns = columns;
    this.positions = positions;
    this.settings = settings;
    this.io = io;
  }

  @Override
  public long bytes() {
    return task.length();
  }

  @Override
  public BatchReader open(Storage storage) throws IOException {
    DataFileReader reader = new DataFileReader(io.run(storage), settings);
    return new Projection(new RecordBatches(reader.read(task, columns), columns), positions);
  }
}
