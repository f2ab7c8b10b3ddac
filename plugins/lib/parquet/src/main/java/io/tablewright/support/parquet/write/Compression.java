package io.tablewright.support.parquet.write;

/** How the pages of a Parquet file are compressed. */
public enum Compression {
  SNAPPY,
  ZSTD,
  GZIP,
  NONE
}
