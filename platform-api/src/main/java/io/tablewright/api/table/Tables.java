package io.tablewright.api.table;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.AdoptingConnector;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/**
 * Turns what users write into tables: a path or URI, {@code CONNECTION:NAME}, or either with
 * {@code @VERSION}. The {@code options} are the task's, for the connectors' read and write options.
 */
public interface Tables {
  /** The one table that {@code reference} names, or nothing if there is none yet. */
  Optional<Table> find(String reference, Options options) throws IOException;

  /** The one table that {@code reference} names, which must exist. */
  default Table get(String reference, Options options) throws IOException {
    return find(reference, options)
        .orElseThrow(
            () ->
                TablewrightException.invalid(
                    reference, "there is no such table", "Check the path or the name"));
  }

  /**
   * Every table that matches a pattern or lies under a folder, at any depth. What cannot be listed
   * is returned as a {@link BrokenTable}.
   */
  default List<Table> search(String pattern, Options options) throws IOException {
    return search(pattern, options, file -> false);
  }

  /**
   * Also finds the files that {@code isTable} accepts, of formats such as CSV that a search
   * otherwise passes over. The parts of a larger table are not among them.
   */
  List<Table> search(String pattern, Options options, Predicate<Path> isTable) throws IOException;

  /** The path or glob that a reference stands for. A name in a catalog or database has none. */
  Optional<Path> path(String reference) throws IOException;

  /**
   * Writes a new table out of sight.
   *
   * @param format the format to prefer, which is also the connection for a bare path
   */
  Staged stageNew(String reference, String format, Data data, Options options) throws IOException;

  /**
   * Like {@link #stageNew}, for rows that may as well be one file, if the name's ending asks for
   * that.
   */
  Staged stageOutput(String reference, Data data, Options options) throws IOException;

  /**
   * Names the tables that a {@link TableTemplate} in a written option has turned out to mean. They
   * are refused if they overlap each other or an input.
   */
  default void willWrite(Option<?> option, List<String> references) throws IOException {}

  /** The connector that takes over catalog tables of this provider, if one is installed. */
  Optional<AdoptingConnector> adopter(String provider);
}
