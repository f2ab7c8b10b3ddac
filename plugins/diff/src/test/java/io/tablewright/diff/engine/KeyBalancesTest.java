package io.tablewright.diff.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.support.shuffle.Side;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class KeyBalancesTest {
  @Test
  void itKeepsEveryBalanceAsItGrows() {
    long[] keys = new Random(1).longs(200_000).map(key -> key << KeyBalances.FLAG_BITS).toArray();
    KeyBalances ledger = new KeyBalances(true);
    for (Side side : List.of(Side.LEFT, Side.RIGHT)) {
      for (int i = 0; i < keys.length; i++) {
        ledger.enter(side, keys[i], i, i == 5 && side == Side.RIGHT ? -1 : i);
      }
    }
    ledger.enter(Side.BOTH, keys[6], 0, 0);
    assertThat(LongStream.of(ledger.unsettled()).map(key -> key >>> KeyBalances.FLAG_BITS))
        .containsExactlyInAnyOrder(
            keys[5] >>> KeyBalances.FLAG_BITS, keys[6] >>> KeyBalances.FLAG_BITS);
  }
}
