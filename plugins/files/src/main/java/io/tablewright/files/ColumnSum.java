package io.tablewright.files;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Options;
import io.tablewright.files.source.Cells;
import io.tablewright.support.text.ColumnFormat;
import io.tablewright.support.text.TextRules;
import io.tablewright.support.text.ValueParser;
import java.time.ZoneOffset;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** Adds up the numbers at one position of the records, by either decimal mark. */
final class ColumnSum {
  /** A number this near to the sum is meant as the sum, whether it is right or not. */
  private static final double NEAR = 1e-4;

  private static final TextRules RULES = TextRules.of(Options.NONE, ZoneOffset.UTC);
  private static final StructField NUMBER =
      DataTypes.createStructField("number", DataTypes.DoubleType, false);

  private final int position;
  private final ValueParser[] parsers = {parser(ColumnFormat.POINT), parser(ColumnFormat.COMMA)};
  private final double[] sums = new double[parsers.length];
  private final Vector parsed = new Vector(DataTypes.DoubleType);
  private final long[] numbers = new long[parsers.length];

  /** The last place that the numbers show: 1, 0.1 or 0.01. */
  private final double[] units = {1, 1};

  private boolean matches;
  private boolean isEvidence;

  ColumnSum(int position) {
    this.position = position;
  }

  private static ValueParser parser(ColumnFormat mark) {
    return RULES.parser(NUMBER, () -> mark, currency -> {});
  }

  /** As in a spreadsheet, what is no number does not count. */
  void add(Cells cells) {
    for (int mark = 0; mark < sums.length; mark++) {
      double value = value(cells, mark);
      if (!Double.isNaN(value)) {
        sums[mark] += value;
        numbers[mark]++;
        while (units[mark] > 0.05 && Math.abs(Math.IEEEremainder(value, units[mark])) > 1e-6) {
          units[mark] /= 10;
        }
      }
    }
  }

  /** Notes whether this record has the sum. */
  void compareWith(Cells cells) {
    for (int mark = 0; mark < sums.length; mark++) {
      double gap = Math.abs(value(cells, mark) - sums[mark]);
      if (gap <= NEAR * Math.abs(sums[mark])) {
        // A spreadsheet adds up its values, and then rounds each of them and their sum for display.
        boolean isWhole = value(cells, mark) == Math.rint(value(cells, mark));
        matches |= gap <= (numbers[mark] * units[mark] + (isWhole ? 1 : 0.1)) / 2;
        isEvidence |= numbers[mark] > 1 && sums[mark] != 0;
      }
    }
  }

  boolean matches() {
    return matches;
  }

  /** A number that is merely repeated proves nothing, and neither does a sum of 0. */
  boolean isEvidence() {
    return isEvidence;
  }

  private double value(Cells cells, int mark) {
    if (position >= cells.size()) {
      return Double.NaN;
    }
    parsed.truncate(0);
    ValueParser parser = parsers[cells.kind(position) == Cells.STORED ? 0 : mark];
    return parser.parse(cells.bytes(), cells.start(position), cells.end(position), parsed) == null
        ? Double.longBitsToDouble(parsed.number(0))
        : Double.NaN;
  }
}
