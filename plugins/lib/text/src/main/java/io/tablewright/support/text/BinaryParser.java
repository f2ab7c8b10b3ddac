package io.tablewright.support.text;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Typing;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.codec.DecoderException;
import org.apache.commons.codec.binary.Hex;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Bytes, in hexadecimal as databases print them, in Base64 by a format, or else as the text's. */
public final class BinaryParser extends ValueParser {
  private static final Pattern HEX = Pattern.compile("(?i)(0x|\\\\x)[0-9a-f]*+");

  private final StructField field;
  private final String format;

  BinaryParser(StructField field, Options options, Optional<String> format) {
    super(field, options);
    this.field = field;
    this.format = format.orElse("");
  }

  /** Why a column cannot hold so many bytes, or null if it can. */
  public static @Nullable String excess(StructField field, int length) {
    long most =
        field.metadata().contains(Typing.MAX_BYTES)
            ? field.metadata().getLong(Typing.MAX_BYTES)
            : length;
    return length > most ? "longer than " + most + " bytes" : null;
  }

  @Override
  public @Nullable String parse(byte[] text, int from, int to, Vector out) {
    return standsForNull(text, from, to) ? parseNull(out) : parseTrimmed(text, from, to, out);
  }

  @Override
  @Nullable String parseTrimmed(byte[] text, int from, int to, Vector out) {
    byte[] bytes = Arrays.copyOfRange(text, from, to);
    String written = new String(bytes, StandardCharsets.ISO_8859_1);
    try {
      if (format.equals("base64")) {
        bytes = Base64.getDecoder().decode(bytes);
      } else if (HEX.matcher(written).matches()) {
        bytes = Hex.decodeHex(written.substring(2));
      } else if (format.equals("hex")) {
        bytes = Hex.decodeHex(written);
      }
    } catch (DecoderException | IllegalArgumentException malformed) {
      return format.equals("base64") ? "not Base64" : "not whole bytes in hexadecimal";
    }
    String excess = excess(field, bytes.length);
    if (excess == null) {
      out.add(bytes, 0, bytes.length);
    }
    return excess;
  }
}
