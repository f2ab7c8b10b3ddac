package io.tablewright.support.check;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.api.task.Rows;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.codec.Codec;
import io.tablewright.support.codec.Codecs;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.column.SparkValues;
import io.tablewright.support.shuffle.Cursor;
import io.tablewright.support.shuffle.KeyHasher;
import io.tablewright.support.shuffle.PassInput;
import io.tablewright.support.shuffle.RowBatch;
import io.tablewright.support.shuffle.Shuffle;
import io.tablewright.support.shuffle.Side;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Finds repeated keys, and keys that another table lacks. Values are equal as they are in a diff.
 */
public final class KeyChecks {
  private final Engine engine;
  private final Data table;
  private final SharedScan scan;

  /** A primary key is often declared unique as well. */
  private final Map<StructType, Defects> repeated = new HashMap<>();

  KeyChecks(Engine engine, Data table, SharedScan scan) {
    this.engine = engine;
    this.table = table;
    this.scan = scan;
  }

  /** The rows whose key an earlier row has. The sample has keys, with their numbers of rows. */
  public Defects repeated(StructType key) throws IOException {
    Defects known = repeated.get(key);
    if (known == null) {
      known = findRepeated(key);
      repeated.put(key, known);
    }
    return known;
  }

  private Defects findRepeated(StructType key) throws IOException {
    List<Codec> codecs = codecs(Codecs.forLeft(engine.timeZone()), key, key);
    KeyCounts.Faults faults = count(Map.of(Side.LEFT, codecs), PassInput.of(Side.LEFT, table, key));
    if (faults.keys == 0) {
      return Defects.of(0, "no key is repeated", Rows.NONE);
    }
    List<Row> sample = new ArrayList<>();
    firstRows(faults, codecs, key)
        .forEach(
            (hash, row) ->
                sample.add(
                    RowFactory.create(
                        IntStream.rangeClosed(0, row.size())
                            .mapToObj(at -> at < row.size() ? row.get(at) : faults.some.get(hash))
                            .toArray())));
    return Defects.of(
        faults.rows - faults.keys,
        faults.keys + (faults.keys == 1 ? " key is" : " keys are") + " repeated",
        Rows.of(Schemas.bare(key).add("_rows", DataTypes.LongType), sample));
  }

  /** The rows whose key is not among those of a parent. The sample has one row for each key. */
  public Defects orphans(StructType key, Data parent, StructType parentKey) throws IOException {
    List<Codec> codecs = codecs(Codecs.forLeft(engine.timeZone()), key, parentKey);
    KeyCounts.Faults faults =
        count(
            Map.of(
                Side.LEFT,
                codecs,
                Side.RIGHT,
                codecs(Codecs.forRight(engine.timeZone()), key, parentKey)),
            PassInput.of(Side.LEFT, table, key),
            PassInput.of(Side.RIGHT, parent, parentKey));
    if (faults.keys == 0) {
      return Defects.ofRows(0, Rows.NONE);
    }
    List<String> names = List.of(key.fieldNames());
    StructType shown = key;
    for (StructField other : scan.shown(names::contains).fields()) {
      shown = names.contains(other.name()) ? shown : shown.add(other);
    }
    return Defects.ofRows(
        faults.rows,
        Rows.of(Schemas.bare(shown), List.copyOf(firstRows(faults, codecs, shown).values())));
  }

  private static List<Codec> codecs(Codecs side, StructType left, StructType right) {
    List<Codec> codecs = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      StructField one = left.apply(i);
      StructField other = right.apply(i);
      codecs.add(
          side.of(one.dataType(), other.dataType())
              .orElseThrow(
                  () ->
                      new Unrunnable(
                          one.name()
                              + " is "
                              + DeclaredType.of(one)
                              + ", which cannot be compared with "
                              + DeclaredType.of(other))));
    }
    return codecs;
  }

  private KeyCounts.Faults count(Map<Side, List<Codec>> codecs, PassInput... sides)
      throws IOException {
    Map<PassInput, Batches> inputs = new LinkedHashMap<>();
    for (PassInput side : sides) {
      inputs.put(side, Batches.of(engine, side.data(), side.columns()));
    }
    try (Shuffle shuffle = Shuffle.of(engine, inputs, Runtime.getRuntime().maxMemory() / 4)) {
      return shuffle.run(new KeyCounts(codecs));
    }
  }

  /** Reads again, for the first row of each sampled key. The key's columns come first. */
  private Map<Long, Row> firstRows(KeyCounts.Faults faults, List<Codec> codecs, StructType columns)
      throws IOException {
    long[] wanted = faults.some.keySet().stream().mapToLong(Long::longValue).toArray();
    Map<Long, Row> first = new LinkedHashMap<>();
    Batches.of(engine, table, columns)
        .map("Sampling", (split, rows, storage) -> firstRows(rows, wanted, codecs, columns))
        .forEach(part -> part.forEach(first::putIfAbsent));
    return first;
  }

  private static Map<Long, Row> firstRows(
      BatchReader reader, long[] wanted, List<Codec> codecs, StructType columns)
      throws IOException {
    Map<Long, Row> first = new LinkedHashMap<>();
    KeyHasher keys = new KeyHasher(codecs);
    Cursor<RowBatch> batches = RowBatch.all(reader, columns);
    for (RowBatch batch = batches.next(); batch != null; batch = batches.next()) {
      keys.hash(batch);
      for (int row = 0; row < batch.rows(); row++) {
        long hash = keys.hashes.high(row);
        if (hash <= wanted[wanted.length - 1]
            && Arrays.binarySearch(wanted, hash) >= 0
            && !first.containsKey(hash)) {
          first.put(hash, Excerpts.of(SparkValues.row(reader, columns, row)));
        }
      }
    }
    return first;
  }
}
