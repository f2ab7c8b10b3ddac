package io.tablewright.e2e;

import io.tablewright.testkit.RecoveryContract;

class DeltaContractsTest extends FolderContracts implements RecoveryContract {
  @Override
  String format() {
    return "delta";
  }
}
