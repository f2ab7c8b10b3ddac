package io.tablewright.support.codec;

import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.collection.mutable.ArrayBuffer;

/** Arrays, whose order matters. */
final class ArrayCodec extends Codec {
  private static final long serialVersionUID = 1;

  private final Codec item;

  ArrayCodec(Codec item) {
    super(DataTypes.createArrayType(item.type()));
    this.item = item;
  }

  @Override
  void encodeValue(ValueSequence cells, int at, Buffer out) {
    ValueSequence items = ((SparkCells) cells).getArray(at);
    int cell = out.beginCell();
    for (int i = 0; i < items.size(); i++) {
      item.encode(items, i, out);
    }
    out.end(cell);
  }

  @Override
  Object decodeValue(CellReader cell) {
    ArrayBuffer<@Nullable Object> items = new ArrayBuffer<>();
    for (CellReader children = cell.children(); children.hasNext(); ) {
      items.$plus$eq(item.decode(children.next()));
    }
    return items;
  }
}
