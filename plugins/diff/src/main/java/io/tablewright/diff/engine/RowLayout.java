package io.tablewright.diff.engine;

import io.tablewright.api.TablewrightException;
import io.tablewright.diff.model.Alignment;
import io.tablewright.diff.model.ColumnPair;
import io.tablewright.diff.model.Comparison;
import io.tablewright.diff.model.Tolerance;
import io.tablewright.support.codec.Codec;
import io.tablewright.support.codec.Hashes;
import io.tablewright.support.codec.LooseTextCodec;
import io.tablewright.support.shuffle.RowBatch;
import io.tablewright.support.shuffle.Side;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What a row consists of, and how its columns are compared. It travels to executors. */
public final class RowLayout implements Serializable {
  private static final long serialVersionUID = 1;

  /** The key's columns, then the others. */
  public final List<ColumnPair> columns;

  /** How many columns the user's key has. */
  public final int keyColumns;

  /** How many columns rows are matched by: without a key, all of them. */
  public final int matchColumns;

  /** By column: null where values have to be equal. */
  final @Nullable Tolerance[] tolerances;

  /** The columns that are expected to change. */
  public final BitSet expected = new BitSet();

  /** Whether a batch's last column says which rows are selected. */
  final boolean selective;

  private final boolean ignoresCase;
  private final boolean isEmptyNull;
  private final long seed = new Random().nextLong();

  public RowLayout(Comparison asked, Alignment alignment, boolean selective) {
    this.columns = new ArrayList<>(alignment.key());
    this.columns.addAll(alignment.values());
    this.keyColumns = alignment.key().size();
    this.matchColumns = keyColumns > 0 ? keyColumns : columns.size();
    this.tolerances = new Tolerance[columns.size()];
    this.selective = selective;
    this.ignoresCase = asked.ignoresCase();
    this.isEmptyNull = asked.isEmptyNull();
    for (String name : asked.expectChanged()) {
      alignment.position("--expect-changed", name).ifPresent(i -> expected.set(keyColumns + i));
    }
    for (Tolerance tolerance : asked.tolerances()) {
      alignment
          .position("--tolerance", tolerance.column())
          .ifPresent(i -> tolerate(keyColumns + i, tolerance));
    }
  }

  private void tolerate(int column, Tolerance tolerance) {
    if (!(tolerance.isOfTime() ? columns.get(column).isTime() : columns.get(column).isNumeric())) {
      throw TablewrightException.invalid(
          "--tolerance",
          tolerance.column() + " is " + columns.get(column).common().dataType().catalogString(),
          "Give a number for numeric columns, and a length such as 1ms for times. Two text files need --schema");
    }
    Tolerance earlier = tolerances[column];
    tolerances[column] = earlier == null ? tolerance : earlier.or(tolerance);
  }

  public boolean isKeyed() {
    return keyColumns > 0;
  }

  /** The codecs by which the columns that are read of a side compare. */
  Codec[] codecs(Side side) {
    return read(side)
        .map(column -> LooseTextCodec.of(column.codec(side), ignoresCase, isEmptyNull))
        .toArray(Codec[]::new);
  }

  /** Those that keep a row as it is spelled. None where {@link #codecs} do. */
  Codec[] spellingCodecs(Side side) {
    boolean isLoose = (ignoresCase || isEmptyNull) && side != Side.BOTH;
    return read(side)
        .filter(any -> isLoose)
        .map(column -> column.codec(side))
        .toArray(Codec[]::new);
  }

  /** The columns that are read of a side. */
  public StructType fields(Side side) {
    return new StructType(read(side).map(column -> column.field(side)).toArray(StructField[]::new));
  }

  private Stream<ColumnPair> read(Side side) {
    return columns.stream().limit(side == Side.BOTH ? keyColumns : columns.size());
  }

  /** The columns as results have them. */
  public StructType schema() {
    return new StructType(columns.stream().map(ColumnPair::common).toArray(StructField[]::new));
  }

  Hashes newHashes() {
    return new Hashes(seed);
  }

  /** Starts {@code hashes} on a batch, and returns the hash of what each row is matched by. */
  long[] hashKeys(RowBatch batch, Codec[] codecs, Hashes hashes) throws IOException {
    hashes.reset(batch.rows());
    for (int i = 0; i < matchColumns; i++) {
      codecs[i].hash(batch.column(i), hashes);
    }
    long[] keys = new long[batch.rows()];
    for (int row = 0; row < keys.length; row++) {
      keys[row] = hashes.high(row);
    }
    return keys;
  }

  boolean isSelected(RowBatch batch, int row) throws IOException {
    return !selective || batch.lastColumn().isTrue(row);
  }

  /** Whether a side's rows need no more than counting: shared rows, where there is no key. */
  boolean onlyCounts(Side side) {
    return side == Side.BOTH && !isKeyed();
  }
}
