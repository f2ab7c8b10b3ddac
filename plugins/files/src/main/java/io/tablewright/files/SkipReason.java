package io.tablewright.files;

import java.util.Locale;

/** Why a line is no row. */
enum SkipReason {
  /** It stands above the header. */
  TITLE,
  EMPTY,
  /** The dashes below a header. */
  RULE,
  REPEATED_HEADER,
  TOTALS,
  /** A count of the rows, a note below the totals, or what {@code --skip-footer} drops. */
  FOOTER;

  String reason() {
    return name().toLowerCase(Locale.ROOT);
  }
}
