package io.tablewright.api.replace;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.AppendableTable;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/** A table that stores a record of what was loaded, in one step with the rows. */
public interface LoadableTable extends AppendableTable, ReplaceableTable {
  /**
   * Takes the sole right to load, as {@link #claim} does. It waits for another load.
   *
   * @param upserts whether rows may replace stored ones
   * @throws TablewrightException with the reason, if the table cannot do that exactly once
   */
  LoadClaim claimLoad(Terms terms, boolean upserts) throws IOException;

  /** Adds columns that are NULL in the stored rows. No claim is held meanwhile. */
  default void addColumns(StructType columns) throws IOException {
    throw TablewrightException.invalid(
        name(),
        "only its database can give it the columns " + List.of(columns.fieldNames()),
        "Add them with ALTER TABLE, and load again");
  }
}
