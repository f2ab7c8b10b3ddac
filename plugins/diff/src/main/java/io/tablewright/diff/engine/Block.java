package io.tablewright.diff.engine;

import io.tablewright.diff.model.Side;
import java.io.Serializable;

/** Many records as one, which is what makes a shuffle cheap. */
public final class Block implements Serializable {
  private static final long serialVersionUID = 1;

  final int partition;
  final Side side;
  final byte[] records;

  /** A number of rows that the packer counted. */
  final long counted;

  Block(int partition, Side side, byte[] records, long counted) {
    this.partition = partition;
    this.side = side;
    this.records = records;
    this.counted = counted;
  }
}
