package io.tablewright.diff.engine;

import io.tablewright.diff.model.Difference;
import io.tablewright.diff.model.Difference.Kind;
import io.tablewright.diff.model.Likeness;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counts and samples of a partition, or of several. Its size does not depend on theirs. */
public final class Findings implements Serializable {
  private static final long serialVersionUID = 1;

  /** Samples are whole rows, so of very long rows there are fewer. */
  private static final long SAMPLE_BYTES = 24 << 20;

  /** The rows that the screening had cleared, and that the join passed over. */
  public final RowCounts cleared = new RowCounts();

  public final long[] byColumn;

  /** By column: how its values differ. Null where none was examined. */
  public final @Nullable Likeness[] likenesses;

  public long unchanged;
  public long duplicateKeys;

  private final int limit;

  // Not an EnumMap, which Kryo cannot carry.
  private final Map<Kind, Group> groups = new TreeMap<>();

  Findings(int columns, int samples) {
    this.byColumn = new long[columns];
    this.likenesses = new Likeness[columns];
    this.limit = samples;
  }

  void add(Change change) {
    group(change.kind).rows += change.copies;
    for (int i = change.columns.nextSetBit(0); i >= 0; i = change.columns.nextSetBit(i + 1)) {
      byColumn[i]++;
    }
    offer(change);
  }

  void examine(Change change, RowLayout layout) {
    Difference row = change.decode(layout);
    change.columns.stream()
        .forEach(
            i ->
                likeness(i)
                    .add(row.left().get(i), row.right().get(i), layout.columns.get(i).isNumeric()));
  }

  private Likeness likeness(int column) {
    Likeness known = Objects.requireNonNullElseGet(likenesses[column], Likeness::new);
    likenesses[column] = known;
    return known;
  }

  Findings merge(Findings other) {
    for (int i = 0; i < likenesses.length; i++) {
      Likeness theirs = other.likenesses[i];
      if (theirs != null) {
        likeness(i).add(theirs);
      }
    }
    cleared.add(other.cleared);
    unchanged += other.unchanged;
    duplicateKeys += other.duplicateKeys;
    Arrays.setAll(byColumn, i -> byColumn[i] + other.byColumn[i]);
    other.groups.forEach((kind, group) -> group(kind).rows += group.rows);
    other.samples().forEach(this::offer);
    return this;
  }

  public long rows(Kind kind) {
    return group(kind).rows;
  }

  public int sampleLimit() {
    return limit;
  }

  public Stream<Change> samples() {
    return groups.values().stream().flatMap(group -> group.samples.stream());
  }

  private void offer(Change change) {
    Group group = group(change.kind);
    List<Change> samples = group.samples;
    boolean isFull = samples.size() == limit || group.bytes > SAMPLE_BYTES;
    if (isFull
        && (limit == 0
            || Change.BY_INTEREST.compare(change, samples.get(samples.size() - 1)) >= 0)) {
      return;
    }
    int found = Collections.binarySearch(samples, change, Change.BY_INTEREST);
    samples.add(found < 0 ? -found - 1 : found, change.detached());
    group.bytes += change.bytes();
    while (samples.size() > limit
        || group.bytes - samples.get(samples.size() - 1).bytes() > SAMPLE_BYTES) {
      group.bytes -= samples.remove(samples.size() - 1).bytes();
    }
  }

  private Group group(Kind kind) {
    return groups.computeIfAbsent(kind, absent -> new Group());
  }

  /** The rows of one kind. */
  private static final class Group implements Serializable {
    private static final long serialVersionUID = 1;

    final List<Change> samples = new ArrayList<>();
    long rows;
    long bytes;
  }
}
