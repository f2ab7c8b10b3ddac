package io.tablewright.describe;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.codec.Codec;
import io.tablewright.support.codec.Hashes;
import io.tablewright.support.codec.ValueSequence;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.VectorValues;
import io.tablewright.support.shuffle.KeyHasher;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Hex;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One column's NULLs, bounds and distinct values. */
final class Profile implements Serializable {
  static final StructType COLUMNS =
      new StructType()
          .add("nulls", DataTypes.LongType)
          .add("distinct", DataTypes.LongType)
          .add("estimated", DataTypes.BooleanType)
          .add("min", DataTypes.StringType)
          .add("max", DataTypes.StringType);

  private static final long serialVersionUID = 1;

  private final DataType type;
  private final DistinctCount distinct = new DistinctCount();
  private long rows;
  private long nulls;

  /** The least and the greatest value, as a {@link Row} has them. */
  private final List<@Nullable Object> bounds = new ArrayList<>();

  private Profile(DataType type) {
    this.type = type;
  }

  /** Those of all columns, in one scan. */
  static List<Profile> of(Engine engine, Data data) throws IOException {
    StructType schema = data.schema();
    List<Codec> codecs = KeyHasher.codecs(schema, engine.timeZone());
    List<Profile> all = empty(schema);
    for (List<Profile> part :
        Batches.of(engine, data)
            .map(
                "Profiling",
                2 * engine.cores(),
                (split, rows, storage) -> of(rows, schema, codecs))) {
      for (int i = 0; i < all.size(); i++) {
        all.get(i).add(part.get(i));
      }
    }
    return all;
  }

  private static List<Profile> empty(StructType schema) {
    return Stream.of(schema.fields())
        .map(column -> new Profile(column.dataType()))
        .collect(toList());
  }

  private static List<Profile> of(BatchReader reader, StructType schema, List<Codec> codecs)
      throws IOException {
    List<Profile> profiles = empty(schema);
    Hashes hashes = new Hashes(0);
    for (int rows = reader.next(); rows > 0; rows = reader.next()) {
      for (int i = 0; i < profiles.size(); i++) {
        Vector column = reader.column(i);
        hashes.reset(rows);
        codecs.get(i).hash(ValueSequence.of(column, schema.apply(i).dataType()), hashes);
        profiles.get(i).add(column, rows, hashes);
      }
    }
    return profiles;
  }

  private void add(Vector column, int size, Hashes hashes) {
    ValueOrder order = ValueOrder.of(type);
    int least = -1;
    int greatest = -1;
    for (int row = 0; row < size; row++) {
      if (column.isNull(row)) {
        nulls++;
        continue;
      }
      distinct.add(hashes.high(row));
      least = least < 0 || order.compare(column, row, least) < 0 ? row : least;
      greatest = greatest < 0 || order.compare(column, row, greatest) > 0 ? row : greatest;
    }
    rows += size;
    if (least >= 0 && Vector.holds(type)) {
      widen(
          Arrays.asList(
              VectorValues.get(column, least, type), VectorValues.get(column, greatest, type)));
    }
  }

  private void add(Profile other) {
    rows += other.rows;
    nulls += other.nulls;
    distinct.addAll(other.distinct);
    widen(other.bounds);
  }

  private void widen(List<@Nullable Object> more) {
    bounds.addAll(more);
    Vector all = new Vector(type);
    bounds.forEach(value -> VectorValues.add(all, value, type));
    ValueOrder order = ValueOrder.of(type);
    List<@Nullable Object> sorted =
        IntStream.range(0, all.size())
            .boxed()
            .sorted((one, other) -> order.compare(all, one, other))
            .<@Nullable Object>map(bounds::get)
            .collect(toList());
    bounds.clear();
    if (!sorted.isEmpty()) {
      bounds.add(sorted.get(0));
      bounds.add(sorted.get(sorted.size() - 1));
    }
  }

  long rows() {
    return rows;
  }

  /** For the {@link #COLUMNS}. */
  List<@Nullable Object> values() {
    return Arrays.asList(
        nulls, Math.min(rows - nulls, distinct.count()), !distinct.isExact(), bound(0), bound(1));
  }

  private @Nullable String bound(int end) {
    Object value = bounds.isEmpty() ? null : bounds.get(end);
    if (value instanceof BigDecimal) {
      return ((BigDecimal) value).toPlainString();
    }
    return value == null
        ? null
        : Excerpts.of(
            value instanceof byte[] ? Hex.encodeHexString((byte[]) value) : value.toString());
  }
}
