package io.tablewright.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Options;
import io.tablewright.support.batch.ByteWords;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** The usual words for true and false, in any letter case. */
final class BooleanParser extends ValueParser {
  /** False and true by turns. */
  private static final long[] WORDS =
      Stream.of("false", "true", "0", "1", "no", "yes", "n", "y", "f", "t", "off", "on", "否", "是")
          .map(word -> word.getBytes(UTF_8))
          .mapToLong(word -> packed(word, 0, word.length))
          .toArray();

  private static final long[] USUAL = {ByteWords.of("false"), ByteWords.of("true")};

  BooleanParser(StructField field, Options options) {
    super(field, options);
  }

  @Override
  void readUsual(Texts texts, long[] values, int first) {
    for (int row = 0; row < texts.size; row++) {
      values[first + row] = usual(texts.bytes, texts.starts[row], texts.ends[row]);
    }
  }

  /** Without a branch on which of the two it is, as that is anyone's guess. */
  private static long usual(byte[] text, int from, int to) {
    int truth = (to - from - 5) >>> (Integer.SIZE - 1);
    return ByteWords.upTo(text, from, to) == USUAL[truth] && to - from + truth == 5
        ? truth
        : UNUSUAL;
  }

  @Override
  @Nullable String parseTrimmed(byte[] text, int from, int to, Vector out) {
    long word = to - from < Long.BYTES ? packed(text, from, to) : 0;
    for (int i = 0; i < WORDS.length; i++) {
      if (WORDS[i] == word) {
        out.add(i % 2);
        return null;
      }
    }
    return "not true or false";
  }

  /** A short word in lower case, as one number. */
  private static long packed(byte[] text, int from, int to) {
    long word = 1;
    for (int i = from; i < to; i++) {
      int letter = text[i] & 0xFF;
      word = word << Byte.SIZE | (letter >= 'A' && letter <= 'Z' ? letter + 'a' - 'A' : letter);
    }
    return word;
  }
}
