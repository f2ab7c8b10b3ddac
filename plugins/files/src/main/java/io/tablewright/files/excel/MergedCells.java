package io.tablewright.files.excel;

import io.tablewright.files.source.Cells;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives a value that is merged down over several rows to each of them. */
final class MergedCells {
  /** By first row, and then by column: the last row. */
  private final Map<Long, Map<Integer, Long>> ranges = new HashMap<>();

  private final NavigableMap<Integer, Value> open = new TreeMap<>();
  private final SheetRow filled = new SheetRow(false);

  private static final class Value {
    final String text;
    final byte kind;
    final @Nullable String shown;
    final long lastRow;

    Value(Cells cells, int column, long lastRow) {
      this.text = cells.text(column);
      this.kind = cells.kind(column);
      this.shown = cells.shown(column);
      this.lastRow = lastRow;
    }
  }

  MergedCells(List<String> references) {
    for (String range : references) {
      long first = Long.parseLong(range.replaceAll("^[A-Z]+|:.*", ""));
      long last = Long.parseLong(range.replaceFirst(".*\\D", ""));
      if (last > first) {
        ranges
            .computeIfAbsent(first, row -> new HashMap<>())
            .put(XlsxSheet.columnOf(range, 0), last);
      }
    }
  }

  /** A row with no value of its own stays empty, as it is only the lower half of the one above. */
  Cells fill(Cells cells) {
    if (ranges.isEmpty()) {
      return cells;
    }
    open.values().removeIf(value -> value.lastRow < cells.line());
    Cells result = open.isEmpty() || cells.isBlank() ? cells : withOpenValues(cells);
    ranges
        .getOrDefault(cells.line(), Map.of())
        .forEach(
            (column, last) -> {
              if (column < cells.size()) {
                open.put(column, new Value(cells, column, last));
              }
            });
    return result;
  }

  private Cells withOpenValues(Cells cells) {
    filled.start(cells.line());
    for (int column = 0; column < Math.max(cells.size(), open.lastKey() + 1); column++) {
      Value value = open.get(column);
      if (value == null && column < cells.size()) {
        value = new Value(cells, column, 0);
      }
      if (value != null) {
        filled.put(column, value.text, value.kind);
        if (value.shown != null) {
          filled.finish().show(column, value.shown);
        }
      }
    }
    return filled.finish();
  }
}
