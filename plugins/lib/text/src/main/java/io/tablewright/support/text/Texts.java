package io.tablewright.support.text;

/**
 * The cells of one column in some records, as stretches of UTF-8 in an array. The array has a word
 * of room behind the last.
 */
public final class Texts {
  public final byte[] bytes;
  public final int[] starts;
  public final int[] ends;
  public final int size;

  /** A view of the first {@code size} of the stretches. Nothing is copied. */
  public Texts(byte[] bytes, int[] starts, int[] ends, int size) {
    this.bytes = bytes;
    this.starts = starts;
    this.ends = ends;
    this.size = size;
  }
}
