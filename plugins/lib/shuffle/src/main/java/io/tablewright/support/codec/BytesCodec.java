package io.tablewright.support.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.spark.sql.types.DataType;

/** Text and binary values, which compare byte for byte. */
final class BytesCodec extends Codec {
  private static final long serialVersionUID = 1;

  private final Scalar source;

  BytesCodec(DataType type) {
    super(type);
    this.source = new Scalar(type);
  }

  @Override
  public void hash(ValueSequence column, Hashes hashes) {
    for (int row = 0; row < column.size(); row++) {
      if (column.isNull(row)) {
        hashes.addNull(row);
      } else {
        column.show(row, source, hashes);
      }
    }
  }

  @Override
  void encodeValue(ValueSequence cells, int at, Buffer out) {
    cells.show(at, source, out);
  }

  @Override
  Object decodeValue(CellReader cell) {
    return source.kind == Scalar.Kind.STRING ? new String(cell.content(), UTF_8) : cell.content();
  }
}
