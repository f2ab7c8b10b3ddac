package io.tablewright.e2e;

import io.tablewright.testkit.RecoveryContract;

class ParquetContractsTest extends FolderContracts implements RecoveryContract {
  @Override
  String format() {
    return "parquet";
  }
}
