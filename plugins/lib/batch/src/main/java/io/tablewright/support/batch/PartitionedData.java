package io.tablewright.support.batch;

import io.tablewright.api.table.Data;
import java.io.IOException;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** Rows in files, throughout each of which some columns have one value. */
public interface PartitionedData extends Data {
  StructType partitionColumns() throws IOException;

  /** The rows of the files whose partition values, as one row of Spark's, pass a test. */
  Data prune(Predicate<InternalRow> test) throws IOException;
}
