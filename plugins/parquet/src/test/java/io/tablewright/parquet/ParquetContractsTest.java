package io.tablewright.parquet;

import io.tablewright.testing.FolderContracts;
import io.tablewright.testkit.RecoveryContract;

class ParquetContractsTest extends FolderContracts implements RecoveryContract {
  @Override
  public String format() {
    return "parquet";
  }
}
