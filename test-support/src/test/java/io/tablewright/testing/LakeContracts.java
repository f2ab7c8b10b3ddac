package io.tablewright.testing;

import io.tablewright.testkit.ConnectorTest;
import io.tablewright.testkit.CountingContract;
import io.tablewright.testkit.ListingContract;
import io.tablewright.testkit.ReadingContract;
import io.tablewright.testkit.RefusalContract;
import org.apache.spark.sql.SparkSession;

/** The contracts that every connector for a lake must pass. */
public abstract class LakeContracts extends ConnectorTest
    implements ListingContract, CountingContract, ReadingContract, RefusalContract {
  @Override
  public SparkSession spark() {
    return Shell.spark();
  }
}
