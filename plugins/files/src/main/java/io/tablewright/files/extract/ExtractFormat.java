package io.tablewright.files.extract;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.JoinedFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Set;

/** How rows become a file: each split is encoded on its own, and the parts are then joined. */
interface ExtractFormat extends Serializable {
  /** Encodes the rows of one split. */
  interface Encoder {
    void add(Vector[] columns, int row, TextBuffer out);
  }

  /** What will not read back as it was is noted in {@code cautions}. */
  Encoder encoder(Set<String> cautions);

  /** Refuses more rows than the format holds. */
  default void requireRoom(long rows) {}

  /** Writes the whole file, and leaves the stream open. */
  void join(JoinedFile parts, OutputStream out) throws IOException;

  /** The stream that a part is written through. */
  default OutputStream packing(OutputStream part) throws IOException {
    return part;
  }
}
