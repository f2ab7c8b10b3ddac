package io.tablewright.support.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.VectorValues;
import io.tablewright.support.column.WideDecimals;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

class WideDecimalsTest {
  private final Random random = new Random(1);
  private final Vector values = new Vector(DataTypes.createDecimalType(38, 0));

  @Test
  void paddedFormsShortenAndCompareAsBigIntegers() {
    List<BigInteger> numbers = new ArrayList<>();
    for (int row = 0; row < 600; row++) {
      BigInteger number = new BigInteger(random.nextInt(row % 2 == 0 ? 10 : 120), random);
      numbers.add(random.nextBoolean() ? number : number.negate());
      byte[] shortest = numbers.get(row).toByteArray();
      byte[] padded = new byte[shortest.length + random.nextInt(3)];
      Arrays.fill(padded, (byte) (shortest[0] >> 7));
      System.arraycopy(shortest, 0, padded, padded.length - shortest.length, shortest.length);
      values.add(padded, 0, padded.length);

      assertThat(values.end(row) - WideDecimals.start(values, row)).isEqualTo(shortest.length);
      for (int other = Math.max(0, row - 40); other <= row; other++) {
        assertThat(Integer.signum(WideDecimals.compare(values, row, other)))
            .isEqualTo(numbers.get(row).compareTo(numbers.get(other)));
      }
    }
  }

  @Test
  void aProductIsExact() {
    for (int row = 0; row < 2000; row++) {
      long value = random.nextLong() >> random.nextInt(64);
      BigInteger factor = BigInteger.TEN.pow(random.nextInt(19));
      WideDecimals.addProduct(value, factor.longValueExact(), values);

      assertThat(VectorValues.bytes(values, row))
          .isEqualTo(factor.multiply(BigInteger.valueOf(value)).toByteArray());
    }
  }
}
