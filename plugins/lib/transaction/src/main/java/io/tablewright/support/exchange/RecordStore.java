package io.tablewright.support.exchange;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Where a table's record of loads lies: named pieces that are written once. */
public interface RecordStore {
  List<String> names() throws IOException;

  Optional<byte[]> read(String name) throws IOException;

  /** Writing a piece again does no harm. */
  void write(String name, byte[] content) throws IOException;
}
