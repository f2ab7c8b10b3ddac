package io.tablewright.support.text;

import io.tablewright.api.TablewrightException;

/** A column whose dates or numbers can be read in two ways. */
public final class AmbiguousColumn extends TablewrightException {
  private static final long serialVersionUID = 1;

  private final String column;

  AmbiguousColumn(String column, TablewrightException fault) {
    super(fault.status(), String.valueOf(fault.getMessage()));
    this.column = column;
  }

  public String column() {
    return column;
  }
}
