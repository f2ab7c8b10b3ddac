package io.tablewright.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Typing;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** What the user has said about reading values. It makes the parser for each column. */
public final class TextRules implements Serializable {
  private static final long serialVersionUID = 1;

  static final Option<ColumnFormat> DATE_ORDER =
      Option.of(
          "date-order",
          "dmy|mdy|ymd",
          "The order of day and month, where a column's values leave it open.",
          ColumnFormat::ofDates);
  static final Option<ColumnFormat> DECIMAL =
      Option.of(
          "decimal",
          "point|comma",
          "The decimal mark, where a column's values leave it open.",
          ColumnFormat::ofNumbers);
  static final Option<Integer> FIRST_YEAR =
      Option.integer(
          "two-digit-years-from", 1, "The first of the hundred years that 00 to 99 stand for.");
  static final Option<SerialDates> SERIAL_DATES =
      Option.of(
          "serial-dates",
          "1900|1904",
          "Read a number in a date column as a spreadsheet's count of days since that year.",
          SerialDates::of);
  public static final Option<Boolean> ROUND =
      Option.flag("round", "Round digits that a decimal, a float or a timestamp cannot keep.");
  static final Option<Boolean> TRUNCATE =
      Option.flag("truncate", "Cut text that is longer than its column allows.");
  static final Option<Boolean> TRIM = Option.flag("trim", "Drop the spaces around text values.");
  static final Option<List<String>> NULL_VALUE =
      Option.text("null-value", "TEXT", "A value that stands for NULL, such as NA.").repeated();

  /** The read options of a connector that reads by these rules. */
  public static final List<Option<?>> OPTIONS =
      List.of(DATE_ORDER, DECIMAL, FIRST_YEAR, SERIAL_DATES, ROUND, TRUNCATE, TRIM, NULL_VALUE);

  /** Those that act only where a value changes its type. */
  public static final List<Option<?>> OF_TYPING =
      List.of(DATE_ORDER, DECIMAL, FIRST_YEAR, SERIAL_DATES, ROUND, TRUNCATE);

  private final Options options;
  private final ZoneId zone;
  private final boolean expectsPoints;

  private TextRules(Options options, ZoneId zone, boolean expectsPoints) {
    this.options = options;
    this.zone = zone;
    this.expectsPoints = expectsPoints;
  }

  /** Times without an offset are in {@code zone}. */
  public static TextRules of(Options options, ZoneId zone) {
    return new TextRules(options, zone, false);
  }

  public ZoneId zone() {
    return zone;
  }

  public boolean rounds() {
    return options.get(ROUND);
  }

  /** Whether text that stays text can come out different. */
  public boolean alterText() {
    return options.get(TRIM) || hasNullValues();
  }

  public boolean hasNullValues() {
    return !options.get(NULL_VALUE).isEmpty();
  }

  /** Those of the values that stand for NULL which a typed column can hold. */
  public Vector nullValues(StructField column) {
    Vector values = new Vector(column.dataType());
    ValueParser parser =
        new TextRules(options.with(ROUND, "false"), zone, false).canonicalParser(column);
    for (String value : options.get(NULL_VALUE)) {
      byte[] text = value.getBytes(UTF_8);
      parser.parse(text, 0, text.length, values);
    }
    return values;
  }

  /** The rules for texts that no survey has looked at: ISO dates and decimal points. */
  public TextRules canonical() {
    return new TextRules(
        options.with(DECIMAL, "point").with(DATE_ORDER, "ymd").with(NULL_VALUE), zone, false);
  }

  /** The rules for a source in which {@code 1.500} is one and a half, unless its column objects. */
  public TextRules expectingPoints() {
    return new TextRules(options, zone, true);
  }

  /**
   * The column that holds the values of {@code field}: text in place of char and varchar, with a
   * note of the length, so that it is not checked twice.
   *
   * @throws TablewrightException if text cannot become its type
   */
  public static StructField stored(StructField field) {
    DataType type = Schemas.plain(field.dataType());
    if (!canRead(type)) {
      throw TablewrightException.invalid(
          "Column " + field.name(),
          "text cannot be read as " + type.simpleString(),
          "Use a source that has this type, such as Parquet");
    }
    int limit = DeclaredType.maxCharacters(field);
    MetadataBuilder metadata = new MetadataBuilder();
    if (limit != DeclaredType.UNLIMITED) {
      metadata.putString(DeclaredType.KEY, "varchar(" + limit + ")");
    }
    return DataTypes.createStructField(field.name(), type, field.nullable(), metadata.build());
  }

  /**
   * A parser for values as people write them.
   *
   * @param reading asked at most once, for the first value that needs it; see {@link
   *     FormatEvidence}
   */
  public ValueParser parser(StructField field, Supplier<ColumnFormat> reading) {
    return parser(field, reading, null);
  }

  /**
   * As {@link #parser(StructField, Supplier)}, and numbers may have a currency sign.
   *
   * @param currencies is told each sign that is dropped, and must see to it that they are all the
   *     same
   */
  public ValueParser parser(
      StructField field, Supplier<ColumnFormat> reading, @Nullable Consumer<String> currencies) {
    return parser(field, format(field), options, reading, currencies);
  }

  /** Looks at the texts of a column that has no type yet. */
  public TypeSurvey survey() {
    return new TypeSurvey(options);
  }

  /** Whether text can become a value of this type. A nested one is read from JSON. */
  public static boolean canRead(DataType type) {
    return !Schemas.plain(type)
        .existsRecursively(part -> !Vector.holds(part) && !Schemas.isNested(part));
  }

  private static Optional<String> format(StructField field) {
    return field.metadata().contains(Typing.FORMAT)
        ? Optional.of(field.metadata().getString(Typing.FORMAT))
        : Optional.empty();
  }

  /** A parser for values that a program has written from typed ones: ISO dates, decimal points. */
  public ValueParser canonicalParser(StructField field) {
    return parser(
        field,
        format(field).filter(TimeFormat::isEpoch),
        canonical().options,
        () -> ColumnFormat.YMD,
        null);
  }

  /**
   * A parser for the numbers and truth values of JSON, and for those of a workbook, whose formulas
   * leave the noise of binary fractions.
   */
  public ValueParser storedParser(StructField field, boolean isWorkbook) {
    Options fixed = options.with(DECIMAL, "point").with(DATE_ORDER, "ymd");
    ValueParser parser =
        parser(
            field, format(field).filter(TimeFormat::isEpoch), fixed, () -> ColumnFormat.YMD, null);
    return isWorkbook && parser instanceof ExactParser
        ? ((ExactParser) parser).forgivingNoise()
        : parser;
  }

  private ValueParser parser(
      StructField field,
      Optional<String> format,
      Options given,
      Supplier<ColumnFormat> reading,
      @Nullable Consumer<String> currencies) {
    DataType type = stored(field).dataType();
    if (type.equals(DataTypes.StringType)) {
      return new TextParser(field, given);
    }
    if (type.equals(DataTypes.BinaryType)) {
      return new BinaryParser(field, given, format);
    }
    if (Schemas.isNested(type)) {
      return new JsonValueParser(field, given, this);
    }
    if (type.equals(DataTypes.BooleanType)) {
      return new BooleanParser(field, given);
    }
    if (type.equals(DataTypes.DateType) || type.typeName().startsWith("timestamp")) {
      return new TimeParser(field, given, format, zone, reading);
    }
    NumberStyle style =
        new NumberStyle(
            format.flatMap(NumberStyle::markOf).or(() -> given.find(DECIMAL)),
            format.filter(pattern -> pattern.contains("%")).isPresent(),
            reading,
            expectsPoints && (type instanceof DecimalType || FloatParser.reads(type)));
    return FloatParser.reads(type)
        ? new FloatParser(field, given, style, currencies)
        : new ExactParser(field, given, style, currencies);
  }
}
