package io.tablewright.support.batch;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Split;
import io.tablewright.api.engine.Storage;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/**
 * A split that reads one file. Where splits are joined, a small one is {@linkplain Prefetch fetched
 * ahead}.
 */
public interface FileSplit extends Split {
  Path path();

  /** The whole file's. */
  long length();

  /** The same split, which says what it reads. */
  static FileSplit of(Path path, long length, Split split) {
    return new FileSplit() {
      private static final long serialVersionUID = 1;

      @Override
      public Path path() {
        return path;
      }

      @Override
      public long length() {
        return length;
      }

      @Override
      public BatchReader open(Storage storage) throws IOException {
        return split.open(storage);
      }

      @Override
      public long bytes() {
        return split.bytes();
      }
    };
  }
}
