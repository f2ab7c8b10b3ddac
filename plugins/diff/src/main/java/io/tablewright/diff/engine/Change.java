package io.tablewright.diff.engine;

import static java.util.stream.Collectors.toUnmodifiableList;

import io.tablewright.diff.model.ColumnPair;
import io.tablewright.diff.model.Difference;
import io.tablewright.diff.model.Difference.Kind;
import io.tablewright.support.codec.CellReader;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Difference} whose values are not decoded yet. */
public final class Change implements Serializable {
  private static final long serialVersionUID = 1;

  /** The order in which samples are picked: the same on every run, and surprises first. */
  static final Comparator<Change> BY_INTEREST =
      (one, other) -> {
        int order = Boolean.compare(one.expected, other.expected);
        order = order != 0 ? order : one.left.compareKeys(other.left);
        return order != 0 ? order : one.left.compareValues(other.left);
      };

  private static final BitSet NO_COLUMNS = new BitSet();

  final Kind kind;
  final BitSet columns;

  /** How many equal rows this stands for. */
  public final long copies;

  // A row that came or went is both.
  private final Entry left;
  private final Entry right;
  private final boolean expected;

  private Change(
      Kind kind, Entry left, Entry right, BitSet columns, long copies, boolean expected) {
    this.kind = kind;
    this.left = left;
    this.right = right;
    this.columns = columns;
    this.copies = copies;
    this.expected = expected;
  }

  static Change alone(Kind kind, Entry row, long copies) {
    return new Change(kind, row, row, NO_COLUMNS, copies, false);
  }

  static Change between(Entry left, Entry right, BitSet columns, BitSet expectedColumns) {
    boolean expected =
        !expectedColumns.isEmpty() && columns.stream().allMatch(expectedColumns::get);
    return new Change(Kind.CHANGED, left, right, columns, 1, expected);
  }

  /** The same change without a hold on the blocks of its rows. */
  Change detached() {
    return new Change(kind, left.detached(), right.detached(), columns, copies, expected);
  }

  long bytes() {
    return (long) left.length() + right.length();
  }

  public Difference decode(RowLayout layout) {
    return Difference.of(
        kind,
        kind == Kind.ADDED ? List.of() : decode(left, layout),
        kind == Kind.REMOVED ? List.of() : decode(right, layout),
        columns.stream().mapToObj(i -> layout.columns.get(i).name()).collect(toUnmodifiableList()),
        copies);
  }

  private static List<@Nullable Object> decode(Entry row, RowLayout layout) {
    List<@Nullable Object> values = new ArrayList<>(layout.columns.size());
    CellReader key = row.spelling().hasNext() ? row.spelling() : row.key();
    CellReader rest = row.values();
    for (ColumnPair column : layout.columns) {
      values.add(column.leftCodec().decode(key.hasNext() ? key.next() : rest.next()));
    }
    return Collections.unmodifiableList(values);
  }
}
