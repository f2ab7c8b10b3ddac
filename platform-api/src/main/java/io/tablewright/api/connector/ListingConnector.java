package io.tablewright.api.connector;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A connector whose tables can be found by a pattern, as in a catalog. */
public interface ListingConnector extends Connector {
  /**
   * The tables that match a name in which {@code *} stands for any text, without views. A table or
   * database that cannot be described is returned as a {@code BrokenTable}, never left out. A
   * pattern that matches nothing gives the empty list.
   */
  List<Table> list(String pattern, Options options) throws IOException;

  /**
   * The connector for a format in which each table is one file or folder. Its names are paths, and
   * its patterns globs.
   *
   * @param table makes the table at a path that exists, without reading it
   */
  static ListingConnector ofPaths(Storage storage, Function<Path, Table> table) {
    return new ListingConnector() {
      @Override
      public Optional<Table> resolve(String name, Options options) throws IOException {
        return storage.status(storage.path(name)).map(FileStatus::getPath).map(table);
      }

      @Override
      public List<Table> list(String pattern, Options options) throws IOException {
        return storage.matches(storage.path(pattern)).stream()
            .map(FileStatus::getPath)
            .map(table)
            .collect(toList());
      }
    };
  }
}
