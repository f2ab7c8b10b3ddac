package io.tablewright.support.shuffle;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.batch.DerivedData;
import io.tablewright.support.batch.Projection;
import io.tablewright.support.batch.RowFilter;
import io.tablewright.support.batch.Scans;
import io.tablewright.support.codec.Codec;
import io.tablewright.support.column.ColumnNames;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.sql.types.StructType;

/** Some keys as 128-bit hashes, to find their rows in any JVM. Here NULL equals NULL. */
public final class KeySet implements Serializable {
  private static final long serialVersionUID = 1;

  private final StructType key;
  private final List<Codec> codecs;

  /** A hash table of the two halves. The low one is odd, so that 0 marks a free slot. */
  private final long[] slots;

  private KeySet(StructType key, List<Codec> codecs, List<long[]> hashes) {
    this.key = key;
    this.codecs = codecs;
    long size = hashes.stream().mapToLong(some -> some.length / 2).sum();
    this.slots = new long[Math.toIntExact(2 * (size + size / 2 + 1))];
    for (long[] some : hashes) {
      for (int i = 0; i < some.length; i += 2) {
        int at = find(some[i], some[i + 1]);
        slots[at] = some[i];
        slots[at + 1] = some[i + 1] | 1;
      }
    }
  }

  /** Takes rows that have only the key's columns. */
  public static KeySet of(Engine engine, Data keys) throws IOException {
    StructType key = keys.schema();
    List<Codec> codecs = KeyHasher.codecs(key, engine.timeZone());
    return new KeySet(
        key,
        codecs,
        Batches.of(engine, keys)
            .map("Reading keys", (split, rows, storage) -> hashes(rows, key, codecs)));
  }

  private static long[] hashes(BatchReader reader, StructType key, List<Codec> codecs)
      throws IOException {
    LongStream.Builder all = LongStream.builder();
    KeyHasher hasher = new KeyHasher(codecs);
    Cursor<RowBatch> batches = RowBatch.all(reader, key);
    for (RowBatch batch = batches.next(); batch != null; batch = batches.next()) {
      hasher.hash(batch);
      for (int row = 0; row < batch.rows(); row++) {
        all.add(hasher.hashes.high(row)).add(hasher.hashes.low(row));
      }
    }
    return all.build().toArray();
  }

  private int find(long high, long low) {
    int at = 2 * Packer.partitionOf(high, slots.length / 2);
    while (slots[at + 1] != 0 && (slots[at] != high || slots[at + 1] != (low | 1))) {
      at = (at + 2) % slots.length;
    }
    return at;
  }

  /** Whether a column is part of the key. */
  public boolean has(String column) {
    return ColumnNames.indexOf(key, column) >= 0;
  }

  /** Whether some row of a table has one of the keys. Only the key's columns are decoded. */
  public boolean occursIn(BatchReader rows, StructType table) throws IOException {
    return filter(rows, table, true).next() > 0;
  }

  /** The rows of a table that have none of the keys. */
  public Data absentFrom(Engine engine, Data table) throws IOException {
    StructType all = table.schema();
    return new DerivedData(engine, table, all) {
      @Override
      protected StructType needs(StructType columns) {
        StructType needed = columns;
        for (String name : key.fieldNames()) {
          needed = ColumnNames.indexOf(needed, name) < 0 ? needed.add(all.apply(name)) : needed;
        }
        return needed;
      }

      @Override
      protected Scans.Wrapper operator(StructType columns) {
        return dropping(needs(columns));
      }
    };
  }

  private Scans.Wrapper dropping(StructType columns) {
    return (split, rows) -> filter(rows, columns, false);
  }

  private BatchReader filter(BatchReader input, StructType columns, boolean keepsFound) {
    KeyHasher hasher = new KeyHasher(codecs);
    BatchReader keys = new Projection(input, Projection.positions(key, columns));
    return new RowFilter(input, columns) {
      @Override
      protected void choose(int rows, BitSet kept) throws IOException {
        hasher.hash(new RowBatch(keys, key.fields(), rows));
        for (int row = 0; row < rows; row++) {
          if (keepsFound
              != (slots[find(hasher.hashes.high(row), hasher.hashes.low(row)) + 1] != 0)) {
            kept.clear(row);
          }
        }
      }
    };
  }
}
