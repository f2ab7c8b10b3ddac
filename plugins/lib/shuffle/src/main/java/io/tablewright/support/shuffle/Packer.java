package io.tablewright.support.shuffle;

import io.tablewright.support.codec.Buffer;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a stretch of one side's rows into blocks of records, by the hash of their keys. */
public final class Packer implements Cursor<Block> {
  /** The blocks being filled should fit the processor's cache together. */
  private static final int OPEN_BYTES = 1 << 20;

  /** With this many partitions, blocks are likely to go to disk, where larger ones are quicker. */
  private static final int MANY_PARTITIONS = 512;

  private static final int OPEN_BYTES_FOR_DISK = 8 << 20;
  private static final int MIN_BLOCK_BYTES = 3000;

  private final Side side;
  private final Cursor<RowBatch> batches;
  private final Pass.Packing packing;
  private final Buffer[] open;
  private final Queue<Block> ready = new ArrayDeque<>();
  private final int blockBytes;
  private long counted;
  private boolean finished;

  Packer(Pass<?> pass, Side side, Cursor<RowBatch> batches, int partitions) {
    this.side = side;
    int openBytes = partitions < MANY_PARTITIONS ? OPEN_BYTES : OPEN_BYTES_FOR_DISK;
    this.blockBytes = Math.max(MIN_BLOCK_BYTES, openBytes / partitions);
    this.batches = batches;
    this.packing = pass.packing(side);
    this.open = Stream.generate(Buffer::new).limit(partitions).toArray(Buffer[]::new);
  }

  /** Uses the high half of the hash, which leaves the low half for use within a partition. */
  public static int partitionOf(long keyHash, int partitions) {
    return (int) (((keyHash >>> Integer.SIZE) * partitions) >>> Integer.SIZE);
  }

  /** Where to write a record. */
  public Buffer bufferFor(long keyHash) {
    int partition = partitionOf(keyHash, open.length);
    if (open[partition].size() >= blockBytes) {
      seal(partition);
    }
    return open[partition];
  }

  /** Adds to the {@link Block#counted} of some block. */
  public void count(long rows) {
    counted += rows;
  }

  @Override
  public @Nullable Block next() throws IOException {
    while (ready.isEmpty() && !finished) {
      RowBatch batch = batches.next();
      if (batch == null) {
        finish();
      } else {
        packing.pack(batch, this);
        sealLong();
      }
    }
    return ready.poll();
  }

  /** Or each partition could hold on to a very long record until it gets its next. */
  private void sealLong() {
    for (int partition = 0; partition < open.length; partition++) {
      if (open[partition].size() >= 2 * blockBytes) {
        seal(partition);
      }
    }
  }

  private void finish() {
    finished = true;
    for (int partition = 0; partition < open.length; partition++) {
      if (open[partition].size() > 0 || counted > 0) {
        seal(partition);
      }
    }
  }

  private void seal(int partition) {
    ready.add(new Block(partition, side, open[partition].drain(), counted));
    counted = 0;
  }
}
