package io.tablewright.support.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HashesTest {
  /** NULL, and words that differ by a sign, a carry or their top bit. */
  private static final Long[] WORDS = {
    null,
    0L,
    1L,
    -1L,
    2L,
    -2L,
    3L,
    1L << 31,
    1L << 32,
    1L << 33,
    Long.MIN_VALUE,
    Long.MAX_VALUE,
    Long.MIN_VALUE + 1
  };

  @ParameterizedTest
  @ValueSource(longs = {0x243f6a8885a308d3L, 0x13198a2e03707344L, 0xa4093822299f31d1L})
  void evenOneHalfTellsApartAllRowsOfConfusableWords(long seed) {
    int width = 5;
    int rows = (int) Math.pow(WORDS.length, width);
    Hashes hashes = new Hashes(seed);
    hashes.reset(rows);
    for (int row = 0; row < rows; row++) {
      for (int column = 0, digits = row; column < width; column++, digits /= WORDS.length) {
        Long word = WORDS[digits % WORDS.length];
        if (word == null) {
          hashes.addNull(row);
        } else {
          hashes.add(row, word);
        }
      }
    }
    assertThat(IntStream.range(0, rows).mapToLong(hashes::high).distinct().count()).isEqualTo(rows);
    assertThat(IntStream.range(0, rows).mapToLong(hashes::low).distinct().count()).isEqualTo(rows);
  }

  @Test
  void itMattersWhereOneTextEndsAndTheNextBegins() {
    byte[] zeros = new byte[40];
    Hashes hashes = new Hashes(0x452821e638d01377L);
    hashes.reset(zeros.length);
    for (int cut = 0; cut < zeros.length; cut++) {
      hashes.accept(cut, zeros, 0, cut);
      hashes.accept(cut, zeros, cut, zeros.length - cut);
    }
    assertThat(IntStream.range(0, zeros.length).mapToLong(hashes::high)).doesNotHaveDuplicates();
  }
}
