package io.tablewright.support.shuffle;

import java.io.Serializable;

/** Many records as one, which is what makes a shuffle cheap. */
public final class Block implements Serializable {
  private static final long serialVersionUID = 1;

  public final int partition;
  public final Side side;
  public final byte[] records;

  /** A number of rows that the packer counted. */
  public final long counted;

  public Block(int partition, Side side, byte[] records, long counted) {
    this.partition = partition;
    this.side = side;
    this.records = records;
    this.counted = counted;
  }
}
