package io.tablewright.files.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One record, as stretches of UTF-8 in an array. A reader fills the same one over and over. */
public final class Cells {
  /** Text as someone wrote it. If it is empty, the cell holds nothing. */
  public static final byte TEXT = 0;

  /** Text in quotes, which is text even if it is empty. */
  public static final byte QUOTED = 1;

  /** A number, date or truth value of a workbook or of JSON, in canonical form. */
  public static final byte STORED = 2;

  /** A workbook's error, such as {@code #DIV/0!}. */
  public static final byte ERROR = 3;

  /** A formula whose result the workbook does not hold. */
  public static final byte FORMULA = 4;

  /** More than a sheet has room for. */
  public static final int MAX_CELLS = 32_768;

  public static final int MAX_BYTES = 32 << 20;

  private byte[] bytes = new byte[0];
  private int[] starts = new int[16];
  private int[] ends = new int[16];
  private byte[] kinds = new byte[16];
  private int size;
  private long line;
  private int lines;
  private @Nullable String fault;

  /** By cell, what a workbook shows where a number alone would say something else. */
  private final Map<Integer, String> shown = new HashMap<>();

  /** Starts the record that begins in this line. */
  public void begin(long firstLine) {
    line = firstLine;
    size = 0;
    lines = 1;
    fault = null;
    if (!shown.isEmpty()) {
      shown.clear();
    }
  }

  /** Says over how many lines the record goes. */
  public void spans(int count) {
    lines = count;
  }

  public int lines() {
    return lines;
  }

  public void show(int cell, String text) {
    shown.put(cell, text);
  }

  public @Nullable String shown(int cell) {
    return shown.isEmpty() ? null : shown.get(cell);
  }

  public List<String> texts() {
    return IntStream.range(0, size).mapToObj(this::text).collect(toList());
  }

  /** Adds a cell, and returns whether there was room. */
  public boolean add(int start, int end, byte kind) {
    if (size == starts.length) {
      if (size == MAX_CELLS) {
        return false;
      }
      starts = Arrays.copyOf(starts, 2 * size);
      ends = Arrays.copyOf(ends, 2 * size);
      kinds = Arrays.copyOf(kinds, 2 * size);
    }
    starts[size] = start;
    ends[size] = end;
    kinds[size++] = kind;
    return true;
  }

  public void move(int cell, int start, int end) {
    starts[cell] = start;
    ends[cell] = end;
  }

  /** Copies where each cell starts and ends, and its kind, into arrays from a position on. */
  public void copyInto(int[] allStarts, int[] allEnds, byte[] allKinds, int at) {
    System.arraycopy(starts, 0, allStarts, at, size);
    System.arraycopy(ends, 0, allEnds, at, size);
    System.arraycopy(kinds, 0, allKinds, at, size);
  }

  /** Says which array the cells lie in. */
  public void lieIn(byte[] array) {
    bytes = array;
  }

  /** Says why the record as a whole cannot be trusted. */
  public void spoil(String reason) {
    fault = reason;
  }

  public @Nullable String fault() {
    return fault;
  }

  public long line() {
    return line;
  }

  public int size() {
    return size;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start(int cell) {
    return starts[cell];
  }

  public int end(int cell) {
    return ends[cell];
  }

  public byte kind(int cell) {
    return kinds[cell];
  }

  public String text(int cell) {
    return cell < size ? new String(bytes, starts[cell], ends[cell] - starts[cell], UTF_8) : "";
  }

  /** Whether a cell has nothing but spaces in it. */
  public boolean isBlank(int cell) {
    for (int at = starts[cell]; at < ends[cell]; at++) {
      if (bytes[at] != ' ' && bytes[at] != '\t') {
        return false;
      }
    }
    return true;
  }

  /** Whether this is an empty row: separators and spaces at most. */
  public boolean isBlank() {
    for (int cell = 0; cell < size; cell++) {
      if (kinds[cell] != TEXT || !isBlank(cell)) {
        return false;
      }
    }
    return true;
  }
}
