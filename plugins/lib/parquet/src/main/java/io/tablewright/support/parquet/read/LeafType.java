package io.tablewright.support.parquet.read;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.TablewrightException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/** The type that a stored column has for Spark, and how its stored values become those. */
final class LeafType {
  private static final Map<Type, DataType> UNANNOTATED =
      Map.of(
          Type.BOOLEAN, DataTypes.BooleanType,
          Type.INT32, DataTypes.IntegerType,
          Type.INT64, DataTypes.LongType,
          Type.FLOAT, DataTypes.FloatType,
          Type.DOUBLE, DataTypes.DoubleType,
          Type.BYTE_ARRAY, DataTypes.BinaryType,
          Type.FIXED_LEN_BYTE_ARRAY, DataTypes.BinaryType);

  /** The annotations whose values need no conversion. */
  private static final Map<String, DataType> ANNOTATED =
      Map.ofEntries(
          Map.entry("UTF8", DataTypes.StringType),
          Map.entry("STRING", DataTypes.StringType),
          Map.entry("ENUM", DataTypes.StringType),
          Map.entry("JSON", DataTypes.StringType),
          Map.entry("BSON", DataTypes.BinaryType),
          Map.entry("INT_8", DataTypes.ByteType),
          Map.entry("INT_16", DataTypes.ShortType),
          Map.entry("INT_32", DataTypes.IntegerType),
          Map.entry("INT_64", DataTypes.LongType),
          Map.entry("UINT_8", DataTypes.ShortType),
          Map.entry("UINT_16", DataTypes.IntegerType),
          Map.entry("UNKNOWN", DataTypes.NullType));

  private static final Map<String, Long> NANOS =
      Map.of("MILLIS", 1_000_000L, "MICROS", 1000L, "NANOS", 1L);

  final DataType type;
  private final StoredColumn column;
  private final FileColumns file;
  private final List<Conversion> steps = new ArrayList<>();

  LeafType(StoredColumn column, FileColumns file) {
    this.column = column;
    this.file = file;
    this.type = interpret(annotation(column.element));
  }

  /** What turns the decoded values into those of a type that the table asks for. */
  List<Conversion> to(DataType wanted) {
    List<Conversion> all = new ArrayList<>(steps);
    all.addAll(Conversion.between(type, wanted).orElseThrow(() -> file.mismatch(column, wanted)));
    return all;
  }

  /** Whether the stored values are those of a type as they are. */
  boolean isStoredAs(DataType wanted) {
    return type.equals(wanted) && steps.isEmpty();
  }

  /** The name of its annotation, as the format's older list would have it. */
  private static String annotation(SchemaElement element) {
    LogicalType logical = element.getLogicalType();
    if (logical == null) {
      return element.isSetConverted_type() ? element.getConverted_type().name() : "";
    }
    if (logical.isSetINTEGER()) {
      IntType whole = logical.getINTEGER();
      return (whole.isIsSigned() ? "INT_" : "UINT_") + whole.getBitWidth();
    }
    if (logical.isSetTIMESTAMP()) {
      return "TIMESTAMP_" + logical.getTIMESTAMP().getUnit().getSetField().name();
    }
    if (logical.isSetTIME()) {
      return "TIME_" + logical.getTIME().getUnit().getSetField().name();
    }
    if (logical.getSetField() != null) {
      return logical.getSetField().name();
    }
    // It is newer than the library. Of those, only half floats have two bytes.
    return element.getType_length() == 2 ? "FLOAT16" : "of a newer Parquet";
  }

  private DataType interpret(String annotation) {
    SchemaElement element = column.element;
    switch (annotation) {
      case "":
        if (element.getType() == Type.INT96) {
          return new Calendars(file, column).int96(steps);
        }
        return element.getType() == Type.BYTE_ARRAY && file.settings.readsBinaryAsString()
            ? DataTypes.StringType
            : requireNonNull(UNANNOTATED.get(element.getType()));
      case "DECIMAL":
        return decimal(element);
      case "DATE":
        return new Calendars(file, column).date(steps);
      case "TIMESTAMP_MILLIS":
      case "TIMESTAMP_MICROS":
      case "TIMESTAMP_NANOS":
        return timestamp(nanosOf(annotation));
      case "TIME_MILLIS":
      case "TIME_MICROS":
      case "TIME_NANOS":
        long unit = nanosOf(annotation);
        return via(DataTypes.LongType, DataTypes.StringType, time -> clock((Long) time * unit));
      case "UINT_32":
        steps.add(Conversion.ofNumbers(bits -> Integer.toUnsignedLong((int) bits)));
        return DataTypes.LongType;
      case "UINT_64":
        return via(
            DataTypes.LongType,
            DataTypes.createDecimalType(20, 0),
            bits -> new BigDecimal(Long.toUnsignedString((Long) bits)));
      case "UUID":
        return via(DataTypes.BinaryType, DataTypes.StringType, bytes -> uuid((byte[]) bytes));
      case "FLOAT16":
        return via(DataTypes.BinaryType, DataTypes.FloatType, bytes -> half((byte[]) bytes));
      default:
        return Optional.ofNullable(ANNOTATED.get(annotation))
            .orElseThrow(() -> unsupported(annotation));
    }
  }

  private DataType via(DataType from, DataType to, UnaryOperator<Object> function) {
    steps.add(Conversion.ofValues(from, to, function));
    return to;
  }

  private DataType decimal(SchemaElement element) {
    boolean isLogical = element.isSetLogicalType();
    int precision =
        isLogical ? element.getLogicalType().getDECIMAL().getPrecision() : element.getPrecision();
    int scale = isLogical ? element.getLogicalType().getDECIMAL().getScale() : element.getScale();
    if (precision > DecimalType.MAX_PRECISION() || scale < 0 || scale > precision) {
      throw unsupported("decimal(" + precision + "," + scale + ")");
    }
    return DataTypes.createDecimalType(precision, scale);
  }

  private static long nanosOf(String annotation) {
    return requireNonNull(NANOS.get(annotation.substring(annotation.indexOf('_') + 1)));
  }

  private DataType timestamp(long unit) {
    if (unit == 1 && file.settings.readsNanosAsLong()) {
      return DataTypes.LongType;
    }
    if (unit != 1000) {
      steps.add(
          Conversion.ofNumbers(
              time -> unit == 1 ? micros(0, time) : Math.multiplyExact(time, 1000)));
    }
    LogicalType logical = column.element.getLogicalType();
    return logical != null
            && !logical.getTIMESTAMP().isIsAdjustedToUTC()
            && file.settings.infersTimestampNtz()
        ? DataTypes.TimestampNTZType
        : new Calendars(file, column).timestamp(steps, ReadSettings.DATETIME_REBASE);
  }

  /** The time so many nanoseconds after another, if Spark's microseconds can hold it. */
  long micros(long base, long nanos) {
    long micros = base + Math.floorDiv(nanos, 1000);
    int rest = Math.floorMod(nanos, 1000);
    if (rest != 0 && !file.settings.rounds) {
      throw TablewrightException.refused(
          file.describe(column),
          Instant.EPOCH.plus(micros, ChronoUnit.MICROS).plusNanos(rest)
              + " is finer than a microsecond, which a timestamp cannot keep",
          "Pass --round");
    }
    return micros + (rest < 500 ? 0 : 1);
  }

  /** Not by LocalTime, which lacks the 24:00:00 that databases have. */
  private static String clock(long nanos) {
    Duration time = Duration.ofNanos(nanos);
    return String.format(
            Locale.ROOT,
            "%02d:%02d:%02d.%09d",
            time.toHours(),
            time.toMinutesPart(),
            time.toSecondsPart(),
            time.toNanosPart())
        .replaceFirst("\\.?0*$", "");
  }

  private static String uuid(byte[] bytes) {
    ByteBuffer halves = ByteBuffer.wrap(bytes);
    return new UUID(halves.getLong(), halves.getLong()).toString();
  }

  private static float half(byte[] bytes) {
    int exponent = (bytes[1] >> 2) & 0x1f;
    int fraction = (bytes[1] & 3) << Byte.SIZE | Byte.toUnsignedInt(bytes[0]);
    if (exponent == 0x1f && fraction != 0) {
      return Float.NaN;
    }
    float size =
        exponent == 0x1f
            ? Float.POSITIVE_INFINITY
            : Math.scalb((float) (exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
    return bytes[1] < 0 ? -size : size;
  }

  private TablewrightException unsupported(String name) {
    return TablewrightException.invalid(
        file.describe(column),
        "its type " + name.toLowerCase(Locale.ROOT) + " is not supported",
        "Write the column as another type, such as text");
  }
}
