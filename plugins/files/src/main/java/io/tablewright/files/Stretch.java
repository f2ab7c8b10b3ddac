package io.tablewright.files;

import com.google.auto.value.AutoValue;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Work;
import io.tablewright.files.csv.CsvSource;
import io.tablewright.files.csv.CsvSplitter;
import io.tablewright.files.source.RecordSource;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A whole file, or a stretch of one. */
@AutoValue
abstract class Stretch implements Serializable {
  private static final long serialVersionUID = 1;

  /** Less is not worth a thread, or a Parquet file of its own. */
  private static final long MIN_BYTES = 4 << 20;

  private static final long MAX_BYTES = 256 << 20;

  abstract ColumnLayout layout();

  abstract RecordSource source();

  /** Whether it reaches the end of its file. */
  abstract boolean isLast();

  /** About how long it is. */
  abstract long bytes();

  /**
   * All records of the files, in order, in groups of about equal size that keep every core busy.
   */
  static List<List<Stretch>> plan(List<ColumnLayout> layouts, Engine engine) throws IOException {
    long total = layouts.stream().mapToLong(Stretch::length).sum();
    long cores = Math.max(1, engine.cores());
    long rounds = total / (cores * MAX_BYTES) + 1;
    long target = Math.max(MIN_BYTES, total / (cores * rounds) + 1);
    List<List<Stretch>> groups = new ArrayList<>();
    long filled = target;
    for (Stretch split : cut(layouts, target, engine)) {
      if (filled + split.bytes() / 2 >= target) {
        groups.add(new ArrayList<>());
        filled = 0;
      }
      groups.get(groups.size() - 1).add(split);
      filled += split.bytes();
    }
    return groups;
  }

  static Stretch whole(ColumnLayout layout) {
    return new AutoValue_Stretch(layout, layout.header().source(), true, length(layout));
  }

  private static List<Stretch> cut(List<ColumnLayout> layouts, long target, Engine engine)
      throws IOException {
    List<Work<CsvSplitter.Scan>> work = new ArrayList<>();
    List<Integer> ends = new ArrayList<>();
    for (ColumnLayout layout : layouts) {
      if (chunks(layout, target) > 1) {
        work.addAll(
            CsvSplitter.scans((CsvSource) layout.header().source(), chunks(layout, target)));
      }
      ends.add(work.size());
    }
    List<CsvSplitter.Scan> scans = engine.map("Splitting", Engine.Load.CPU, work);
    List<Stretch> splits = new ArrayList<>();
    for (int file = 0; file < layouts.size(); file++) {
      ColumnLayout layout = layouts.get(file);
      RecordSource whole = layout.header().source();
      List<CsvSplitter.Scan> own =
          scans.subList(file == 0 ? 0 : ends.get(file - 1), ends.get(file));
      List<? extends RecordSource> stretches =
          own.isEmpty() ? List.of(whole) : CsvSplitter.join((CsvSource) whole, own);
      for (RecordSource stretch : stretches) {
        boolean isLast = stretch.equals(stretches.get(stretches.size() - 1));
        splits.add(
            new AutoValue_Stretch(layout, stretch, isLast, length(layout) / stretches.size()));
      }
    }
    return splits;
  }

  private static int chunks(ColumnLayout layout, long target) {
    RecordSource source = layout.header().source();
    boolean isSplittable = source instanceof CsvSource && ((CsvSource) source).isSplittable();
    return isSplittable ? (int) ((length(layout) + target / 2) / target) : 1;
  }

  private static long length(ColumnLayout layout) {
    return layout.header().source().file().length();
  }
}
