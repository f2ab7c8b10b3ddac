package io.tablewright.diff.engine;

import io.tablewright.diff.engine.Entry.Role;
import io.tablewright.diff.model.Difference.Kind;
import io.tablewright.support.codec.Buffer;
import io.tablewright.support.codec.Codec;
import io.tablewright.support.codec.Hashes;
import io.tablewright.support.shuffle.Block;
import io.tablewright.support.shuffle.Cursor;
import io.tablewright.support.shuffle.Packer;
import io.tablewright.support.shuffle.Pass;
import io.tablewright.support.shuffle.RowBatch;
import io.tablewright.support.shuffle.Side;
import java.io.IOException;
import java.util.BitSet;

/** The pass that exchanges the rows of suspect keys, and compares them value by value. */
public final class Join implements Pass<Findings> {
  private static final long serialVersionUID = 1;

  private static final Codec[] NO_CODECS = {};

  /** So many changed rows of each partition are enough to tell how most of them differ. */
  private static final int EXAMINED = 32;

  private final RowLayout layout;
  private final SuspectKeys suspects;
  private final int samples;
  private final long memory;

  public Join(RowLayout layout, SuspectKeys suspects, int samples, long memory) {
    this.layout = layout;
    this.suspects = suspects;
    this.samples = samples;
    this.memory = memory;
  }

  @Override
  public Packing packing(Side side) {
    if (layout.onlyCounts(side)) {
      return (batch, out) -> out.count(batch.rows());
    }
    Codec[] codecs = layout.codecs(side);
    Codec[] spelling = layout.spellingCodecs(side);
    Hashes hashes = layout.newHashes();
    Role role =
        side == Side.BOTH ? Role.SHARED : side == Side.LEFT ? Role.LEFT_ROW : Role.RIGHT_ROW;
    int width = layout.matchColumns;
    return (batch, out) -> {
      long[] keys = layout.hashKeys(batch, codecs, hashes);
      BitSet suspected = suspected(batch, keys, out);
      batch.narrowTo(suspected);
      for (int row = suspected.nextSetBit(0); row >= 0; row = suspected.nextSetBit(row + 1)) {
        Buffer buffer = out.bufferFor(keys[row]);
        Entry.write(role, keys[row], codecs, width, codecs.length, spelling, batch, row, buffer);
        if (layout.selective && layout.isSelected(batch, row)) {
          Entry.write(
              Role.SELECTED, keys[row], codecs, width, width, NO_CODECS, batch, row, buffer);
        }
      }
    };
  }

  /** The rows to exchange. The others are only counted. */
  private BitSet suspected(RowBatch batch, long[] keys, Packer out) throws IOException {
    BitSet suspected = new BitSet(keys.length);
    int cleared = 0;
    for (int row = 0; row < keys.length; row++) {
      if (suspects.contains(keys[row])) {
        suspected.set(row);
      } else if (layout.isSelected(batch, row)) {
        cleared++;
      }
    }
    out.count(cleared);
    return suspected;
  }

  @Override
  public Findings reduce(int partition, Cursor<Block> blocks) throws IOException {
    Findings findings = newFindings();
    try (Sorter sorter = newSorter()) {
      Cursor<Change> changes = changes(blocks, sorter, findings);
      for (Change change = changes.next(); change != null; change = changes.next()) {
        findings.add(change);
        if (change.kind == Kind.CHANGED && findings.rows(Kind.CHANGED) <= EXAMINED) {
          findings.examine(change, layout);
        }
      }
    }
    return findings;
  }

  @Override
  public Findings merge(Findings one, Findings other) {
    return one.merge(other);
  }

  public Findings newFindings() {
    return new Findings(layout.columns.size(), samples);
  }

  public Sorter newSorter() {
    return new Sorter(memory);
  }

  /** The changes within a partition. What is not a change is counted in {@code findings}. */
  public Cursor<Change> changes(Cursor<Block> blocks, Sorter sorter, Findings findings)
      throws IOException {
    for (Block block = blocks.next(); block != null; block = blocks.next()) {
      findings.cleared.add(block);
      sorter.add(block);
    }
    return new Matching(layout, sorter.sorted(), findings);
  }
}
