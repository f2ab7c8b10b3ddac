package io.tablewright.diff.engine;

import io.tablewright.support.codec.Buffer;
import io.tablewright.support.shuffle.Block;
import io.tablewright.support.shuffle.Cursor;
import io.tablewright.support.shuffle.Side;
import io.tablewright.support.shuffle.Spool;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/** Sorts the entries of a partition within a budget of memory, however many share a key. */
public final class Sorter implements Closeable {
  /** What an {@link Entry} and its place in the sort take. */
  private static final int ENTRY_BYTES = 64;

  private static final int RUN_BLOCK_BYTES = 1 << 16;

  private final long memory;
  private final Spool spool = new Spool(0);
  private final List<Cursor<Entry>> runs = new ArrayList<>();
  private final List<Entry> entries = new ArrayList<>();
  private long used;

  Sorter(long memory) {
    this.memory = memory;
  }

  void add(Block block) throws IOException {
    int before = entries.size();
    unpack(block, entries);
    used += block.records.length + (long) ENTRY_BYTES * (entries.size() - before);
    if (used > memory) {
      spill();
    }
  }

  /** All entries that were added, in order. */
  Cursor<Entry> sorted() throws IOException {
    runs.add(Cursor.over(takeSorted()));
    if (runs.size() == 1) {
      return runs.get(0);
    }
    Queue<Map.Entry<Entry, Cursor<Entry>>> heads = new PriorityQueue<>(Map.Entry.comparingByKey());
    for (Cursor<Entry> run : runs) {
      advance(run, heads);
    }
    return () -> {
      Map.Entry<Entry, Cursor<Entry>> least = heads.poll();
      if (least == null) {
        return null;
      }
      advance(least.getValue(), heads);
      return least.getKey();
    };
  }

  private static void advance(Cursor<Entry> run, Queue<Map.Entry<Entry, Cursor<Entry>>> heads)
      throws IOException {
    Entry head = run.next();
    if (head != null) {
      heads.add(Map.entry(head, run));
    }
  }

  private void spill() throws IOException {
    Queue<Spool.Stored> stored = new ArrayDeque<>();
    Buffer buffer = new Buffer();
    for (Iterator<Entry> sorted = takeSorted(); sorted.hasNext(); ) {
      sorted.next().writeTo(buffer);
      if (buffer.size() >= RUN_BLOCK_BYTES || !sorted.hasNext()) {
        stored.add(spool.store(new Block(0, Side.BOTH, buffer.drain(), 0)));
      }
    }
    Queue<Entry> loaded = new ArrayDeque<>();
    runs.add(
        () -> {
          if (loaded.isEmpty() && !stored.isEmpty()) {
            unpack(stored.remove().load(), loaded);
          }
          return loaded.poll();
        });
  }

  /** Ranks are spread evenly, so counting puts nearly every key into a bucket of its own. */
  private Iterator<Entry> takeSorted() {
    int buckets = entries.size();
    int[] ends = new int[buckets + 1];
    for (Entry entry : entries) {
      ends[entry.bucket(buckets) + 1]++;
    }
    for (int bucket = 0; bucket < buckets; bucket++) {
      ends[bucket + 1] += ends[bucket];
    }
    Entry[] sorted = new Entry[entries.size()];
    for (Entry entry : entries) {
      sorted[ends[entry.bucket(buckets)]++] = entry;
    }
    for (int bucket = 0, from = 0; bucket < buckets; from = ends[bucket++]) {
      if (ends[bucket] - from > 1) {
        Arrays.sort(sorted, from, ends[bucket]);
      }
    }
    entries.clear();
    used = 0;
    return Arrays.asList(sorted).iterator();
  }

  private static void unpack(Block block, Collection<Entry> into) {
    for (int at = 0; at < block.records.length; ) {
      Entry entry = new Entry(block.records, at);
      into.add(entry);
      at = entry.end();
    }
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
