package io.tablewright.api.connector;

import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * A connector that takes over catalog tables whose provider is its own name: a Delta table in the
 * Hive catalog is a Delta table.
 */
public interface AdoptingConnector extends Connector {
  /**
   * The table that Spark's catalog has at {@code location}. A listing asks this of many, so it
   * reads nothing yet.
   *
   * @param name the name that the table keeps
   * @param identifier its quoted name in Spark SQL
   */
  Table adopt(TableName name, Path location, String identifier, Options options);

  /** The same, for a connector that needs the properties which the catalog has for the table. */
  default Table adopt(
      TableName name,
      Path location,
      String identifier,
      Map<String, String> properties,
      Options options) {
    return adopt(name, location, identifier, options);
  }

  /** Stages a new table of the catalog, if this connector enters its tables there itself. */
  default Optional<Staged> stageInCatalog(TableName name, Data data, Options options)
      throws IOException {
    return Optional.empty();
  }
}
