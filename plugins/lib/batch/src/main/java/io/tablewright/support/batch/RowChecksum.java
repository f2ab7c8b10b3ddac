package io.tablewright.support.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.support.column.SparkValues;
import io.tablewright.support.column.WideDecimals;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A sum of the hashes of some rows, whatever their order, to tell whether a copy gives them back.
 * It is taken as the rows are read, so a source that is being copied is not read again for it.
 */
public final class RowChecksum {
  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final long NULL = 0x5851F42D4C957F2DL;

  private final TransformedData<Long> rows;

  public RowChecksum(Engine engine, Data source) throws IOException {
    StructType schema = source.schema();
    this.rows =
        new TransformedData<>(
            engine, source, schema, (input, done) -> new Summing(input, schema, done));
  }

  public static long of(Engine engine, Data data) throws IOException {
    return new RowChecksum(engine, data).value();
  }

  /** The source's rows. Once they have been read to their end, {@link #value} costs nothing. */
  public Data rows() {
    return rows;
  }

  public long value() throws IOException {
    return rows.findings().stream().mapToLong(Long::longValue).sum();
  }

  private static long mix(long hash, long word) {
    long mixed = (hash ^ word) * MIXER;
    return mixed ^ (mixed >>> Integer.SIZE);
  }

  private static long mix(long seed, byte[] bytes, int from, int to) {
    long hash = mix(seed, (long) to - from);
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      hash = mix(hash, ByteWords.get(bytes, at));
    }
    long rest = 0;
    for (; at < to; at++) {
      rest = rest << Byte.SIZE | Byte.toUnsignedInt(bytes[at]);
    }
    return mix(hash, rest);
  }

  /** For the values that have more than one form in a vector, by Spark's internal objects. */
  private static long mix(long seed, @Nullable Object value, DataType declared) {
    DataType type = SparkValues.internal(declared);
    long hash = seed;
    if (value instanceof InternalRow) {
      for (int i = 0; i < ((StructType) type).size(); i++) {
        DataType field = ((StructType) type).apply(i).dataType();
        hash = mix(hash, ((InternalRow) value).get(i, field), field);
      }
    } else if (value instanceof ArrayData) {
      DataType item = ((ArrayType) type).elementType();
      hash = mix(hash, ((ArrayData) value).numElements());
      for (int i = 0; i < ((ArrayData) value).numElements(); i++) {
        hash = mix(hash, ((ArrayData) value).get(i, item), item);
      }
    } else if (value instanceof MapData) {
      MapType map = (MapType) type;
      hash = mix(hash, ((MapData) value).keyArray(), DataTypes.createArrayType(map.keyType()));
      hash = mix(hash, ((MapData) value).valueArray(), DataTypes.createArrayType(map.valueType()));
    } else if (value != null) {
      byte[] bytes = value instanceof byte[] ? (byte[]) value : value.toString().getBytes(UTF_8);
      hash = mix(hash, bytes, 0, bytes.length);
    }
    return mix(hash, value == null ? NULL : 1);
  }

  private static final class Summing extends Projection {
    private final StructField[] fields;
    private final SparkValues[] values;
    private final Consumer<Long> done;
    private long total;

    Summing(BatchReader input, StructType schema, Consumer<Long> done) {
      super(input, schema.size());
      this.fields = schema.fields();
      this.values = SparkValues.of(schema);
      this.done = done;
    }

    @Override
    public int next() throws IOException {
      int count = super.next();
      if (count == 0) {
        done.accept(total);
        return 0;
      }
      long[] hashes = new long[count];
      Arrays.fill(hashes, MIXER);
      for (int index = 0; index < fields.length; index++) {
        add(index, column(index), hashes);
      }
      total += Arrays.stream(hashes).sum();
      return count;
    }

    private void add(int index, Vector column, long[] hashes) {
      DataType type = fields[index].dataType();
      boolean isFlat = Vector.holds(type);
      boolean isDecimal = type instanceof DecimalType;
      boolean isDouble = type.equals(DataTypes.DoubleType);
      boolean isFloat = type.equals(DataTypes.FloatType);
      for (int row = 0; row < hashes.length; row++) {
        long bits = column.number(row);
        if (column.isNull(row)) {
          hashes[row] = mix(mix(hashes[row], NULL), NULL);
        } else if (!isFlat) {
          hashes[row] = mix(hashes[row], values[index].get(column, row), type);
        } else if (column.isOfBytes()) {
          hashes[row] =
              mix(
                  hashes[row],
                  column.bytes(),
                  isDecimal ? WideDecimals.start(column, row) : column.start(row),
                  column.end(row));
        } else {
          // A table of text does not keep the bits of a NaN.
          boolean isNan =
              isDouble
                  ? Double.isNaN(Double.longBitsToDouble(bits))
                  : isFloat && Float.isNaN(Float.intBitsToFloat((int) bits));
          hashes[row] = mix(hashes[row], isNan ? -1 : bits);
        }
      }
    }
  }
}
