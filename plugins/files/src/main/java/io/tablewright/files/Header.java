package io.tablewright.files;

import static java.util.stream.Collectors.toSet;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.files.csv.CsvSource;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.RecordSource;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.storage.Partitions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a source's rows start, what its columns are called, and how a record lines up with them.
 */
final class Header implements Serializable {
  private static final long serialVersionUID = 1;

  private final RecordSource source;
  private final List<String> names;
  private final int width;

  /** The positions that have no column, and the fields that a record cannot do without. */
  private final int[] unused;

  private final int leastFields;
  private final int mostFields;

  /** The texts of its own lines, by their numbers. */
  final NavigableMap<Long, List<String>> lines = new TreeMap<>();

  /** The last line before the rows. */
  final long end;

  final List<CellKind> looks;
  final Options options;

  /** What the user should know of how it was found. */
  final List<String> notes = new ArrayList<>();

  /**
   * @param names one for each position, and empty where there is no column
   * @param linesAbove the lines that are passed over if it has none of its own
   */
  Header(
      RecordSource source,
      List<String> names,
      List<Line> own,
      long linesAbove,
      boolean rowsEndWithDelimiter,
      List<CellKind> looks,
      Options options) {
    this.source = source;
    this.width = names.size();
    this.names = new ArrayList<>(names);
    Set<String> keys = names.stream().map(ColumnNames::key).collect(toSet());
    source.file().partition().keySet().stream()
        .filter(column -> !keys.contains(ColumnNames.key(column)))
        .forEach(this.names::add);
    this.unused = IntStream.range(0, width).filter(at -> names.get(at).isEmpty()).toArray();
    boolean isSheet = source.sheet().isPresent();
    boolean endsWithDelimiter = width > 1 && names.get(width - 1).isEmpty();
    this.leastFields =
        isSheet || options.get(FilesConnectorFactory.PAD_SHORT_ROWS)
            ? 0
            : width - (endsWithDelimiter ? 1 : 0);
    this.mostFields = isSheet ? Integer.MAX_VALUE : width + (rowsEndWithDelimiter ? 1 : 0);
    own.forEach(line -> lines.put(line.number, line.cells));
    this.end = lines.isEmpty() ? linesAbove : lines.lastKey();
    this.looks = looks;
    this.options = options;
  }

  /** The error for a record that a reader without a budget for rejects has met. */
  static TablewrightException unreadable(String reject) {
    return new TablewrightException(
        Status.INVALID,
        reject
            + ". Correct it. In CSV, pass --header-row or --delimiter if they were not found right.");
  }

  RecordSource source() {
    return source;
  }

  /** Those of a record's positions, and then those of the file's partition. */
  List<String> names() {
    return names;
  }

  int width() {
    return width;
  }

  /** The text of a column that follows a record's positions, or null for NULL. */
  @Nullable String partitionValue(int position) {
    String text = source.file().partition().get(names.get(position));
    return Partitions.NULL.equals(text) ? null : text;
  }

  boolean isJson() {
    return source instanceof CsvSource && ((CsvSource) source).isJson();
  }

  /** Why a record does not line up with the header, or null if it does. */
  @Nullable String faultOf(Cells cells) {
    if (cells.fault() != null) {
      return cells.fault();
    }
    if (cells.size() > mostFields && !cells.isBlank()) {
      return "too many fields: " + cells.size() + " instead of " + width;
    }
    if (cells.size() < leastFields && !cells.isBlank()) {
      return "too few fields: "
          + cells.size()
          + " instead of "
          + width
          + " (--pad-short-rows takes the rest for NULL; --skip-footer drops last lines)";
    }
    boolean isStray = false;
    for (int at : unused) {
      isStray |= at < cells.size() && !cells.isBlank(at);
    }
    for (int at = width; at < cells.size(); at++) {
      isStray |= !cells.isBlank(at);
    }
    return isStray ? "too many fields: a value under no header" : null;
  }
}
