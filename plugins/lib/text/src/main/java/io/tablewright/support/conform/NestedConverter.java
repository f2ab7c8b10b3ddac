package io.tablewright.support.conform;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.column.SparkValues;
import io.tablewright.support.text.RejectedPart;
import io.tablewright.support.text.TextRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Fits the parts of an array, a map or a struct as columns are fitted. Fields match by name. */
final class NestedConverter implements ColumnConformer.Converter {
  private final SparkValues source;
  private final SparkValues target;
  private final Part whole;

  /** Converts a value in Spark's internal form. */
  private interface Part {
    @Nullable Object convert(@Nullable Object value) throws RejectedPart;
  }

  private NestedConverter(DataType from, DataType to, Part whole) {
    this.source = new SparkValues(from);
    this.target = new SparkValues(Schemas.plain(to));
    this.whole = whole;
  }

  /** Nothing if the two types have different shapes. */
  static Optional<ColumnConformer.Converter> between(DataType from, DataType to, TextRules rules) {
    return part(from, to, rules).map(whole -> new NestedConverter(from, to, whole));
  }

  @Override
  public @Nullable String convert(Vector in, int row, Vector out) {
    try {
      target.add(whole.convert(source.get(in, row)), out);
      return null;
    } catch (RejectedPart misfit) {
      return misfit.getMessage();
    }
  }

  private static Optional<Part> part(DataType from, DataType to, TextRules rules) {
    if (from instanceof NullType || from.catalogString().equals(to.catalogString())) {
      return Optional.of(value -> value);
    }
    if (from instanceof ArrayType && to instanceof ArrayType) {
      return items(((ArrayType) from).elementType(), ((ArrayType) to).elementType(), rules);
    }
    if (from instanceof MapType && to instanceof MapType) {
      return map((MapType) from, (MapType) to, rules);
    }
    if (from instanceof StructType && to instanceof StructType) {
      return struct((StructType) from, (StructType) to, rules);
    }
    return Schemas.isNested(from) ? Optional.empty() : leaf(from, to, rules);
  }

  private static Optional<Part> items(DataType from, DataType to, TextRules rules) {
    return part(from, to, rules)
        .map(
            item ->
                value -> {
                  if (value == null) {
                    return null;
                  }
                  ArrayData given = (ArrayData) value;
                  @Nullable Object[] items = new Object[given.numElements()];
                  for (int i = 0; i < items.length; i++) {
                    items[i] = item.convert(given.get(i, from));
                  }
                  return new GenericArrayData(items);
                });
  }

  /** Keys keep their type, as two of them could otherwise become one. */
  private static Optional<Part> map(MapType from, MapType to, TextRules rules) {
    return items(from.valueType(), to.valueType(), rules)
        .filter(any -> from.keyType() instanceof NullType || from.keyType().equals(to.keyType()))
        .map(
            values ->
                value ->
                    value == null
                        ? null
                        : new ArrayBasedMapData(
                            ((MapData) value).keyArray(),
                            (ArrayData) values.convert(((MapData) value).valueArray())));
  }

  private static Optional<Part> struct(StructType from, StructType to, TextRules rules) {
    int[] positions =
        Stream.of(to.fieldNames()).mapToInt(name -> ColumnNames.indexOf(from, name)).toArray();
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < positions.length && positions[i] >= 0; i++) {
      part(from.apply(positions[i]).dataType(), to.apply(i).dataType(), rules)
          .ifPresent(parts::add);
    }
    if (parts.size() != to.size() || parts.size() != from.size()) {
      return Optional.empty();
    }
    return Optional.of(
        value -> {
          if (value == null) {
            return null;
          }
          @Nullable Object[] fields = new Object[positions.length];
          for (int i = 0; i < fields.length; i++) {
            fields[i] =
                parts
                    .get(i)
                    .convert(
                        ((InternalRow) value)
                            .get(positions[i], from.apply(positions[i]).dataType()));
          }
          return new GenericInternalRow(fields);
        });
  }

  private static Optional<Part> leaf(DataType from, DataType to, TextRules rules) {
    ColumnConformer column =
        new ColumnConformer(
            0,
            DataTypes.createStructField("item", from, true),
            DataTypes.createStructField("item", to, true),
            rules.canonical(),
            true);
    if (!column.isPossible()) {
      return Optional.empty();
    }
    ColumnConformer.Converter converter = column.converter();
    SparkValues source = new SparkValues(from);
    SparkValues target = new SparkValues(Schemas.plain(to));
    Vector in = new Vector(from);
    return Optional.of(
        value -> {
          in.truncate(0);
          source.add(value, in);
          // A text that is taken from a vector shares its bytes, so each value needs its own.
          Vector out = new Vector(Schemas.plain(to));
          String reason = converter.convert(in, 0, out);
          if (reason != null) {
            throw new RejectedPart(reason);
          }
          return target.get(out, 0);
        });
  }
}
