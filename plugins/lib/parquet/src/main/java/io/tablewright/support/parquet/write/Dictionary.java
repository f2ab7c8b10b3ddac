package io.tablewright.support.parquet.write;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.batch.ByteWords;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;

/** Numbers the distinct values of a column, in order of appearance. */
final class Dictionary {
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final Vector entries;

  /** Open addressing, at most half full. A slot holds an id plus one. */
  private int[] slots = new int[64];

  /** For each id, the last call of {@link #encode} that met it. */
  private int[] lastSeen = new int[32];

  private int calls;

  Dictionary(DataType type) {
    entries = new Vector(type);
  }

  Vector entries() {
    return entries;
  }

  /**
   * Finds the ids of the values in the first {@code count} of {@code rows}.
   *
   * @param distinct takes one row for each value that occurs
   * @return how many values occur
   */
  int encode(Vector values, int[] rows, int count, int[] ids, int[] distinct) {
    int found = 0;
    calls++;
    for (int i = 0; i < count; i++) {
      int id = idOf(values, rows[i]);
      ids[i] = id;
      if (lastSeen[id] != calls) {
        lastSeen[id] = calls;
        distinct[found++] = rows[i];
      }
    }
    return found;
  }

  private int idOf(Vector values, int row) {
    int slot = slotOf(values, row);
    return slots[slot] > 0 ? slots[slot] - 1 : add(values, row, slot);
  }

  private int add(Vector values, int row, int slot) {
    entries.add(values, row);
    int size = entries.size();
    slots[slot] = size;
    if (size == lastSeen.length) {
      lastSeen = Arrays.copyOf(lastSeen, 2 * size);
      slots = new int[4 * size];
      for (int id = 0; id < size; id++) {
        slots[slotOf(entries, id)] = id + 1;
      }
    }
    return size - 1;
  }

  /** The slot that holds a value, or the free one where it belongs. */
  private int slotOf(Vector values, int row) {
    int mask = slots.length - 1;
    long key = values.isOfBytes() ? hash(values, row) : values.number(row);
    int slot = (int) (((key ^ (key >>> 32)) * MIXER) >>> 40) & mask;
    while (slots[slot] > 0 && !isEntry(slots[slot] - 1, values, row)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean isEntry(int id, Vector values, int row) {
    return values.isOfBytes()
        ? PhysicalType.compareBytes(entries, id, values, row) == 0
        : entries.number(id) == values.number(row);
  }

  private static long hash(Vector values, int row) {
    byte[] bytes = values.bytes();
    int at = values.start(row);
    int end = values.end(row);
    long hash = (long) end - at;
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ ByteWords.get(bytes, at)) * MIXER, 29);
    }
    for (; at < end; at++) {
      hash = Long.rotateLeft(hash, 8) ^ (bytes[at] & 0xFF);
    }
    return hash;
  }
}
