package io.tablewright.support.text;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;
import java.io.Serializable;
import java.util.Locale;

/**
 * The first of the weightiest clues in a column, which decides how all of the column is read. So
 * the first value that has only one reading settles it, and values against that are rejects.
 */
@AutoValue
public abstract class FormatEvidence implements Serializable {
  private static final long serialVersionUID = 1;

  public static final FormatEvidence NONE = of(FormatHint.NONE, "", "");

  public abstract FormatHint clue();

  abstract String value();

  abstract String place();

  /** A clue, with the value that gave it and where that stands, for a message. */
  public static FormatEvidence of(FormatHint clue, String value, String place) {
    return new AutoValue_FormatEvidence(clue, value, place);
  }

  /**
   * The reading of a column that has been looked through to its end, or until it was settled.
   *
   * @throws TablewrightException if its values leave that open
   */
  public final ColumnFormat reading(String column) {
    ColumnFormat reading = clue().reading();
    if (reading != null) {
      return reading;
    }
    boolean isDate = clue() == FormatHint.OPEN_DATE;
    throw new AmbiguousColumn(
        column,
        TablewrightException.invalid(
            place(),
            String.format(
                Locale.ROOT,
                "'%s' in column %s can be read %s, and no other value there settles it",
                value(),
                column,
                isDate ? "day first or month first" : "with a decimal point or a decimal comma"),
            (isDate ? "Pass --date-order dmy or mdy" : "Pass --decimal point or comma")
                + ", or give the field a format"));
  }
}
