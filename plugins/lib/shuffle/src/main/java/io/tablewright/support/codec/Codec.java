package io.tablewright.support.codec;

import java.io.Serializable;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Reads one side's values of a column, and puts them in a form that it shares with the other side's
 * codec: two values are equal exactly when their cells are, and then so are their hashes.
 */
public abstract class Codec implements Serializable {
  private static final long serialVersionUID = 1;

  private final DataType type;

  Codec(DataType type) {
    this.type = type;
  }

  /** The type of decoded values, which holds the values of both sides without loss. */
  public final DataType type() {
    return type;
  }

  /** Writes a value as one cell. */
  public final void encode(ValueSequence cells, int at, Buffer out) {
    if (cells.isNull(at)) {
      out.putNullCell();
    } else {
      encodeValue(cells, at, out);
    }
  }

  /** The value of a cell of either side, as a {@link Row} holds it, with java.time's classes. */
  public final @Nullable Object decode(CellReader cell) {
    return cell.isNull() ? null : decodeValue(cell);
  }

  /** Adds a column to the hashes of its rows. */
  public void hash(ValueSequence column, Hashes hashes) {
    Buffer buffer = new Buffer();
    for (int row = 0; row < column.size(); row++) {
      encode(column, row, buffer);
      buffer.drainTo(hashes, row);
    }
  }

  abstract void encodeValue(ValueSequence cells, int at, Buffer out);

  abstract Object decodeValue(CellReader cell);
}
