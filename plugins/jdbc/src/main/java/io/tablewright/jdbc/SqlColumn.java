package io.tablewright.jdbc;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import io.tablewright.api.table.Typing;
import io.tablewright.support.column.DeclaredType;
import java.io.Serializable;
import java.sql.Types;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A column of a SQL table. */
@AutoValue
public abstract class SqlColumn implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_DIGITS = 38;
  private static final int USUAL_SCALE = 18;
  private static final Set<Integer> TEXTS =
      Set.of(Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR);

  private static final Set<Integer> SCALED =
      Set.of(
          Types.NUMERIC,
          Types.DECIMAL,
          Types.TIME,
          Types.TIMESTAMP,
          Types.TIME_WITH_TIMEZONE,
          Types.TIMESTAMP_WITH_TIMEZONE);

  /** A time without a date or an offset, which a database would drop. MySQL's may have days. */
  private static final String TIME =
      "(?i) *T?-?(\\d\\d? )?(\\d{1,3}(:\\d\\d?){1,2}|\\d{1,7})(\\.\\d*)?( ?[ap]m)?";

  private static final String ZONE = " *([-+][\\d:]+|[a-z_/]+)? *";

  /** Stands for a precision or a scale that the column does not limit. */
  public static final int UNLIMITED = -1;

  /** Who makes a column's values. */
  public enum Origin {
    WRITER,
    /** The database, unless the writer gives them. */
    IDENTITY,
    /** The column's default, unless the writer gives them: {@code SELECT *} does not show it. */
    DEFAULT,
    /** The database computes every value. */
    COMPUTED
  }

  public abstract String name();

  /** The database's name for its type. */
  public abstract String typeName();

  /** The constant of {@link Types} that says what its values are. */
  public abstract int jdbcType();

  /** The most digits of a decimal, or the most characters of a text. */
  public abstract int precision();

  /** The most digits after the point, of a decimal or of seconds. */
  public abstract int scale();

  /** How a text column encodes and compares, where the dialect needs to know. */
  public abstract @Nullable String collation();

  /** The type with its limits, if a value must first land in a {@link #looseType}. */
  public abstract @Nullable String strictType();

  /** The type without the limits by which the database would round or cut a value unasked. */
  public abstract @Nullable String looseType();

  /** The members of an enumeration that are numbers. Any other number means a position. */
  public abstract @Nullable List<String> numericMembers();

  public abstract boolean nullable();

  public abstract Origin origin();

  /** Whether the user asked for its values as text. */
  public abstract boolean asText();

  public abstract Builder toBuilder();

  public static Builder builder() {
    return new AutoValue_SqlColumn.Builder()
        .precision(UNLIMITED)
        .scale(UNLIMITED)
        .nullable(true)
        .origin(Origin.WRITER)
        .asText(false);
  }

  /** How its values travel. */
  public final ValueType valueType() {
    ValueType type = ValueType.of(jdbcType());
    boolean tooWide =
        type == ValueType.DECIMAL
            && precision() != UNLIMITED
            && (precision() > MOST_DIGITS || scale() < 0 || scale() > precision());
    return asText() || tooWide ? ValueType.TEXT : type;
  }

  /** Whether it holds dates, times of day, or both, which drivers pass through a calendar. */
  public final boolean isTemporal() {
    return jdbcType() == Types.DATE || jdbcType() == Types.TIME || jdbcType() == Types.TIMESTAMP;
  }

  public final DataType sparkType() {
    if (valueType() != ValueType.DECIMAL) {
      return valueType().sparkType();
    }
    return precision() == UNLIMITED
        ? DataTypes.createDecimalType(MOST_DIGITS, USUAL_SCALE)
        : DataTypes.createDecimalType(precision(), scale());
  }

  /** The columns that an insert gives values to. */
  public static List<SqlColumn> stored(List<SqlColumn> columns) {
    return columns.stream().filter(each -> each.origin() != Origin.COMPUTED).collect(toList());
  }

  public static StructType schemaOf(List<SqlColumn> columns) {
    return DataTypes.createStructType(
        columns.stream()
            .map(
                each ->
                    DataTypes.createStructField(
                        each.name(), each.sparkType(), each.nullable(), each.metadata()))
            .collect(toList()));
  }

  /** Its limits, by which values that it would cut or round are refused before they are sent. */
  private Metadata metadata() {
    MetadataBuilder limits = new MetadataBuilder();
    if (precision() != UNLIMITED && TEXTS.contains(jdbcType())) {
      limits.putString(DeclaredType.KEY, "varchar(" + precision() + ")");
    }
    if (scale() != UNLIMITED && SCALED.contains(jdbcType()) && valueType() != ValueType.DECIMAL) {
      limits.putLong(Typing.FRACTION_DIGITS, scale());
    }
    // A datetimeoffset travels as a time does, but has its date.
    if ((jdbcType() == Types.TIME || jdbcType() == Types.TIME_WITH_TIMEZONE)
        && !typeName().startsWith("date")) {
      boolean hasZone = jdbcType() != Types.TIME || typeName().equals("timetz");
      limits.putStringArray(
          Typing.PATTERN, new String[] {TIME + (hasZone ? ZONE : " *"), "not a time of day alone"});
    }
    List<String> members = numericMembers();
    if (members != null) {
      String pattern = members.stream().map(member -> member + " *|").collect(joining());
      limits.putStringArray(
          Typing.PATTERN,
          new String[] {
            pattern + "(?s)(?!\\s*[-+]?\\d+\\s*$).*", "not a member of the " + typeName()
          });
    }
    return limits.build();
  }

  /** Describes a column. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder name(String name);

    public abstract Builder typeName(String typeName);

    public abstract Builder jdbcType(int jdbcType);

    public abstract Builder precision(int precision);

    public abstract Builder scale(int scale);

    public abstract Builder collation(@Nullable String collation);

    public abstract Builder strictType(@Nullable String type);

    public abstract Builder looseType(@Nullable String type);

    public abstract Builder numericMembers(@Nullable List<String> members);

    public abstract Builder nullable(boolean nullable);

    public abstract Builder origin(Origin origin);

    public abstract Builder asText(boolean asText);

    public abstract SqlColumn build();
  }
}
