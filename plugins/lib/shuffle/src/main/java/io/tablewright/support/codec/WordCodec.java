package io.tablewright.support.codec;

import io.tablewright.support.codec.Scalar.Kind;
import io.tablewright.support.column.VectorValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Values that fit 64 bits: most numbers, booleans, times and intervals. */
final class WordCodec extends Codec {
  private static final long serialVersionUID = 1;

  private final Scalar source;
  private final Scalar common;

  // What turns the source's unit into the common one.
  private final long factor;
  private final long shift;

  WordCodec(DataType source, DataType common) {
    this(source, common, powerOfTen(new Scalar(common).scale - new Scalar(source).scale), 0);
  }

  private WordCodec(DataType source, DataType common, long factor, long shift) {
    super(common);
    this.source = new Scalar(source);
    this.common = new Scalar(common);
    this.factor = factor;
    this.shift = shift;
  }

  /** Any kind of time as a clock at {@code offset} shows it. A date is its midnight. */
  static Codec onTheClock(DataType source, ZoneOffset offset) {
    Kind kind = new Scalar(source).kind;
    return new WordCodec(
        source,
        DataTypes.TimestampNTZType,
        kind == Kind.DATE ? TimeUnit.DAYS.toMicros(1) : 1,
        kind == Kind.TIMESTAMP ? TimeUnit.SECONDS.toMicros(offset.getTotalSeconds()) : 0);
  }

  private static long powerOfTen(int exponent) {
    return BigInteger.TEN.pow(exponent).longValueExact();
  }

  @Override
  public void hash(ValueSequence column, Hashes hashes) {
    for (int row = 0; row < column.size(); row++) {
      if (column.isNull(row)) {
        hashes.addNull(row);
      } else {
        hashes.add(row, word(column, row));
      }
    }
  }

  @Override
  void encodeValue(ValueSequence cells, int at, Buffer out) {
    out.putWordCell(word(cells, at));
  }

  private long word(ValueSequence cells, int at) {
    long number = cells.number(at, source);
    if (common.kind == Kind.DOUBLE || common.kind == Kind.FLOAT) {
      // Adding zero turns -0.0 into 0.0, and these bits are the same for every NaN.
      return Double.doubleToLongBits(floating(number, source) + 0.0);
    }
    return (factor == 1 ? number : Math.multiplyExact(number, factor)) + shift;
  }

  /** The value of a {@link ValueSequence#number} that a double can hold. */
  static double floating(long number, Scalar type) {
    if (type.kind == Kind.DOUBLE) {
      return Double.longBitsToDouble(number);
    }
    return type.kind == Kind.FLOAT ? Float.intBitsToFloat((int) number) : (double) number;
  }

  @Override
  Object decodeValue(CellReader cell) {
    long word = cell.word();
    switch (common.kind) {
      case FLOAT:
        return (float) Double.longBitsToDouble(word);
      case DECIMAL:
        return BigDecimal.valueOf(word, common.scale);
      case MONTHS:
        return Period.ofMonths((int) word).normalized();
      case DURATION:
        return Duration.of(word, ChronoUnit.MICROS);
      default:
        return VectorValues.number(word, type());
    }
  }
}
