package io.tablewright.diff.engine;

import io.tablewright.support.shuffle.Block;
import io.tablewright.support.shuffle.Side;
import java.io.Serializable;

/** A number of rows for each side. */
public final class RowCounts implements Serializable {
  private static final long serialVersionUID = 1;

  private long left;
  private long right;

  void add(Block block) {
    left += block.side == Side.RIGHT ? 0 : block.counted;
    right += block.side == Side.LEFT ? 0 : block.counted;
  }

  public void add(RowCounts other) {
    left += other.left;
    right += other.right;
  }

  public long left() {
    return left;
  }

  public long right() {
    return right;
  }
}
