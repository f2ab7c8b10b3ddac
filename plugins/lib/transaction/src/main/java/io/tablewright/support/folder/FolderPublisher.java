package io.tablewright.support.folder;

import io.tablewright.support.exchange.Journal;
import java.io.IOException;

/** A publisher that can make a new table's folder. */
public interface FolderPublisher extends Publisher {
  /** Takes the folder away again, also after it has appeared whole. */
  void unpublish(Journal journal) throws IOException;
}
