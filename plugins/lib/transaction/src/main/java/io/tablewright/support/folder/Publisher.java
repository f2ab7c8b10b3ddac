package io.tablewright.support.folder;

import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import java.io.IOException;
import java.util.Map;

/**
 * One way to make staged rows visible, such as a {@link FolderSwap}. It is made when the rows are
 * staged, and again from the journal by whichever run carries the work out or takes it back.
 */
public interface Publisher {
  /** The detail in which a journal names its publisher. */
  String WAY = "way";

  /** Does the last work out of sight, and returns the journal's details, with {@link #WAY}. */
  Map<String, String> prepare(String exchange) throws IOException;

  /** See {@link Steps#exchange}. */
  boolean publish(Journal journal, Guard guard) throws IOException;

  /** See {@link Steps#isUntouched}. */
  boolean isUntouched(Journal journal) throws IOException;

  /** See {@link Steps#takeBack}. */
  boolean takeBack(Journal journal) throws IOException;

  /** Tidies up once readers see the rows. */
  default void finish(Journal journal) throws IOException {}
}
