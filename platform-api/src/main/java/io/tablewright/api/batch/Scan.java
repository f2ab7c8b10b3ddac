package io.tablewright.api.batch;

import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;

/** Some columns of a table, in parts that can be read side by side and without Spark. */
@FunctionalInterface
public interface Scan {
  /** In the order of the rows. */
  List<Split> splits() throws IOException;

  /** The same rows for one thread that may stop early, where that takes less planning. */
  default List<Split> inOrder() throws IOException {
    return splits();
  }

  /** The most rows there can be. Known only for files that are cheap to read again. */
  default OptionalLong rows() throws IOException {
    return OptionalLong.empty();
  }
}
