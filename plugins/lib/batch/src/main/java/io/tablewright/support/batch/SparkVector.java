package io.tablewright.support.batch;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.VectorValues;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A vector as Spark reads it, without a copy. */
final class SparkVector extends ColumnVector {
  private final Vector vector;

  SparkVector(DataType type, Vector vector) {
    super(type);
    this.vector = vector;
  }

  @Override
  public boolean hasNull() {
    return numNulls() > 0;
  }

  @Override
  public int numNulls() {
    return (int) IntStream.range(0, vector.size()).filter(vector::isNull).count();
  }

  @Override
  public boolean isNullAt(int row) {
    return vector.isNull(row);
  }

  @Override
  public boolean getBoolean(int row) {
    return vector.number(row) != 0;
  }

  @Override
  public byte getByte(int row) {
    return (byte) vector.number(row);
  }

  @Override
  public short getShort(int row) {
    return (short) vector.number(row);
  }

  @Override
  public int getInt(int row) {
    return (int) vector.number(row);
  }

  @Override
  public long getLong(int row) {
    return vector.number(row);
  }

  @Override
  public float getFloat(int row) {
    return Float.intBitsToFloat(getInt(row));
  }

  @Override
  public double getDouble(int row) {
    return Double.longBitsToDouble(getLong(row));
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    if (isNullAt(row)) {
      return null;
    }
    return vector.isOfBytes()
        ? Decimal.apply(VectorValues.decimal(vector, row, scale), precision, scale)
        : Decimal.createUnsafe(getLong(row), precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    int start = vector.start(row);
    return isNullAt(row)
        ? null
        : UTF8String.fromBytes(vector.bytes(), start, vector.end(row) - start);
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return isNullAt(row) ? null : VectorValues.bytes(vector, row);
  }

  @Override
  public ColumnarArray getArray(int row) {
    throw notNested();
  }

  @Override
  public ColumnarMap getMap(int row) {
    throw notNested();
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    throw notNested();
  }

  @Override
  public void close() {}

  private UnsupportedOperationException notNested() {
    return new UnsupportedOperationException(type.simpleString() + " has no parts");
  }
}
