package io.tablewright.api.table;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * A table that exists. Holding one costs nothing and starts nothing. What it can do is a matter of
 * the other interfaces it implements.
 */
public interface Table {
  /** The same each time the table is found, as a history of counts goes by it. */
  TableName name();

  /** The files and folders that hold its rows. No command that reads it writes over them. */
  default List<Path> paths() throws IOException {
    String location = name().location();
    return location == null
        ? List.of()
        : List.of(location.startsWith("/") ? new Path("file", null, location) : new Path(location));
  }

  /**
   * Whether one of its connector's read options can bear on it. If not, core refuses the option.
   */
  default boolean takes(Option<?> option) throws IOException {
    return true;
  }

  /**
   * This table as one that has a capability.
   *
   * @param verb completes "cannot be", as in "read" or "appended to"
   * @throws TablewrightException if it lacks the capability
   */
  default <T extends Table> T as(Class<T> capability, String verb) {
    if (capability.isInstance(this)) {
      return capability.cast(this);
    }
    throw TablewrightException.invalid(
        name(), "this kind of table cannot be " + verb, "Name a table of another kind");
  }
}
