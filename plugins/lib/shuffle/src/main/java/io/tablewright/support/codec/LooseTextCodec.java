package io.tablewright.support.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntConsumer;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;

/** Text that compares without regard to letter case, or that is NULL where it is empty. */
public final class LooseTextCodec extends Codec {
  private static final long serialVersionUID = 1;
  private static final Scalar TEXT = new Scalar(DataTypes.StringType);

  private final boolean ignoresCase;
  private final boolean isEmptyNull;

  private LooseTextCodec(boolean ignoresCase, boolean isEmptyNull) {
    super(DataTypes.StringType);
    this.ignoresCase = ignoresCase;
    this.isEmptyNull = isEmptyNull;
  }

  /** The codec itself, unless it reads text and a rule is relaxed. */
  public static Codec of(Codec exact, boolean ignoresCase, boolean isEmptyNull) {
    boolean isText = exact instanceof BytesCodec && exact.type() instanceof StringType;
    return isText && (ignoresCase || isEmptyNull)
        ? new LooseTextCodec(ignoresCase, isEmptyNull)
        : exact;
  }

  /** One form for all texts that differ only in letter case, where ß is ss and ς is σ. */
  public static String fold(String text) {
    return text.toLowerCase(Locale.ROOT).replace("ß", "ss").replace('ς', 'σ');
  }

  @Override
  public void hash(ValueSequence column, Hashes hashes) {
    ValueSequence.ByteSink sink = loose(hashes, hashes::addNull);
    for (int row = 0; row < column.size(); row++) {
      if (column.isNull(row)) {
        hashes.addNull(row);
      } else {
        column.show(row, TEXT, sink);
      }
    }
  }

  @Override
  void encodeValue(ValueSequence cells, int at, Buffer out) {
    cells.show(at, TEXT, loose(out, row -> out.putNullCell()));
  }

  private ValueSequence.ByteSink loose(ValueSequence.ByteSink texts, IntConsumer nulls) {
    return (at, bytes, from, length) -> {
      if (length == 0 && isEmptyNull) {
        nulls.accept(at);
      } else if (ignoresCase) {
        byte[] folded = fold(Arrays.copyOfRange(bytes, from, from + length));
        texts.accept(at, folded, 0, folded.length);
      } else {
        texts.accept(at, bytes, from, length);
      }
    };
  }

  private static byte[] fold(byte[] text) {
    int bits = 0;
    for (int at = 0; at < text.length; at++) {
      bits |= text[at];
      text[at] = text[at] >= 'A' && text[at] <= 'Z' ? (byte) (text[at] + 'a' - 'A') : text[at];
    }
    if (bits >= 0) {
      return text;
    }
    // Decoding would make all bytes that are not UTF-8 one character.
    String decoded = new String(text, UTF_8);
    return Arrays.equals(decoded.getBytes(UTF_8), text) ? fold(decoded).getBytes(UTF_8) : text;
  }

  @Override
  Object decodeValue(CellReader cell) {
    return new String(cell.content(), UTF_8);
  }
}
