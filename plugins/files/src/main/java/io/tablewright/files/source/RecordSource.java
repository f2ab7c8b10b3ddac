package io.tablewright.files.source;

import io.tablewright.api.engine.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records that can be read in any JVM: a sheet, or a CSV file or a stretch of one. */
public interface RecordSource extends Serializable {
  InputFile file();

  /** The sheet's name. A sheet's records have no length: they end with their last value. */
  Optional<String> sheet();

  Reader open(Storage storage) throws IOException;

  /** The lines that the file itself declares to be totals. */
  default Set<Long> declaredTotals() {
    return Set.of();
  }

  /** The file, and the sheet if there is one, for a message. */
  default String describe() {
    return file() + sheet().map(name -> ", sheet " + name).orElse("");
  }

  /** One pass over the records. */
  interface Reader extends Closeable {
    /** The next record, which is valid until the next call, or null at the end. */
    @Nullable Cells next() throws IOException;

    /** The last record as it stands in the file. A sheet's row is given as CSV. */
    String raw();
  }
}
