package io.tablewright.support.parquet.write;

import com.github.luben.zstd.Zstd;
import io.tablewright.api.batch.Vector;
import io.tablewright.support.batch.ByteWords;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** Where a page is put together and compressed. One thread uses one for all of its columns. */
final class PageBuffer {
  private final Compression compression;
  private byte[] page = new byte[0];
  private byte[] compressed = new byte[0];
  private int[] rows = new int[0];
  private int[] ids = new int[0];
  private int[] distinct = new int[0];
  private int size;

  PageBuffer(Compression compression) {
    this.compression = compression;
  }

  CompressionCodecName codec() {
    return compression == Compression.NONE
        ? CompressionCodecName.UNCOMPRESSED
        : CompressionCodecName.valueOf(compression.name());
  }

  int size() {
    return size;
  }

  int[] rows(int count) {
    rows = atLeast(rows, count);
    return rows;
  }

  int[] ids(int count) {
    ids = atLeast(ids, count);
    return ids;
  }

  int[] distinct(int count) {
    distinct = atLeast(distinct, count);
    return distinct;
  }

  /**
   * Starts a page, with the levels that tell values from nulls if the column may have any.
   *
   * @param present takes the rows that have a value
   * @return how many have one
   */
  int startPage(Vector values, boolean nullable, int[] present) {
    int[] levels = ids(values.size());
    int count = 0;
    for (int row = 0; row < values.size(); row++) {
      levels[row] = values.isNull(row) ? 0 : 1;
      present[count] = row;
      count += levels[row];
    }
    size = 0;
    if (nullable) {
      putLevels(levels, values.size(), 1);
    } else if (count < values.size()) {
      throw new IllegalArgumentException("A required column holds null");
    }
    return count;
  }

  /** Adds levels of so many bits, after their length. */
  void putLevels(int[] levels, int count, int bits) {
    int start = size;
    extend(Integer.BYTES);
    putRuns(levels, count, bits);
    ByteBuffer.wrap(page)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(start, size - start - Integer.BYTES);
  }

  /** Adds ids into a dictionary that has so many entries. */
  void putIds(int[] values, int count, int entries) {
    int bits = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(entries - 1));
    putByte(bits);
    putRuns(values, count, bits);
  }

  /** Parquet's hybrid encoding, as a single run. Compression finds the repeats within it. */
  private void putRuns(int[] values, int count, int bits) {
    if (Arrays.equals(values, 0, count - 1, values, 1, count)) {
      putVarint(count << 1);
      putPacked(values, 1, bits);
    } else {
      int groups = (count + 7) / 8;
      putVarint(groups << 1 | 1);
      int end = size + groups * bits;
      putPacked(values, count, bits);
      while (size < end) {
        putByte(0);
      }
    }
  }

  /** Adds so many bits of each value, lowest first. */
  void putPacked(int[] values, int count, int bits) {
    int at = size;
    byte[] out = extend((count * bits + 7) / 8);
    long word = 0;
    int filled = 0;
    for (int i = 0; i < count; i++) {
      word |= (long) values[i] << filled;
      filled += bits;
      if (filled >= Integer.SIZE) {
        ByteWords.put(out, at, word);
        at += Integer.BYTES;
        word >>>= Integer.SIZE;
        filled -= Integer.SIZE;
      }
    }
    ByteWords.put(out, at, word);
  }

  /** Makes the page longer, and returns its bytes, which have a word to spare at the end. */
  byte[] extend(int bytes) {
    size += bytes;
    if (page.length < size + Long.BYTES) {
      page = Arrays.copyOf(page, size + size / 2 + Long.BYTES);
    }
    return page;
  }

  /** The page as it is stored. */
  BytesInput compress() throws IOException {
    switch (compression) {
      case SNAPPY:
        makeRoom(Snappy.maxCompressedLength(size));
        return copy(compressed, Snappy.compress(page, 0, size, compressed, 0));
      case ZSTD:
        return BytesInput.from(Zstd.compress(Arrays.copyOf(page, size)));
      case GZIP:
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes, 1 << 16)) {
          gzip.write(page, 0, size);
        }
        return BytesInput.from(bytes.toByteArray());
      default:
        return copy(page, size);
    }
  }

  private void makeRoom(int bytes) {
    if (compressed.length < bytes) {
      compressed = new byte[bytes + bytes / 2];
    }
  }

  private void putVarint(int value) {
    int rest = value;
    for (; rest > 0x7F; rest >>>= 7) {
      putByte(rest | 0x80);
    }
    putByte(rest);
  }

  private void putByte(int value) {
    byte[] out = extend(1);
    out[size - 1] = (byte) value;
  }

  private static BytesInput copy(byte[] bytes, int length) {
    return BytesInput.from(Arrays.copyOf(bytes, length));
  }

  private static int[] atLeast(int[] array, int length) {
    return array.length >= length ? array : new int[2 * length];
  }
}
