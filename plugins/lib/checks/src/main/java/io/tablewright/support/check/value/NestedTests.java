package io.tablewright.support.check.value;

import io.tablewright.support.column.SparkValues;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Tests of arrays, maps and structs as a whole. */
public final class NestedTests {
  private NestedTests() {}

  /** Counts an array's items, a map's entries, or the fields of a struct that are not NULL. */
  public static ValueTest size(DataType type, Operator operator, long bound) {
    return of(type, value -> operator.holds(Long.compare(sizeOf(value), bound)));
  }

  public static ValueTest distinctItems(ArrayType type) {
    return of(
        type,
        value -> {
          ArrayData items = (ArrayData) value;
          Set<@Nullable Object> seen = new HashSet<>();
          return IntStream.range(0, items.numElements())
              .mapToObj(at -> items.get(at, type.elementType()))
              .allMatch(
                  item -> seen.add(item instanceof byte[] ? ByteBuffer.wrap((byte[]) item) : item));
        });
  }

  private static long sizeOf(Object value) {
    if (value instanceof InternalRow) {
      InternalRow fields = (InternalRow) value;
      return IntStream.range(0, fields.numFields()).filter(at -> !fields.isNullAt(at)).count();
    }
    return value instanceof MapData
        ? ((MapData) value).numElements()
        : ((ArrayData) value).numElements();
  }

  private static ValueTest of(DataType type, ValueTest.Accepts<Object> accepts) {
    return () ->
        (values, size, failing) -> {
          for (int row = 0; row < size; row++) {
            if (!values.isNull(row)
                && !accepts.test(SparkValues.unpack(values, row).get(0, type))) {
              failing.set(row);
            }
          }
        };
  }
}
