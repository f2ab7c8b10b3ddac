package io.tablewright.support.codec;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.ColumnNames;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.VarcharType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Decides which types can be compared, and through which type. */
public final class Codecs {
  /** The digits that each whole type may need. */
  private static final Map<DataType, Integer> WHOLE_DIGITS =
      Map.of(
          DataTypes.ByteType, 3,
          DataTypes.ShortType, 5,
          DataTypes.IntegerType, 10,
          DataTypes.LongType, 19);

  private static final Set<DataType> FITTING_DOUBLE =
      Set.of(
          DataTypes.ByteType,
          DataTypes.ShortType,
          DataTypes.IntegerType,
          DataTypes.FloatType,
          DataTypes.DoubleType);

  private static final Set<DataType> TIMES =
      Set.of(DataTypes.DateType, DataTypes.TimestampNTZType, DataTypes.TimestampType);

  private final boolean readsLeft;
  private final ZoneId zone;

  private Codecs(boolean readsLeft, ZoneId zone) {
    this.readsLeft = readsLeft;
    this.zone = zone;
  }

  public static Codecs forLeft(ZoneId zone) {
    return new Codecs(true, zone);
  }

  public static Codecs forRight(ZoneId zone) {
    return new Codecs(false, zone);
  }

  public static boolean isTime(DataType type) {
    return TIMES.contains(type);
  }

  public static boolean isFloating(DataType type) {
    return type.equals(DataTypes.FloatType) || type.equals(DataTypes.DoubleType);
  }

  /** The codec for this side of a column, or nothing if its two types cannot be compared. */
  public Optional<Codec> of(DataType leftType, DataType rightType) {
    DataType left = plain(leftType instanceof NullType ? rightType : leftType);
    DataType right = plain(rightType instanceof NullType ? leftType : rightType);
    if (left instanceof NumericType && right instanceof NumericType) {
      return Optional.of(ofNumbers(left, right));
    }
    if (TIMES.contains(left) && TIMES.contains(right)) {
      return ofTimes(left, right);
    }
    return left.getClass() == right.getClass() ? ofOneKind(left, right) : Optional.empty();
  }

  private static DataType plain(DataType type) {
    if (type instanceof UserDefinedType) {
      return plain(((UserDefinedType<?>) type).sqlType());
    }
    boolean isText =
        type instanceof StringType || type instanceof CharType || type instanceof VarcharType;
    return isText || type instanceof NullType ? DataTypes.StringType : type;
  }

  private <T> T own(T left, T right) {
    return readsLeft ? left : right;
  }

  private Codec ofNumbers(DataType left, DataType right) {
    DataType own = own(left, right);
    if (WHOLE_DIGITS.containsKey(left) && WHOLE_DIGITS.containsKey(right)) {
      return new WordCodec(own, left.defaultSize() < right.defaultSize() ? right : left);
    }
    if (isFloating(left) || isFloating(right)) {
      return FITTING_DOUBLE.containsAll(List.of(left, right))
          ? new WordCodec(own, left.equals(right) ? left : DataTypes.DoubleType)
          : new NumberCodec(own, DataTypes.StringType);
    }
    int scale = Math.max(scale(left), scale(right));
    int precision = Math.max(wholeDigits(left), wholeDigits(right)) + scale;
    if (precision > DecimalType.MAX_PRECISION()) {
      return new NumberCodec(own, DataTypes.StringType);
    }
    DecimalType common = DataTypes.createDecimalType(precision, scale);
    return precision <= Vector.LONG_DIGITS
        ? new WordCodec(own, common)
        : new NumberCodec(own, common);
  }

  private static int scale(DataType type) {
    return type instanceof DecimalType ? ((DecimalType) type).scale() : 0;
  }

  private static int wholeDigits(DataType type) {
    return type instanceof DecimalType
        ? ((DecimalType) type).precision() - scale(type)
        : requireNonNull(WHOLE_DIGITS.get(type));
  }

  /** Different kinds of time compare as the clock shows them, if it never shows a time twice. */
  private Optional<Codec> ofTimes(DataType left, DataType right) {
    DataType own = own(left, right);
    if (left.equals(right)) {
      return Optional.of(new WordCodec(own, own));
    }
    if (List.of(left, right).contains(DataTypes.TimestampType)
        && !zone.getRules().isFixedOffset()) {
      return Optional.empty();
    }
    return Optional.of(WordCodec.onTheClock(own, zone.getRules().getOffset(Instant.EPOCH)));
  }

  private Optional<Codec> ofOneKind(DataType left, DataType right) {
    if (left instanceof StringType || left instanceof BinaryType) {
      return Optional.of(new BytesCodec(left));
    }
    if (left instanceof BooleanType) {
      return Optional.of(new WordCodec(left, left));
    }
    if (left instanceof YearMonthIntervalType) {
      return Optional.of(new WordCodec(left, DataTypes.createYearMonthIntervalType()));
    }
    if (left instanceof DayTimeIntervalType) {
      return Optional.of(new WordCodec(left, DataTypes.createDayTimeIntervalType()));
    }
    if (left instanceof ArrayType) {
      return of(((ArrayType) left).elementType(), ((ArrayType) right).elementType())
          .map(ArrayCodec::new);
    }
    if (left instanceof MapType) {
      Optional<Codec> values = of(((MapType) left).valueType(), ((MapType) right).valueType());
      return of(((MapType) left).keyType(), ((MapType) right).keyType())
          .flatMap(key -> values.map(value -> new MapCodec(key, value)));
    }
    return left instanceof StructType
        ? ofStructs((StructType) left, (StructType) right)
        : Optional.empty();
  }

  /** Fields match by name, as columns do, and all must. */
  private Optional<Codec> ofStructs(StructType left, StructType right) {
    List<String> unmatched =
        Stream.of(right.fieldNames()).map(ColumnNames::key).collect(Collectors.toList());
    List<Codec> fields = new ArrayList<>();
    int[] positions = new int[left.size()];
    for (int i = 0; i < left.size(); i++) {
      int match = unmatched.indexOf(ColumnNames.key(left.apply(i).name()));
      if (match < 0) {
        return Optional.empty();
      }
      unmatched.set(match, "\0matched");
      positions[i] = own(i, match);
      of(left.apply(i).dataType(), right.apply(match).dataType()).ifPresent(fields::add);
    }
    return fields.size() == left.size() && fields.size() == right.size()
        ? Optional.of(StructCodec.of(left.fieldNames(), fields, positions))
        : Optional.empty();
  }
}
