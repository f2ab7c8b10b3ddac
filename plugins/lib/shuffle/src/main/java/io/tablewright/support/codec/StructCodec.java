package io.tablewright.support.codec;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Structs, with their fields in the left side's order. */
final class StructCodec extends Codec {
  private static final long serialVersionUID = 1;

  private final List<Codec> fields;

  /** Where this side has each field. */
  private final int[] positions;

  private StructCodec(StructType type, List<Codec> fields, int[] positions) {
    super(type);
    this.fields = fields;
    this.positions = positions;
  }

  static Codec of(String[] names, List<Codec> fields, int[] positions) {
    StructType type = new StructType();
    for (int i = 0; i < names.length; i++) {
      type = type.add(names[i], fields.get(i).type());
    }
    return new StructCodec(type, fields, positions);
  }

  @Override
  void encodeValue(ValueSequence cells, int at, Buffer out) {
    ValueSequence struct = ((SparkCells) cells).getStruct(at, positions.length);
    int cell = out.beginCell();
    for (int i = 0; i < positions.length; i++) {
      fields.get(i).encode(struct, positions[i], out);
    }
    out.end(cell);
  }

  @Override
  Object decodeValue(CellReader cell) {
    CellReader children = cell.children();
    @Nullable Object[] values = new Object[positions.length];
    Arrays.setAll(values, i -> fields.get(i).decode(children.next()));
    return new GenericRowWithSchema(values, (StructType) type());
  }
}
