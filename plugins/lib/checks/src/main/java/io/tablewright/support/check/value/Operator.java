package io.tablewright.support.check.value;

/** How a value must compare with a bound. */
public enum Operator {
  EQUAL("="),
  NOT_EQUAL("!="),
  GREATER(">"),
  AT_LEAST(">="),
  LESS("<"),
  AT_MOST("<=");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  /** Takes the result of comparing the value with the bound. */
  public boolean holds(int comparison) {
    return comparison < 0
        ? this == NOT_EQUAL || this == LESS || this == AT_MOST
        : comparison > 0
            ? this == NOT_EQUAL || this == GREATER || this == AT_LEAST
            : this == EQUAL || this == AT_LEAST || this == AT_MOST;
  }

  @Override
  public String toString() {
    return symbol;
  }
}
