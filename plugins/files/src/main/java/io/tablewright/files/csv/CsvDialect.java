package io.tablewright.files.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;
import java.io.Serializable;

/** How the fields of a line are told apart. */
@AutoValue
public abstract class CsvDialect implements Serializable {
  private static final long serialVersionUID = 1;

  /** Stands for a quote or an escape that there is not. UTF-8 has no such byte. */
  static final byte NONE = (byte) 0xFF;

  /** Each line is one field. */
  static final CsvDialect LINES = of("\0", "", "");

  public abstract String delimiter();

  abstract byte quote();

  abstract byte escape();

  /** An empty quote or escape is none. */
  public static CsvDialect of(String delimiter, String quote, String escape) {
    if ((!quote.isEmpty() && delimiter.contains(quote))
        || (!escape.isEmpty() && delimiter.contains(escape))) {
      throw TablewrightException.invalid(
          "--delimiter", "it holds the quote or the escape", "Check all three");
    }
    // A quote that escapes itself is what RFC 4180 has anyway.
    return new AutoValue_CsvDialect(
        delimiter, byteOf(quote), escape.equals(quote) ? NONE : byteOf(escape));
  }

  private static byte byteOf(String character) {
    return character.isEmpty() ? NONE : (byte) character.charAt(0);
  }

  final byte[] delimiterBytes() {
    return delimiter().getBytes(UTF_8);
  }
}
