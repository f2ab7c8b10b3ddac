package io.tablewright.diff.model;

import com.google.auto.value.AutoValue;
import io.tablewright.support.codec.Codec;
import io.tablewright.support.codec.Codecs;
import io.tablewright.support.shuffle.Side;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;

/** A column that both tables have, in types that can be compared. */
@AutoValue
public abstract class ColumnPair implements Serializable {
  private static final long serialVersionUID = 1;

  public abstract StructField left();

  public abstract StructField right();

  public abstract Codec leftCodec();

  abstract Codec rightCodec();

  public static Optional<ColumnPair> of(StructField left, StructField right, ZoneId zone) {
    Optional<Codec> forRight = Codecs.forRight(zone).of(left.dataType(), right.dataType());
    return Codecs.forLeft(zone)
        .of(left.dataType(), right.dataType())
        .map(forLeft -> new AutoValue_ColumnPair(left, right, forLeft, forRight.orElseThrow()));
  }

  public final String name() {
    return left().name();
  }

  public final StructField field(Side side) {
    return side == Side.RIGHT ? right() : left();
  }

  public final Codec codec(Side side) {
    return side == Side.RIGHT ? rightCodec() : leftCodec();
  }

  /** The column as results have it. */
  public final StructField common() {
    return DataTypes.createStructField(name(), leftCodec().type(), true);
  }

  /** Warns of types whose values look equal more often than they are. */
  public final Optional<String> caution() {
    DataType one = left().dataType();
    DataType other = right().dataType();
    boolean inexact =
        !one.equals(other)
            && Stream.of(one, other).anyMatch(Codecs::isFloating)
            && Stream.of(one, other)
                .allMatch(type -> Codecs.isFloating(type) || type instanceof DecimalType);
    return inexact
        ? Optional.of(
            name()
                + " is "
                + one.catalogString()
                + " on the left and "
                + other.catalogString()
                + " on the right. They are compared exactly, so even 0.1 differs; see --tolerance.")
        : Optional.empty();
  }

  public final boolean isTime() {
    return Codecs.isTime(leftCodec().type());
  }

  public final boolean isNumeric() {
    return left().dataType() instanceof NumericType || right().dataType() instanceof NumericType;
  }
}
