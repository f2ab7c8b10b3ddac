package io.tablewright.diff.engine;

import static java.util.Objects.requireNonNull;

import io.tablewright.diff.engine.Entry.Role;
import io.tablewright.diff.model.Difference.Kind;
import io.tablewright.diff.model.Tolerance;
import io.tablewright.support.codec.CellReader;
import io.tablewright.support.codec.Codec;
import io.tablewright.support.shuffle.Cursor;
import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Walks sorted entries and says what became of each row. These are the rules of a comparison. */
final class Matching implements Cursor<Change> {
  private final RowLayout layout;
  private final Cursor<Entry> entries;
  private final Findings findings;

  /** The first entry of the key at hand. */
  private @Nullable Entry key;

  private @Nullable Entry head;
  private @Nullable Entry afterHead;

  Matching(RowLayout layout, Cursor<Entry> entries, Findings findings) throws IOException {
    this.layout = layout;
    this.entries = entries;
    this.findings = findings;
    this.head = entries.next();
    this.afterHead = entries.next();
  }

  @Override
  public @Nullable Change next() throws IOException {
    Change change = null;
    while (change == null && head != null) {
      change = hasKey(head) ? surplus(take()) : nextKey();
    }
    return change;
  }

  private @Nullable Change nextKey() throws IOException {
    key = head;
    if (layout.selective && skip(Role.SELECTED) == 0) {
      while (hasKey(head)) {
        take();
      }
      return null;
    }
    long shared = skip(Role.SHARED);
    findings.unchanged += shared;
    if ((layout.selective || shared > 0) && !hasKey(head)) {
      findings.duplicateKeys += shared > 1 ? 1 : 0;
      return null;
    }
    Entry first = take();
    if (layout.isKeyed() && (shared > 0 || hasKey(head))) {
      if (shared == 0 && requireNonNull(head).role() != first.role() && !hasKey(afterHead)) {
        return first.role() == Role.LEFT_ROW ? pair(first, take()) : pair(take(), first);
      }
      findings.duplicateKeys++;
    }
    return surplus(first);
  }

  /** Compares the two rows of a unique key. */
  private @Nullable Change pair(Entry left, Entry right) {
    BitSet changed = new BitSet();
    CellReader one = left.values();
    CellReader other = right.values();
    boolean alike = left.compareValues(right) == 0;
    for (int column = layout.keyColumns; !alike && one.hasNext(); column++) {
      if (!one.next().matches(other.next()) && !isTolerated(column, one, other)) {
        changed.set(column);
      }
    }
    if (changed.isEmpty()) {
      findings.unchanged++;
      return null;
    }
    return Change.between(left, right, changed, layout.expected);
  }

  private boolean isTolerated(int column, CellReader one, CellReader other) {
    Tolerance tolerance = layout.tolerances[column];
    Codec codec = layout.columns.get(column).leftCodec();
    return tolerance != null && tolerance.covers(codec.decode(one), codec.decode(other));
  }

  /** Cancels the copies of a row against each other. Those left over came or went. */
  private @Nullable Change surplus(Entry row) throws IOException {
    long left = row.role() == Role.LEFT_ROW ? 1 : 0;
    long right = 1 - left;
    Entry firstRight = row;
    while (hasKey(head) && requireNonNull(head).compareValues(row) == 0) {
      Entry copy = take();
      if (copy.role() == Role.LEFT_ROW) {
        left++;
      } else if (right++ == 0) {
        firstRight = copy;
      }
    }
    findings.unchanged += Math.min(left, right);
    return left == right
        ? null
        : left > right
            ? Change.alone(Kind.REMOVED, row, left - right)
            : Change.alone(Kind.ADDED, firstRight, right - left);
  }

  private long skip(Role role) throws IOException {
    long skipped = 0;
    while (head != null && head.role() == role && hasKey(head)) {
      take();
      skipped++;
    }
    return skipped;
  }

  private boolean hasKey(@Nullable Entry entry) {
    return entry != null && key != null && entry.hasKeyOf(key);
  }

  private Entry take() throws IOException {
    Entry taken = requireNonNull(head);
    head = afterHead;
    afterHead = entries.next();
    return taken;
  }
}
