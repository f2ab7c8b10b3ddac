package io.tablewright.support.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tablewright.api.batch.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;

/**
 * Numbers too wide for a word. Where no type holds both sides, as with bigint and double, their
 * common type is text: every digit of the exact value.
 */
final class NumberCodec extends Codec {
  private static final long serialVersionUID = 1;

  private final DataType sourceType;
  private final Scalar source;

  NumberCodec(DataType source, DataType common) {
    super(common);
    this.sourceType = source;
    this.source = new Scalar(source);
  }

  @Override
  void encodeValue(ValueSequence cells, int at, Buffer out) {
    if (source.precision > Vector.LONG_DIGITS
        && type() instanceof DecimalType
        && scale() == source.scale) {
      cells.showDigits(at, (DecimalType) sourceType, out);
      return;
    }
    byte[] bytes =
        type() instanceof DecimalType
            ? exact(cells, at).setScale(scale()).unscaledValue().toByteArray()
            : text(cells, at).getBytes(US_ASCII);
    out.accept(at, bytes, 0, bytes.length);
  }

  private String text(ValueSequence cells, int at) {
    if (!Codecs.isFloating(sourceType)) {
      return exact(cells, at).stripTrailingZeros().toPlainString();
    }
    double value = WordCodec.floating(cells.number(at, source), source);
    return Double.isFinite(value) ? new BigDecimal(value).toPlainString() : Double.toString(value);
  }

  private BigDecimal exact(ValueSequence cells, int at) {
    return source.precision > Vector.LONG_DIGITS
        ? cells.wideDecimal(at, (DecimalType) sourceType)
        : BigDecimal.valueOf(cells.number(at, source), source.scale);
  }

  private int scale() {
    return ((DecimalType) type()).scale();
  }

  @Override
  Object decodeValue(CellReader cell) {
    return type() instanceof DecimalType
        ? new BigDecimal(new BigInteger(cell.content()), scale())
        : new String(cell.content(), US_ASCII);
  }
}
