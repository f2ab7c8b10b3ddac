package io.tablewright.support.check.value;

import io.tablewright.api.batch.Vector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** A text must have a number of characters, or a binary value a number of bytes. */
public final class LengthTest implements ValueTest {
  private static final long serialVersionUID = 1;

  private static final int MAX_BYTES_PER_CHARACTER = 4;

  private final boolean isText;
  private final long least;
  private final long most;

  public LengthTest(DataType type, long least, long most) {
    this.isText = type.equals(DataTypes.StringType);
    this.least = least;
    this.most = most;
  }

  @Override
  public Finder open() {
    return (values, size, failing) -> {
      for (int row = 0; row < size; row++) {
        int bytes = values.end(row) - values.start(row);
        int fewest = (bytes + MAX_BYTES_PER_CHARACTER - 1) / MAX_BYTES_PER_CHARACTER;
        if ((bytes > most || fewest < least) && !values.isNull(row)) {
          int length = isText ? characters(values, row) : bytes;
          if (length < least || length > most) {
            failing.set(row);
          }
        }
      }
    };
  }

  /** In UTF-8, each character has one byte that does not begin with the bits 10. */
  private static int characters(Vector values, int row) {
    byte[] bytes = values.bytes();
    int characters = 0;
    for (int at = values.start(row), end = values.end(row); at < end; at++) {
      characters += (bytes[at] & 0xC0) == 0x80 ? 0 : 1;
    }
    return characters;
  }
}
