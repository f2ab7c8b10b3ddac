package io.tablewright.api.batch;

import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.io.Serializable;

/** A part of some rows that can be read in any JVM, any number of times. */
@FunctionalInterface
public interface Split extends Serializable {
  BatchReader open(Storage storage) throws IOException;

  /** About how large the rows are without compression, or 0 if that is not known. */
  default long bytes() {
    return 0;
  }
}
