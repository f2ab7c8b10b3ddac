package io.tablewright.api.table;

import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** A table that several writers can update by key at the same time. */
public interface MergeableTable extends Table {
  /**
   * Makes some changes in one atomic step. If another writer gets in between, it starts again.
   *
   * @param columns those that the table lacks are added first
   * @param plan gives the changes for the stored rows, or nothing. It may be asked more than once
   */
  void merge(StructType columns, Storage.Lookup<Data, Optional<Changes>> plan) throws IOException;
}
