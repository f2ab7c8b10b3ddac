package io.tablewright.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Options;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Finds the {@link TextShape} of a column, by the tokenizers that the parsers use. */
public final class TypeSurvey {
  private static final StructField COLUMN =
      DataTypes.createStructField("", DataTypes.StringType, true);
  private static final byte[] MARKS = {'.', ','};
  private static final Pattern CODE =
      Pattern.compile("\\+[\\d ]{7,}|\\d+[eE]\\d+|\\d+(\\.\\d+){3}|\\(?0\\d.*");
  private static final int MAX_GAPS = 5;

  private final TextShape shape = new TextShape();
  private final Vector truth = new Vector(DataTypes.BooleanType);
  private final ValueParser booleans;
  private final ValueParser others;

  TypeSurvey(Options options) {
    this.booleans = new BooleanParser(COLUMN, options);
    this.others = new NumbersAndTimes(options);
  }

  public TextShape shape() {
    return shape;
  }

  /** Whether further texts can change the outcome. */
  public boolean isOpen() {
    return !shape.hasOthers;
  }

  public void add(Vector texts) {
    for (int row = 0; row < texts.size() && isOpen(); row++) {
      if (!texts.isNull(row)) {
        add(texts.bytes(), texts.start(row), texts.end(row));
      }
    }
  }

  private void add(byte[] text, int from, int to) {
    truth.truncate(0);
    boolean isWord = to > from && text[from] >= 'A';
    if (isWord && booleans.parse(text, from, to, truth) == null) {
      noteTruth(to - from);
    } else if (others.parse(text, from, to, truth) != null) {
      String other = new String(text, from, to - from, UTF_8).strip();
      shape.hasOthers =
          !ValueParser.MISSING.matcher(other).matches()
              || (shape.gaps.add(other) && shape.gaps.size() > MAX_GAPS);
    }
  }

  private void noteTruth(int length) {
    if (!truth.isNull(0)) {
      shape.trues += truth.number(0);
      shape.falses += 1 - truth.number(0);
      shape.hasWords |= length >= "true".length();
    }
  }

  /** As a parser, it is given each text without its spaces, currency sign and typographic forms. */
  private final class NumbersAndTimes extends NumberParser {
    private final NumberTokenizer numeral = new NumberTokenizer();
    private final DateTokenizer moment = new DateTokenizer();

    NumbersAndTimes(Options options) {
      super(
          COLUMN,
          options,
          new NumberStyle(Optional.empty(), false, () -> ColumnFormat.POINT, false),
          shape.currencies::add);
    }

    @Override
    @Nullable String parseTrimmed(byte[] text, int from, int to, Vector out) {
      if (shape.times == 0 && isNumber(text, from, to)) {
        shape.numbers++;
      } else if (shape.numbers == 0 && moment.read(text, from, to)) {
        shape.times++;
        noteOrder(text, from);
        shape.hasClock |=
            moment.hour + moment.minute + moment.second + moment.nano > 0
                || text[to - 3] == ':'
                || moment.offsetSeconds != DateTokenizer.NO_OFFSET
                || moment.zoneName != null;
      } else {
        return "no number and no time";
      }
      return null;
    }

    private void noteOrder(byte[] text, int from) {
      if (moment.shape == DateTokenizer.Shape.YEAR_LAST
          && Math.max(moment.parts[0], moment.parts[1]) > 12
          && shape.datePatterns.size() < 2) {
        char gap = (char) text[Character.isDigit(text[from + 1]) ? from + 2 : from + 1];
        shape.datePatterns.add(
            (moment.parts[0] > 12 ? "d/M/yyyy" : "M/d/yyyy")
                .replace('/', "-.".indexOf(gap) < 0 ? '/' : gap));
      }
    }

    /** It notes the digits by either decimal mark, as the whole column has yet to settle that. */
    private boolean isNumber(byte[] text, int from, int to) {
      boolean isNumber = false;
      for (byte mark : MARKS) {
        if (numeral.read(text, from, to, mark) && !isCode(text, from, to)) {
          shape.hasDecimalCommas |= mark == ',' && !isNumber;
          if (!isNumber && numeral.scale() > 0) {
            shape.leastScale = Math.min(shape.leastScale, numeral.scale());
            shape.paddedScale =
                Math.max(
                    shape.paddedScale,
                    text[to - 1] == '0' && numeral.isBare() ? numeral.scale() : 0);
          }
          isNumber = true;
          int digits =
              numeral.isSmall() ? digits(numeral.unscaled()) : numeral.magnitude().precision();
          shape.wholeDigits = Math.max(shape.wholeDigits, digits - numeral.scale());
          shape.scale = Math.max(shape.scale, numeral.scale());
          if (numeral.isBare() && numeral.scale() != 3) {
            break;
          }
        }
      }
      return isNumber;
    }

    /**
     * Whether a number would lose what makes it a postcode, a phone number, an address or an id.
     */
    private boolean isCode(byte[] text, int from, int to) {
      int first = text[from] == '-' ? from + 1 : from;
      if (text[first] == '0' && first + 1 < to && Character.isDigit(text[first + 1])) {
        return true;
      }
      for (int at = first; at < to; at++) {
        if (text[at] < '.' || text[at] > '9' || (text[at] == '.' && !numeral.isBare())) {
          String written = new String(text, from, to - from, UTF_8);
          shape.hasExponents |= StringUtils.containsAny(written, 'e', 'E');
          return CODE.matcher(written).matches();
        }
      }
      return false;
    }
  }

  private static int digits(long value) {
    int digits = 1;
    for (long power = 10; digits < Vector.LONG_DIGITS && power <= value; power *= 10) {
      digits++;
    }
    return digits;
  }
}
