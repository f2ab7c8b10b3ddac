package io.tablewright.jdbc.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SqlRowsTest {
  private static final Pattern BOUND = Pattern.compile("k (>|<=) (-?\\d+)");

  @Test
  void everyKeyLiesInExactlyOneSlice() {
    Random random = new Random(6);
    long[] edges = {Long.MIN_VALUE, -1, 0, 1, 2, Long.MAX_VALUE};
    for (int round = 0; round < 500; round++) {
      long[] keys =
          LongStream.generate(
                  () -> random.nextBoolean() ? edges[random.nextInt(6)] : random.nextLong())
              .limit(6)
              .toArray();
      List<String> slices =
          SqlRows.slice(
              "k", Math.min(keys[0], keys[1]), Math.max(keys[0], keys[1]), 2 + random.nextInt(9));

      assertThat(slices).filteredOn(slice -> slice.endsWith(" OR k IS NULL")).hasSize(1);
      for (long key : keys) {
        assertThat(slices).as("for %d", key).filteredOn(slice -> holds(slice, key)).hasSize(1);
      }
    }
  }

  private static boolean holds(String slice, long key) {
    return BOUND
        .matcher(slice)
        .results()
        .allMatch(bound -> bound.group(1).equals(">") == key > Long.parseLong(bound.group(2)));
  }
}
