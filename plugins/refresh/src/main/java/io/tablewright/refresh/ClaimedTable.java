package io.tablewright.refresh;

import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.Replacement;
import io.tablewright.api.table.Data;
import java.io.IOException;
import java.util.Optional;

/** A table that exists, and that this run has claimed. */
final class ClaimedTable implements RefreshTarget {
  private final Replacer target;
  private final Claim claim;
  private final int keep;

  ClaimedTable(Replacer target, Claim claim, int keep) {
    this.target = target;
    this.claim = claim;
    this.keep = keep;
  }

  @Override
  public Data live() throws IOException {
    return claim.live();
  }

  @Override
  public Replacement stage(Data rows) throws IOException {
    return claim.stage(rows);
  }

  @Override
  public void publish(Replacement rows, CommitReport publication) throws IOException {
    target.replace(claim, rows, Optional.of(keep), publication);
  }

  @Override
  public boolean hasFiles() throws IOException {
    return !target.table().paths().isEmpty();
  }

  @Override
  public String unchanged() {
    return target.table().name() + " is untouched";
  }
}
