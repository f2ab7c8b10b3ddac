package io.tablewright.support.parquet;

import io.tablewright.api.engine.Storage;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.util.HadoopStreams;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** A listed file, for parquet-java to read through {@link Storage} with no further lookup. */
public final class StorageInputFile implements InputFile {
  private final Storage storage;
  private final Path path;
  private final long length;

  public StorageInputFile(Storage storage, Path path, long length) {
    this.storage = storage;
    this.path = path;
    this.length = length;
  }

  @Override
  public long getLength() {
    return length;
  }

  @Override
  public SeekableInputStream newStream() throws IOException {
    return HadoopStreams.wrap(storage.fileSystem(path).open(path));
  }

  @Override
  public String toString() {
    return Storage.display(path);
  }
}
