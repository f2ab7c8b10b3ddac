package io.tablewright.support.exchange;

import io.tablewright.api.TablewrightException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a connector does to publish staged rows. {@link Exchange} decides when. Every step but
 * {@link #prepare} may be run again, or by another process, so it relies on the journal alone.
 */
public interface Steps {
  /** Names who can finish these journals, such as {@code delta}. Others are refused. */
  String kind();

  /** The last work out of sight. It returns what the later steps need to know. */
  Map<String, String> prepare(String exchange) throws IOException;

  /**
   * Shows the staged rows and verifies them, going on from wherever an earlier attempt stopped.
   *
   * @return false if someone else changed the table first, so that it was left alone
   */
  boolean exchange(Journal journal, Guard guard) throws IOException;

  /** After {@link #exchange} failed: whether the table is sure to be as it was, and to stay so. */
  boolean isUntouched(Journal journal) throws IOException;

  /**
   * Undoes an exchange that failed or died before readers could see all of it. Only steps whose
   * rows can show in part have more to do than to look.
   *
   * @return whether the table is as it was. If not, {@link #exchange} is to complete the work
   */
  default boolean takeBack(Journal journal) throws IOException {
    return isUntouched(journal);
  }

  /**
   * After the exchange: makes the journal's backup, if it has one, appear among the backups, and
   * corrects statistics.
   */
  void finish(Journal journal) throws IOException;

  /** The exchanges that have left staged rows or an unfinished backup behind. */
  List<String> leftovers() throws IOException;

  /** Deletes what an exchange has left, if anything. A finished backup stays. */
  void discard(String exchange) throws IOException;

  /**
   * Tells the engines that cache the table's metadata. Most tables have none.
   *
   * @throws TablewrightException saying how to retry
   */
  default void announce() throws IOException {}

  /** Where the table's {@link LoadRecord} lies, if it can be loaded. */
  default Optional<RecordStore> records() throws IOException {
    return Optional.empty();
  }

  /**
   * The exchange of the last load, from steps whose own commit notes it. For all others, the
   * exchange notes it in the {@link #records} as it finishes.
   */
  default Optional<String> committedLoad() throws IOException {
    return Optional.empty();
  }
}
