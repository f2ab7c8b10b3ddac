package io.tablewright.diff.engine;

import io.tablewright.support.batch.Batches;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collection;
import java.util.OptionalLong;

/** Runs passes over the rows of two tables. */
public interface Shuffle {
  /** About how many bytes the tables take, if they are files and so can be read twice. */
  OptionalLong fileBytes();

  int partitions();

  <R extends Serializable> R run(Pass<R> pass) throws IOException;

  static OptionalLong fileBytes(Collection<Batches> inputs) throws IOException {
    long bytes = 0;
    for (Batches input : inputs) {
      OptionalLong size = input.fileBytes();
      if (size.isEmpty()) {
        return size;
      }
      bytes += size.getAsLong();
    }
    return OptionalLong.of(bytes);
  }
}
