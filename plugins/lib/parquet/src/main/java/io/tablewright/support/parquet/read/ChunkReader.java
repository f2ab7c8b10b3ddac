package io.tablewright.support.parquet.read;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.Vector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a flat column, a run of values at a time. */
final class ChunkReader implements ColumnReader {
  private final ChunkPages chunk;
  private long pageEnd;
  private long position;

  /** The page at hand, which is loaded when a value of it is first wanted. */
  private ChunkPages.@Nullable Page page;

  ChunkReader(ChunkPages chunk) {
    this.chunk = chunk;
    this.pageEnd = chunk.entries();
  }

  /** A dictionary can hide long values. */
  @Override
  public long bytesPerRow() {
    Vector dictionary = chunk.dictionary;
    int longest = 0;
    for (int i = 0; i < dictionary.size() && dictionary.isOfBytes(); i++) {
      longest = Math.max(longest, dictionary.end(i) - dictionary.start(i));
    }
    return Long.BYTES + Math.max(longest, chunk.pages.bytes() / Math.max(1, chunk.pages.entries()));
  }

  /** The long values of a large chunk may all lie together, so a batch takes one page at most. */
  @Override
  public long rowsFrom(long row) throws IOException {
    if (!chunk.dictionary.isOfBytes() || chunk.pages.bytes() < Batch.FULL_BYTES) {
      return Long.MAX_VALUE;
    }
    seek(row);
    return pageEnd - row;
  }

  @Override
  public void read(long from, int count, Vector into) throws IOException {
    for (long row = from; row < from + count; row = position) {
      seek(row);
      page = page == null ? chunk.load() : page;
      RleDecoder presence = page.definitions;
      int skipped = (int) (row - position);
      int rows = (int) (Math.min(from + count, pageEnd) - row);
      if (presence == null) {
        page.values.skip(skipped);
        page.values.read(rows, into);
      } else {
        page.values.skip(presence.skipCountingOnes(skipped));
        readWithNulls(presence, page.values, rows, into);
      }
      position = row + rows;
    }
  }

  private void seek(long row) throws IOException {
    while (row >= pageEnd) {
      chunk.nextPage();
      position = pageEnd;
      pageEnd += chunk.entries();
      page = null;
    }
  }

  private static void readWithNulls(
      RleDecoder presence, Decoders.Values page, int rows, Vector into) {
    int leading = presence.skipRunOfOnes(rows);
    int count = rows - leading;
    int[] levels = presence.read(count);
    int first = into.size() + leading;
    int values = leading;
    for (int row = 0; row < count; row++) {
      levels[row] = Integer.signum(levels[row]);
      values += levels[row];
    }
    page.read(values, into);
    into.spread(first, levels, count);
  }
}
