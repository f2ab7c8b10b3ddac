package io.tablewright.support.check.odcs;

import static java.util.Objects.requireNonNull;

import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckSuite;
import io.tablewright.support.check.Unrunnable;
import io.tablewright.support.check.value.LengthTest;
import io.tablewright.support.check.value.NestedTests;
import io.tablewright.support.check.value.NullTest;
import io.tablewright.support.check.value.Operator;
import io.tablewright.support.check.value.RangeTest;
import io.tablewright.support.check.value.TextTest;
import io.tablewright.support.check.value.ValuePath;
import io.tablewright.support.check.value.ValueTest;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.contract.Element;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;

/** The limits that {@code logicalTypeOptions} puts on each value of a property. */
final class ValueLimits {
  private static final Map<String, Operator> BOUNDS =
      Map.of(
          "minimum", Operator.AT_LEAST,
          "maximum", Operator.AT_MOST,
          "exclusiveMinimum", Operator.GREATER,
          "exclusiveMaximum", Operator.LESS);
  private static final Map<String, String> FORMATS =
      Map.of(
          "uuid", "^\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}$",
          "email", "^[^@\\s]+@[^@\\s]+$",
          "uri", "^[A-Za-z][A-Za-z0-9+.-]*:\\S*$",
          "ipv4", "^((25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(\\.(?=\\d)|$)){4}$");
  private static final Pattern WHOLE = Pattern.compile("([iu])(8|16|32|64|128)");

  private final CheckSuite suite;
  private final Element options;
  private final String name;
  private final Supplier<ValuePath> path;
  private final ZoneId zone;

  /**
   * Takes the property's name, and a way to it that is {@link Unrunnable} if the table lacks it.
   */
  ValueLimits(
      CheckSuite suite, Element options, String name, Supplier<ValuePath> path, ZoneId zone) {
    this.suite = suite;
    this.options = options;
    this.name = name;
    this.path = path;
    this.zone = zone;
  }

  void addAll() throws IOException {
    for (String key : options.keys()) {
      if (options.has(key)) {
        add(key, options.text(key));
      }
    }
  }

  private void add(String key, String text) throws IOException {
    Operator limit = key.startsWith("min") ? Operator.AT_LEAST : Operator.AT_MOST;
    String has = (limit == Operator.AT_LEAST ? "has at least " : "has at most ") + text;
    switch (key) {
      case "minimum":
      case "maximum":
      case "exclusiveMinimum":
      case "exclusiveMaximum":
        addBound(key, text);
        break;
      case "minLength":
      case "maxLength":
        require(has + " characters", column -> length(column, limit, count(text)));
        break;
      case "minItems":
      case "maxItems":
      case "minProperties":
      case "maxProperties":
        require(
            has + (key.endsWith("Items") ? " items" : " properties"),
            column ->
                NestedTests.size(fitting(column, Schemas::isNested, key), limit, count(text)));
        break;
      case "uniqueItems":
        if (options.is(key)) {
          require(
              "repeats no item",
              column ->
                  NestedTests.distinctItems(
                      (ArrayType) fitting(column, ArrayType.class::isInstance, key)));
        }
        break;
      case "pattern":
        require("matches " + text, column -> Literals.matching(column, options.get(key).asText()));
        break;
      case "multipleOf":
        require("is a multiple of " + text, column -> multiple(column, Literals.number(text)));
        break;
      case "format":
        addFormat(text);
        break;
      case "required":
        for (String field : options.texts(key)) {
          suite.add(
              name + "." + field + " is not null",
              () -> {
                ValuePath inner =
                    path.get()
                        .field(field)
                        .orElseThrow(() -> new Unrunnable(name + " is no struct with that field"));
                return CheckSuite.forbidding(
                    suite.scan().failing(inner, new NullTest(inner.end())));
              });
        }
        break;
      case "timezone":
      case "defaultTimezone":
        break;
      default:
        suite.add(CheckResult.notRun(name + " " + key, "the standard has no such option"));
    }
  }

  /** Adds the check that each value passes a test. */
  void require(String words, Function<StructField, ValueTest> test) throws IOException {
    suite.add(
        name + " " + words,
        () ->
            CheckSuite.forbidding(suite.scan().failing(path.get(), test.apply(path.get().end()))));
  }

  /** In version 3.0, the exclusive keys are flags on the others. */
  private void addBound(String key, String text) throws IOException {
    if (text.matches("(?i)true|false")) {
      return;
    }
    String flag = "exclusiveM" + key.substring(1);
    Operator operator =
        requireNonNull(BOUNDS.get(options.text(flag).equalsIgnoreCase("true") ? flag : key));
    require(operator + " " + text, column -> range(column, operator, text));
  }

  private ValueTest range(StructField column, Operator operator, String text) {
    DataType type = column.dataType();
    if (type instanceof NumericType) {
      return new RangeTest(type, operator, Literals.number(text));
    }
    if (type instanceof DatetimeType) {
      return new RangeTest(type, operator, Literals.time(text, type, options.text("format"), zone));
    }
    // Spark has no type for a time of day, so tables hold it as text.
    LocalTime bound =
        timeOfDay(text)
            .filter(time -> type.equals(DataTypes.StringType))
            .orElseThrow(() -> Literals.misfit(column, "this bound"));
    return TextTest.of(
        column,
        value ->
            timeOfDay(value).filter(time -> operator.holds(time.compareTo(bound))).isPresent());
  }

  private static Optional<LocalTime> timeOfDay(String text) {
    try {
      return Optional.of(LocalTime.parse(text));
    } catch (DateTimeException malformed) {
      return Optional.empty();
    }
  }

  /** The format of a date says how files write it, which is no rule for the values. */
  private void addFormat(String format) throws IOException {
    Matcher whole = WHOLE.matcher(format);
    String pattern = FORMATS.get(format.toLowerCase(Locale.ROOT));
    if (whole.matches()) {
      boolean isSigned = whole.group(1).equals("i");
      BigDecimal end =
          BigDecimal.valueOf(2).pow(Integer.parseInt(whole.group(2)) - (isSigned ? 1 : 0));
      suite.add(
          name + " fits " + format,
          () -> {
            DataType type = fitting(path.get().end(), NumericType.class::isInstance, format);
            return CheckSuite.forbidding(
                suite
                    .scan()
                    .failing(
                        path.get(),
                        new RangeTest(
                            type, Operator.AT_LEAST, isSigned ? end.negate() : BigDecimal.ZERO),
                        new RangeTest(type, Operator.LESS, end)));
          });
    } else if (pattern != null) {
      require("has the format " + format, column -> Literals.matching(column, pattern));
    } else if (!format.matches(
        "(?i)f32|f64|password|byte|binary|date(-?time)?|iso.*|.*(yy|dd|hh|mm).*")) {
      suite.add(CheckResult.notRun(name + " has the format " + format, "give it as a pattern"));
    }
  }

  static ValueTest length(StructField column, Operator limit, long length) {
    DataType type =
        fitting(
            column,
            own -> own.equals(DataTypes.StringType) || own.equals(DataTypes.BinaryType),
            "a length");
    return limit == Operator.AT_LEAST
        ? new LengthTest(type, length, Long.MAX_VALUE)
        : new LengthTest(type, 0, length);
  }

  /** A float counts as the decimal that it prints as, so that 0.3 is a multiple of 0.1. */
  private static ValueTest multiple(StructField column, BigDecimal step) {
    if (step.signum() == 0) {
      throw new Unrunnable("only 0 is a multiple of 0");
    }
    return ValueTest.of(
        fitting(column, NumericType.class::isInstance, "multipleOf"),
        value ->
            Double.isFinite(((Number) value).doubleValue())
                && new BigDecimal(value.toString()).remainder(step).signum() == 0);
  }

  private static DataType fitting(StructField column, Predicate<DataType> fits, String rule) {
    if (!fits.test(column.dataType())) {
      throw Literals.misfit(column, rule);
    }
    return column.dataType();
  }

  private static long count(String text) {
    return Literals.number(text).min(BigDecimal.valueOf(Integer.MAX_VALUE)).longValue();
  }
}
