package io.tablewright.delta.log;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.parquet.ParquetFooter;
import java.io.EOFException;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.Path;

/** The row counts of data files that have no statistics. Each footer is read once. */
final class Footers {
  private final Storage storage;
  private final Path table;
  private final Map<String, Storage.Pending<Long>> rows = new ConcurrentHashMap<>();

  Footers(Storage storage, Path table) {
    this.storage = storage;
    this.table = table;
  }

  /** Starts to read the footer, unless that has been done. */
  Storage.Pending<Long> request(DataFile file) {
    return rows.computeIfAbsent(file.path(), path -> storage.submit(() -> read(file)));
  }

  private long read(DataFile file) throws IOException {
    Path path = file.location(table);
    try {
      return ParquetFooter.read(storage, path, file.bytes()).rows();
    } catch (TablewrightException | EOFException wrongEnd) {
      // The size in the log saves a request, but not every writer gets it right.
      return ParquetFooter.read(storage, storage.fileSystem(path).getFileStatus(path)).rows();
    }
  }
}
