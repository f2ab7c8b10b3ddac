package io.tablewright.support.shuffle;

import io.tablewright.api.TablewrightException;
import io.tablewright.support.codec.Codec;
import io.tablewright.support.codec.Codecs;
import io.tablewright.support.codec.Hashes;
import io.tablewright.support.codec.ValueSequence;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Hashes the keys of a batch, alike for all keys that are equal. One thread uses it. */
public final class KeyHasher {
  /** A fixed one, so that every run shows the same samples. */
  private static final long SEED = 0x5DEECE66DL;

  private final List<Codec> codecs;
  private final BitSet incomplete = new BitSet();

  public final Hashes hashes = new Hashes(SEED);

  public KeyHasher(List<Codec> codecs) {
    this.codecs = codecs;
  }

  /** The codecs for columns that are compared with others of the same types. */
  public static List<Codec> codecs(StructType columns, ZoneId zone) {
    List<Codec> codecs = new ArrayList<>();
    for (StructField column : columns.fields()) {
      codecs.add(
          Codecs.forLeft(zone)
              .of(column.dataType(), column.dataType())
              .orElseThrow(
                  () ->
                      TablewrightException.invalid(
                          "Column " + column.name(),
                          "values of its type cannot be compared",
                          "Give it another type")));
    }
    return codecs;
  }

  /** The key's columns must come first in the batch. */
  public void hash(RowBatch batch) throws IOException {
    hash(batch, 0);
  }

  /** The same, for columns that start at a later position. */
  public void hash(RowBatch batch, int first) throws IOException {
    hashes.reset(batch.rows());
    incomplete.clear();
    for (int i = 0; i < codecs.size(); i++) {
      ValueSequence column = batch.column(first + i);
      codecs.get(i).hash(column, hashes);
      for (int row = 0; row < batch.rows(); row++) {
        if (column.isNull(row)) {
          incomplete.set(row);
        }
      }
    }
  }

  /** As in SQL, a key with a NULL equals no other, and refers to nothing. */
  public boolean isWhole(int row) {
    return !incomplete.get(row);
  }
}
