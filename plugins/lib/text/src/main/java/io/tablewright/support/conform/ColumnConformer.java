package io.tablewright.support.conform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.table.Typing;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.column.SparkValues;
import io.tablewright.support.column.VectorValues;
import io.tablewright.support.storage.PartitionValues;
import io.tablewright.support.text.BinaryParser;
import io.tablewright.support.text.FloatParser;
import io.tablewright.support.text.FormatEvidence;
import io.tablewright.support.text.TextRules;
import io.tablewright.support.text.ValueParser;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * Fits one typed column to another. Spark's casts lose digits and turn faults into NULL, so a value
 * that changes its type goes through its text, and through the parser that a file's cell would.
 */
final class ColumnConformer implements Serializable {
  private static final long serialVersionUID = 1;

  private static final Pattern FRACTION = Pattern.compile("\\.(\\d*[1-9])");

  private static final int MICRO_DIGITS = 6;

  /** Where the column stands in the source. */
  final int position;

  final StructField from;
  final StructField to;
  private final TextRules rules;
  private final boolean pads;
  private final boolean parses;

  /** Whether {@code --null-value} applies to values that are no text, such as -999. */
  private final boolean hasNullValues;

  private final FormatEvidence evidence;

  /** Adds a row's value to {@code out}, or says why not. One thread uses it. */
  interface Converter {
    @Nullable String convert(Vector in, int row, Vector out);
  }

  ColumnConformer(
      int position, StructField from, StructField to, TextRules rules, boolean intoTable) {
    this.position = position;
    this.from = from;
    this.to = to;
    this.rules = rules;
    this.pads = intoTable && DeclaredType.isPadded(to);
    this.hasNullValues =
        !intoTable
            && rules.hasNullValues()
            && (from.dataType() instanceof NumericType || from.dataType() instanceof DatetimeType);
    this.parses =
        !from.dataType().equals(DataTypes.NullType)
            && (!isSame(from.dataType(), to.dataType())
                || DeclaredType.maxCharacters(to) < DeclaredType.maxCharacters(from)
                || pads
                || (Stream.of(Typing.RANGE, Typing.PATTERN, Typing.BOUNDS)
                        .anyMatch(to.metadata()::contains)
                    && !to.metadata().equals(from.metadata()))
                || (!intoTable && isText() && rules.alterText()));
    this.evidence = FormatEvidence.NONE;
  }

  private ColumnConformer(ColumnConformer column, FormatEvidence evidence) {
    this.position = column.position;
    this.from = column.from;
    this.to = column.to;
    this.rules = column.rules;
    this.pads = column.pads;
    this.parses = column.parses;
    this.hasNullValues = column.hasNullValues;
    this.evidence = evidence;
  }

  private static boolean isSame(DataType one, DataType other) {
    return one.catalogString().equalsIgnoreCase(other.catalogString());
  }

  /** Whether its values have a text that the new type could be read from, or need none. */
  boolean isPossible() {
    if (parses && isNested()) {
      return NestedConverter.between(from.dataType(), to.dataType(), rules).isPresent();
    }
    boolean hasText =
        Vector.holds(from.dataType()) && !from.dataType().equals(DataTypes.BinaryType);
    boolean takesText =
        Vector.holds(Schemas.plain(to.dataType())) || (isText() && Schemas.isNested(to.dataType()));
    return !parses || (hasText && takesText);
  }

  /**
   * Whether any value can be changed or rejected. If not, the source's vectors serve as they are.
   */
  boolean isChecked() {
    return parses
        || hasNullValues
        || to.metadata().contains(Typing.MAX_BYTES)
        || limitsFraction()
        || from.dataType().equals(DataTypes.NullType)
        || (from.nullable() && !to.nullable());
  }

  private boolean limitsFraction() {
    return to.metadata().contains(Typing.FRACTION_DIGITS) && !to.metadata().equals(from.metadata());
  }

  StructField result() {
    if (parses && !isNested()) {
      return TextRules.stored(to);
    }
    if (from.dataType().catalogString().equals(to.dataType().catalogString())) {
      return new StructField(
          to.name(),
          from.dataType(),
          (from.nullable() || hasNullValues) && to.nullable(),
          from.metadata());
    }
    // The parts of a nested value are not checked, so they may be NULL.
    return DataTypes.createStructField(to.name(), Schemas.plain(to.dataType()), to.nullable());
  }

  private boolean isNested() {
    return Schemas.isNested(from.dataType());
  }

  private boolean isText() {
    return from.dataType().equals(DataTypes.StringType);
  }

  /** Whether its texts may have two readings, such as day first and month first. */
  boolean needsEvidence() {
    return parses && isText() && parser().needsReading();
  }

  ColumnConformer with(FormatEvidence found) {
    return new ColumnConformer(this, found);
  }

  ValueParser parser() {
    return isText()
        ? rules.parser(to, () -> evidence.reading(to.name()))
        : rules.canonicalParser(to);
  }

  Converter converter() {
    Converter converter = hasNullValues ? nulling(retyping()) : retyping();
    return limitsFraction()
        ? (in, row, out) -> limitFraction(converter.convert(in, row, out), out)
        : converter;
  }

  private Converter nulling(Converter otherwise) {
    Vector nulls = rules.nullValues(from);
    Set<Object> values = new HashSet<>();
    for (int i = 0; i < nulls.size(); i++) {
      values.add(VectorValues.get(nulls, i, from.dataType()));
    }
    Vector missing = new Vector(from.dataType());
    missing.addNull();
    return (in, row, out) ->
        values.contains(VectorValues.get(in, row, from.dataType()))
            ? otherwise.convert(missing, 0, out)
            : otherwise.convert(in, row, out);
  }

  /** Looks at the value that was just added, which a database would round without a word. */
  private @Nullable String limitFraction(@Nullable String reason, Vector out) {
    int last = out.size() - 1;
    if (reason != null || out.isNull(last)) {
      return reason;
    }
    int digits = (int) to.metadata().getLong(Typing.FRACTION_DIGITS);
    String tooFine = "more than " + digits + " digits after the point";
    if (out.isOfBytes()) {
      Matcher fraction =
          FRACTION.matcher(
              (String) requireNonNull(VectorValues.get(out, last, DataTypes.StringType)));
      return fraction.find() && fraction.group(1).length() > digits ? tooFine : null;
    }
    long unit = (long) Math.pow(10, Math.max(0, MICRO_DIGITS - digits));
    long micros = out.number(last);
    if (micros % unit != 0 && !rules.rounds()) {
      return tooFine + " (--round rounds it)";
    }
    out.truncate(last);
    out.add(Math.floorDiv(micros + unit / 2, unit) * unit);
    return null;
  }

  private Converter retyping() {
    if (!parses
        || (from.dataType().equals(DataTypes.FloatType)
            && to.dataType().equals(DataTypes.DoubleType))) {
      return this::copy;
    }
    if (isNested()) {
      Converter nested =
          NestedConverter.between(from.dataType(), to.dataType(), rules).orElseThrow();
      return (in, row, out) -> in.isNull(row) ? copy(in, row, out) : nested.convert(in, row, out);
    }
    ValueParser parser = parser();
    Converter parse =
        (in, row, out) -> {
          if (in.isNull(row)) {
            return parser.parseNull(out);
          }
          if (isText()) {
            return parser.parse(in.bytes(), in.start(row), in.end(row), out);
          }
          byte[] text = exactText(in, row).getBytes(UTF_8);
          return parser.parse(text, 0, text.length, out);
        };
    return pads ? (in, row, out) -> pad(parse.convert(in, row, out), out) : parse;
  }

  private @Nullable String copy(Vector in, int row, Vector out) {
    if (in.isNull(row) && !to.nullable()) {
      return ValueParser.REQUIRED;
    }
    if (parses && !in.isNull(row)) {
      // Every float is a double. Its text, such as 0.1, would be another number.
      out.add(Double.doubleToRawLongBits(Float.intBitsToFloat((int) in.number(row))));
    } else {
      out.add(in, row);
    }
    return out.isOfBytes() ? BinaryParser.excess(to, in.end(row) - in.start(row)) : null;
  }

  /** Fills up the value that was just added, as the table's readers will. */
  private @Nullable String pad(@Nullable String reason, Vector out) {
    int last = out.size() - 1;
    if (reason == null && !out.isNull(last)) {
      String text = (String) requireNonNull(VectorValues.get(out, last, DataTypes.StringType));
      int missing = DeclaredType.maxCharacters(to) - text.codePointCount(0, text.length());
      out.truncate(last);
      VectorValues.add(out, text + " ".repeat(missing), DataTypes.StringType);
    }
    return reason;
  }

  /** Java prints 2^62 as 4.6116860184273879E18, which as an integer is another number. */
  private String exactText(Vector in, int row) {
    String text = requireNonNull(text(in, row));
    if (!FloatParser.reads(from.dataType())
        || to.dataType().equals(DataTypes.FloatType)
        || !(to.dataType() instanceof NumericType || to.dataType() instanceof DatetimeType)) {
      return text;
    }
    double value = ((Number) VectorValues.number(in.number(row), from.dataType())).doubleValue();
    return Double.isFinite(value)
        ? (value == Math.rint(value) ? new BigDecimal(value) : new BigDecimal(text)).toPlainString()
        : text;
  }

  /** A text that stands for just this value, or null for NULL. */
  @Nullable String text(Vector in, int row) {
    if (!Vector.holds(from.dataType()) && !in.isNull(row)) {
      return String.valueOf(
          CatalystTypeConverters.convertToScala(
              new SparkValues(from.dataType()).get(in, row), from.dataType()));
    }
    Object value = VectorValues.get(in, row, from.dataType());
    return value == null ? null : PartitionValues.print(value, rules.zone());
  }
}
