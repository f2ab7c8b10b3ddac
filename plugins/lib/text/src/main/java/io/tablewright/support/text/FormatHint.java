package io.tablewright.support.text;

import org.jspecify.annotations.Nullable;

/** What one value says about how its column is to be read. */
public enum FormatHint {
  /** It reads the same either way, or not at all. */
  NONE(0, null),
  /** {@code 1.500}, where thousands are not to be expected. */
  LIKELY_POINT(1, ColumnFormat.POINT),
  /** {@code 04.03.2021}: those who write dots put the day first. */
  LIKELY_DMY(1, ColumnFormat.DMY),
  /** {@code 1,500}. */
  OPEN_NUMBER(2, null),
  /** {@code 03/04/2021}. */
  OPEN_DATE(2, null),
  POINT(3, ColumnFormat.POINT),
  COMMA(3, ColumnFormat.COMMA),
  DMY(3, ColumnFormat.DMY),
  MDY(3, ColumnFormat.MDY);

  private final int weight;
  private final @Nullable ColumnFormat reading;

  FormatHint(int weight, @Nullable ColumnFormat reading) {
    this.weight = weight;
    this.reading = reading;
  }

  public boolean outweighs(FormatHint other) {
    return weight > other.weight;
  }

  /** Whether the value can be read in one way only. */
  public boolean settles() {
    return weight == POINT.weight;
  }

  @Nullable ColumnFormat reading() {
    return reading;
  }
}
