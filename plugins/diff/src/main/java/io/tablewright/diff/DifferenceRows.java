package io.tablewright.diff;

import io.tablewright.diff.engine.Change;
import io.tablewright.diff.engine.Join;
import io.tablewright.diff.engine.RowLayout;
import io.tablewright.diff.engine.Sorter;
import io.tablewright.diff.model.Difference;
import io.tablewright.diff.model.Difference.Kind;
import io.tablewright.support.shuffle.Block;
import io.tablewright.support.shuffle.Cursor;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link DifferenceTable}, from the blocks of some partitions of a join. */
final class DifferenceRows implements Cursor<Row>, Closeable {
  private final RowLayout layout;
  private final Join join;
  private final Iterator<Cursor<Block>> partitions;
  private Sorter sorter;
  private Cursor<Change> changes = () -> null;
  private @Nullable Row row;
  private long copies;

  DifferenceRows(RowLayout layout, Join join, List<Cursor<Block>> partitions) {
    this.layout = layout;
    this.join = join;
    this.partitions = partitions.iterator();
    this.sorter = join.newSorter();
  }

  @Override
  public @Nullable Row next() throws IOException {
    if (copies == 0) {
      Change change = nextChange();
      row = change == null ? null : row(change.decode(layout));
      copies = change == null ? 1 : change.copies;
    }
    copies--;
    return row;
  }

  @Override
  public void close() throws IOException {
    sorter.close();
  }

  private @Nullable Change nextChange() throws IOException {
    Change change = changes.next();
    while (change == null && partitions.hasNext()) {
      sorter.close();
      sorter = join.newSorter();
      changes = join.changes(partitions.next(), sorter, join.newFindings());
      change = changes.next();
    }
    return change;
  }

  private Row row(Difference difference) {
    Kind kind = difference.kind();
    List<@Nullable Object> values = new ArrayList<>();
    values.add(kind.label());
    if (layout.isKeyed()) {
      values.add(kind == Kind.CHANGED ? String.join(",", difference.changedColumns()) : null);
    }
    values.addAll(difference.row().subList(0, layout.matchColumns));
    for (int i = layout.matchColumns; i < layout.columns.size(); i++) {
      values.add(kind == Kind.ADDED ? null : difference.left().get(i));
      values.add(kind == Kind.REMOVED ? null : difference.right().get(i));
    }
    return RowFactory.create(values.toArray());
  }
}
