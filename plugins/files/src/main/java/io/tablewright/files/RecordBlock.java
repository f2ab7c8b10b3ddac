package io.tablewright.files;

import io.tablewright.files.source.Cells;
import io.tablewright.support.text.Texts;
import java.util.Arrays;

/** Copies of some records of CSV that have the same number of cells, to be had by column. */
final class RecordBlock {
  /** With its cells' positions, a block stays in the processor's cache. */
  static final int BYTES = 1 << 16;

  private final int width;
  private final Cells cells = new Cells();
  private byte[] bytes = new byte[0];
  private int used;
  private int rows;

  // By cell, record after record. A position is where the cell lay when it was read.
  private int[] starts = new int[0];
  private int[] ends = new int[0];
  private byte[] kinds = new byte[0];

  // By record.
  private int[] shifts = new int[0];
  private long[] lines = new long[0];
  private int[] columnStarts = new int[0];
  private int[] columnEnds = new int[0];

  RecordBlock(int width) {
    this.width = width;
  }

  /** Adds a record, unless it has another width or is too long to be worth a copy. */
  boolean add(Cells record) {
    if (record.size() != width) {
      return false;
    }
    int start = record.start(0);
    int length = record.end(width - 1) - start;
    if (length > BYTES) {
      return false;
    }
    if (rows == lines.length || length + Long.BYTES > bytes.length - used) {
      grow(length);
    }
    System.arraycopy(record.bytes(), start, bytes, used, length);
    record.copyInto(starts, ends, kinds, rows * width);
    shifts[rows] = used - start;
    lines[rows++] = record.line();
    used += length;
    return true;
  }

  private void grow(int length) {
    int capacity = Math.max(lines.length, 2 * rows + 1);
    bytes = Arrays.copyOf(bytes, Math.max(bytes.length, 2 * (used + length) + Long.BYTES));
    starts = Arrays.copyOf(starts, capacity * width);
    ends = Arrays.copyOf(ends, capacity * width);
    kinds = Arrays.copyOf(kinds, capacity * width);
    shifts = Arrays.copyOf(shifts, capacity);
    lines = Arrays.copyOf(lines, capacity);
    columnStarts = new int[capacity];
    columnEnds = new int[capacity];
  }

  int rows() {
    return rows;
  }

  long line(int row) {
    return lines[row];
  }

  byte kind(int row, int at) {
    return kinds[row * width + at];
  }

  /** The cells at one position, which are valid until the next call. */
  Texts column(int at) {
    for (int row = 0, cell = at; row < rows; row++, cell += width) {
      columnStarts[row] = starts[cell] + shifts[row];
      columnEnds[row] = ends[cell] + shifts[row];
    }
    return new Texts(bytes, columnStarts, columnEnds, rows);
  }

  /** One record, which is valid until the next call. */
  Cells record(int row) {
    cells.begin(lines[row]);
    cells.lieIn(bytes);
    for (int cell = row * width; cell < (row + 1) * width; cell++) {
      cells.add(starts[cell] + shifts[row], ends[cell] + shifts[row], kinds[cell]);
    }
    return cells;
  }

  void clear() {
    rows = 0;
    used = 0;
  }
}
