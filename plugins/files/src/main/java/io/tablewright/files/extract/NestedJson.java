package io.tablewright.files.extract;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.SparkValues;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Writes arrays, maps and structs as JSON. Their parts are spelled as columns are. */
final class NestedJson {
  private final Function<DataType, ValueSpelling> spelling;
  private final Part whole;

  private interface Part {
    void write(SpecializedGetters from, int at, TextBuffer out);
  }

  NestedJson(DataType type, Function<DataType, ValueSpelling> spelling) {
    this.spelling = spelling;
    this.whole = part(type);
  }

  void write(Vector values, int row, TextBuffer out) {
    whole.write(SparkValues.unpack(values, row), 0, out);
  }

  private Part part(DataType type) {
    Part present =
        type instanceof ArrayType
            ? array((ArrayType) type)
            : type instanceof MapType
                ? map((MapType) type)
                : type instanceof StructType ? struct((StructType) type) : leaf(type);
    return (from, at, out) -> {
      if (from.isNullAt(at)) {
        out.put("null");
      } else {
        present.write(from, at, out);
      }
    };
  }

  private Part array(ArrayType type) {
    Part item = part(type.elementType());
    return (from, at, out) -> {
      ArrayData items = from.getArray(at);
      list("[]", items.numElements(), i -> item.write(items, i, out), out);
    };
  }

  private Part map(MapType type) {
    Part key = part(type.keyType());
    Part value = part(type.valueType());
    TextBuffer name = new TextBuffer();
    return (from, at, out) -> {
      MapData entries = from.getMap(at);
      IntConsumer entry =
          i -> {
            name.clear();
            key.write(entries.keyArray(), i, name);
            if (name.bytes()[0] == '"') {
              out.put(name.bytes(), 0, name.size());
            } else {
              ValueSpelling.quoteJson(name, out);
            }
            out.put(':');
            value.write(entries.valueArray(), i, out);
          };
      list("{}", entries.numElements(), entry, out);
    };
  }

  private Part struct(StructType type) {
    List<Part> parts =
        Stream.of(type.fields()).map(field -> part(field.dataType())).collect(toList());
    List<String> names =
        Stream.of(type.fieldNames()).map(ValueSpelling::quotedJson).collect(toList());
    return (from, at, out) -> {
      InternalRow fields = from.getStruct(at, parts.size());
      IntConsumer field =
          i -> {
            out.put(names.get(i));
            out.put(':');
            parts.get(i).write(fields, i, out);
          };
      list("{}", parts.size(), field, out);
    };
  }

  private Part leaf(DataType type) {
    ValueSpelling text = spelling.apply(type);
    SparkValues form = new SparkValues(type);
    Vector one = new Vector(type);
    return (from, at, out) -> {
      one.truncate(0);
      form.add(from, at, one);
      text.writeJson(one, 0, out);
    };
  }

  private static void list(String brackets, int size, IntConsumer item, TextBuffer out) {
    out.put(brackets.charAt(0));
    for (int i = 0; i < size; i++) {
      if (i > 0) {
        out.put(',');
      }
      item.accept(i);
    }
    out.put(brackets.charAt(1));
  }
}
