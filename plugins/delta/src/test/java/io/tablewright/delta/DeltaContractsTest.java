package io.tablewright.delta;

import io.tablewright.testing.FolderContracts;
import io.tablewright.testkit.RecoveryContract;

class DeltaContractsTest extends FolderContracts implements RecoveryContract {
  @Override
  public String format() {
    return "delta";
  }
}
