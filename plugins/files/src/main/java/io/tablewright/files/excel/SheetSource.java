package io.tablewright.files.excel;

import com.google.auto.value.AutoValue;
import io.tablewright.api.engine.Storage;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.InputFile;
import io.tablewright.files.source.RecordSource;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.orc.Reader;
import org.jspecify.annotations.Nullable;

/** One sheet of a workbook. */
@AutoValue
public abstract class SheetSource implements RecordSource {
  private static final long serialVersionUID = 1;

  @Override
  public abstract InputFile file();

  abstract Workbook.Format format();

  abstract String name();

  abstract List<String> mergedCells();

  @Override
  public abstract Set<Long> declaredTotals();

  /** Only its cells, which is all that the search for its header needs. */
  public static SheetSource of(InputFile file, Workbook.Format format, String name) {
    return new AutoValue_SheetSource(file, format, name, List.of(), Set.of());
  }

  /** The same sheet with its merged cells and its tables' totals. */
  public final SheetSource completed(Workbook workbook) throws IOException {
    return new AutoValue_SheetSource(
        file(), format(), name(), workbook.mergedCells(name()), workbook.totalsRows(name()));
  }

  /** The letters of a column, which are counted from 0. */
  public static String letters(int column) {
    return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
  }

  @Override
  public final Optional<String> sheet() {
    return Optional.of(name());
  }

  @Override
  public final Reader open(Storage storage) throws IOException {
    Workbook workbook = format().open(file(), storage);
    Reader rows;
    try {
      rows = workbook.read(name());
    } catch (IOException | RuntimeException failure) {
      workbook.close();
      throw failure;
    }
    MergedCells merged = new MergedCells(mergedCells());
    return new Reader() {
      @Override
      public @Nullable Cells next() throws IOException {
        Cells cells = rows.next();
        return cells == null ? null : merged.fill(cells);
      }

      @Override
      public String raw() {
        return rows.raw();
      }

      @Override
      public void close() throws IOException {
        try (workbook) {
          rows.close();
        }
      }
    };
  }
}
