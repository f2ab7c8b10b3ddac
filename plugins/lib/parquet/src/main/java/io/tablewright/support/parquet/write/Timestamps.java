package io.tablewright.support.parquet.write;

/** How a file stores points in time. */
public enum Timestamps {
  /** Parquet's standard form: INT64 microseconds. */
  MICROS,

  /** The only form that every Hive reads. */
  INT96
}
