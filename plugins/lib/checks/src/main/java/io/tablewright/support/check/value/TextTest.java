package io.tablewright.support.check.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.batch.ByteWords;
import io.tablewright.support.column.DeclaredType;
import java.io.Serializable;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.StructField;

/** A test of texts. It remembers its answers for short ones, as codes repeat on every row. */
public final class TextTest implements ValueTest {
  private static final long serialVersionUID = 1;

  /** With its length, such a text fits two longs. */
  private static final int SHORT_BYTES = 15;

  private static final int SLOT_BITS = 11;

  private final boolean isPadded;
  private final PerThread accepts;

  /** Makes the predicate, which may keep state. */
  private interface PerThread extends Serializable {
    Predicate<String> open();
  }

  private TextTest(StructField column, PerThread accepts) {
    this.isPadded = DeclaredType.isPadded(column);
    this.accepts = accepts;
  }

  public static ValueTest of(StructField column, Accepts<String> accepts) {
    return new TextTest(column, () -> accepts::test);
  }

  /** Some part of the text must match. */
  public static ValueTest matching(StructField column, Pattern pattern) {
    return new TextTest(
        column,
        () -> {
          Matcher matcher = pattern.matcher("");
          return text -> matcher.reset(text).find();
        });
  }

  @Override
  public Finder open() {
    return new Answers();
  }

  private final class Answers implements Finder {
    private final Predicate<String> test = accepts.open();
    private final long[] heads = new long[1 << SLOT_BITS];
    private final long[] tails = new long[1 << SLOT_BITS];
    private final boolean[] passes = new boolean[1 << SLOT_BITS];

    @Override
    public void find(Vector values, int size, BitSet failing) {
      byte[] bytes = values.bytes();
      for (int row = 0; row < size; row++) {
        int start = values.start(row);
        int length = values.end(row) - start;
        if (!values.isNull(row)
            && !(length > SHORT_BYTES ? ask(bytes, start, length) : recall(bytes, start, length))) {
          failing.set(row);
        }
      }
    }

    private boolean recall(byte[] bytes, int start, int length) {
      long head = word(bytes, start, length);
      // No text's tail is zero, as that of an unused slot is.
      long tail = word(bytes, start + Long.BYTES, length - Long.BYTES) << Byte.SIZE | (length + 1);
      int slot = (int) (((head * 31 + tail) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
      if (heads[slot] != head || tails[slot] != tail) {
        heads[slot] = head;
        tails[slot] = tail;
        passes[slot] = ask(bytes, start, length);
      }
      return passes[slot];
    }

    private long word(byte[] bytes, int start, int length) {
      return length <= 0
          ? 0
          : ByteWords.padded(bytes, start)
              & (-1L >>> (Byte.SIZE * Math.max(0, Long.BYTES - length)));
    }

    private boolean ask(byte[] bytes, int start, int length) {
      String text = new String(bytes, start, length, UTF_8);
      return test.test(isPadded ? text.stripTrailing() : text);
    }
  }
}
