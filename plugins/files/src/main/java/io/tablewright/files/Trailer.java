package io.tablewright.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.RecordSource;
import io.tablewright.files.source.TrailerWords;
import io.tablewright.support.column.Excerpts;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What follows a table's last row: totals, a count of the rows, and the notes below either. The end
 * of the source is read ahead only once a record could be one of those.
 */
final class Trailer {
  private static final int NONE = -1;

  private static final int MAX_NOTES = 30;

  /** A sentence, a footnote, or a label such as "Source:". */
  private static final Pattern NOTE = Pattern.compile("(?s)\\s*([*#(].*|.*[:：].*|(\\S+\\s+){3}.*)");

  private final Header header;
  private final RecordSource end;
  private final Storage storage;
  private final Set<Long> declaredTotals;
  private final Optional<Integer> footerLines;
  private @Nullable NavigableMap<Long, SkipReason> skips;
  private OptionalLong statedRows = OptionalLong.empty();

  /** Looks for it in {@code end}, which is the header's source or its last stretch. */
  Trailer(Header header, RecordSource end, Storage storage) {
    this.header = header;
    this.end = end;
    this.storage = storage;
    this.declaredTotals = end.declaredTotals();
    this.footerLines = header.options.find(FilesConnectorFactory.SKIP_FOOTER);
  }

  /** Why a record that is not empty is no row, or null if it is one. */
  @Nullable SkipReason skip(Cells cells) throws IOException {
    if (skips == null && footerLines.isEmpty() && !mayTrail(cells)) {
      return null;
    }
    NavigableMap<Long, SkipReason> found = found();
    return found.isEmpty() || cells.line() < found.firstKey() ? null : found.get(cells.line());
  }

  /** Whether a line lies within it. */
  boolean holds(long line) throws IOException {
    return !found().isEmpty() && line > found().firstKey();
  }

  /** How many rows the source says that it has. */
  OptionalLong statedRows() {
    return statedRows;
  }

  private boolean mayTrail(Cells cells) {
    if (label(cells) != NONE
        || (!declaredTotals.isEmpty() && declaredTotals.contains(cells.line()))) {
      return true;
    }
    if (header.width() == 1) {
      // A row count has the word "row" or "record" after its number.
      return cells.end(0) - cells.start(0) < 60
          && cells.end(0) > cells.start(0)
          && cells.bytes()[cells.start(0)] <= '9'
          && cells.text(0).contains(" r");
    }
    int filled = 0;
    for (int at = 0; at < cells.size() && filled < 2; at++) {
      filled += cells.start(at) < cells.end(at) ? 1 : 0;
    }
    return filled < 2;
  }

  /** Where the record's first value is, if that is a word for totals; else a negative number. */
  static int label(Cells cells) {
    int at = 0;
    while (at < cells.size() && cells.isBlank(at)) {
      at++;
    }
    return at < cells.size() && TrailerWords.isTotals(cells.bytes(), cells.start(at), cells.end(at))
        ? at
        : NONE;
  }

  private NavigableMap<Long, SkipReason> found() throws IOException {
    if (skips == null) {
      skips = new TreeMap<>();
      Set<Long> labelled = new HashSet<>();
      Deque<Line> tail = tail(labelled);
      dropFooter(tail, skips);
      find(new ArrayList<>(tail), labelled, skips);
    }
    return skips;
  }

  /** The last records that are not empty, after a first pass that finds where they start. */
  private Deque<Line> tail(Set<Long> labelled) throws IOException {
    Deque<Long> last = new ArrayDeque<>();
    forEach(
        end,
        cells -> {
          last.add(cells.line());
          if (last.size() > MAX_NOTES + footerLines.orElse(0)) {
            last.remove();
          }
        });
    Deque<Line> tail = new ArrayDeque<>();
    long[] next = {header.end + 1};
    forEach(
        end,
        cells -> {
          if (cells.line() >= last.element()) {
            tail.add(Line.of(cells, next[0]));
            if (label(cells) != NONE) {
              labelled.add(cells.line());
            }
          }
          next[0] = cells.line() + cells.lines();
        });
    return tail;
  }

  private void forEach(RecordSource source, Consumer<Cells> action) throws IOException {
    try (RecordSource.Reader reader = source.open(storage)) {
      for (Cells cells = reader.next(); cells != null; cells = reader.next()) {
        if (cells.line() > header.end && !cells.isBlank()) {
          action.accept(cells);
        }
      }
    }
  }

  /**
   * Users count the empty lines of a footer or do not. Either way, no row above a gap is dropped.
   */
  private void dropFooter(Deque<Line> tail, Map<Long, SkipReason> found) {
    long lastLine = tail.isEmpty() ? 0 : tail.getLast().number;
    for (int left = footerLines.orElse(0); left > 0 && !tail.isEmpty(); left--) {
      if (lastLine - tail.getLast().number >= footerLines.get()
          && (header.width() == 1 || !tail.getLast().isLone())) {
        return;
      }
      found.put(tail.removeLast().number, SkipReason.FOOTER);
    }
  }

  /** Goes up from the end, for as long as the lines could be notes. */
  private void find(List<Line> tail, Set<Long> labelled, Map<Long, SkipReason> found)
      throws IOException {
    int start = tail.size();
    for (int at = tail.size() - 1; at >= 0; at--) {
      Line line = tail.get(at);
      Matcher count = TrailerWords.ROW_COUNT.matcher(line.cell(0));
      if (line.isLone() && count.matches() && statedRows.isEmpty()) {
        statedRows = OptionalLong.of(Long.parseLong(count.group(count.group(1) == null ? 2 : 1)));
        start = at;
      } else if (declaredTotals.contains(line.number)
          || (labelled.contains(line.number) && addsUp(line))) {
        List<Line> below = tail.subList(at + 1, tail.size());
        if (!declaredTotals.contains(line.number) && !areNotes(line, below)) {
          return;
        }
        below.forEach(note -> found.put(note.number, SkipReason.FOOTER));
        if (!header.options.get(FilesConnectorFactory.KEEP_TOTALS)) {
          found.put(line.number, SkipReason.TOTALS);
        }
        return;
      } else if (!line.isLone()
          || (header.width() == 1 && !line.cell(0).startsWith("Completion time"))) {
        break;
      } else if (line.followsGap && start == tail.size() && footerLines.isEmpty()) {
        requireNoNotes(tail, at);
      }
    }
    tail.subList(start, tail.size()).forEach(note -> found.put(note.number, SkipReason.FOOTER));
  }

  /** A word right below the totals may as well be a row with little in it. */
  private boolean areNotes(Line totals, List<Line> below) {
    if (below.isEmpty()
        || below.get(0).followsGap
        || below.stream()
            .allMatch(
                line ->
                    !couldBeRow(line)
                        || !line.fits(header.looks)
                        || NOTE.matcher(String.join("", line.cells)).matches())) {
      return true;
    }
    if (header.options.get(FilesConnectorFactory.KEEP_TOTALS)) {
      return false;
    }
    throw TablewrightException.invalid(
        end.describe() + ", line " + totals.number,
        "it holds the totals of the rows above, but what follows may be rows",
        "Pass --skip-footer "
            + (below.size() + 1)
            + " to leave them all out, or --keep-totals if they are rows");
  }

  private boolean couldBeRow(Line line) {
    return end.sheet().isPresent()
        || line.cells.size() >= header.width()
        || header.options.get(FilesConnectorFactory.PAD_SHORT_ROWS);
  }

  /** Lone texts that stand apart below full rows may be notes, or rows with little in them. */
  private void requireNoNotes(List<Line> tail, int first) {
    Line line = tail.get(first);

    Line above = first == 0 ? line : tail.get(first - 1);
    boolean isBelowRows =
        !above.isLone() && CellKind.of(above.cell(0)) != CellKind.BLANK && !isTotals(above);
    if (couldBeRow(line)
        && isBelowRows
        && line.look(line.filled().nextSetBit(0) < 0 ? 0 : line.filled().nextSetBit(0))
            == CellKind.TEXT
        && tail.subList(0, first).stream().noneMatch(row -> row.isLone() || row.followsGap)) {
      throw TablewrightException.invalid(
          end.describe() + ", line " + line.number,
          "'"
              + Excerpts.of(String.join("", line.cells))
              + "' stands alone below the table, and may be a note",
          "Pass --skip-footer "
              + (tail.size() - first)
              + " to leave it out, or --skip-footer 0 if it is a row");
    }
  }

  private boolean isTotals(Line line) {
    byte[] first = line.cell(Math.max(0, line.filled().nextSetBit(0))).getBytes(UTF_8);
    return declaredTotals.contains(line.number)
        || (first.length > 0 && TrailerWords.isTotals(first, 0, first.length));
  }

  /**
   * Whether a labelled line holds nothing but the sums of the values above. That is no data,
   * whereas a firm may well be called Total. If only some of its values are sums, the user is
   * asked.
   */
  private boolean addsUp(Line line) throws IOException {
    List<ColumnSum> sums =
        line.filled().stream().skip(1).mapToObj(ColumnSum::new).collect(toList());
    forEach(
        header.source(),
        cells ->
            sums.forEach(
                sum -> {
                  if (cells.line() < line.number) {
                    sum.add(cells);
                  } else if (cells.line() == line.number) {
                    sum.compareWith(cells);
                  }
                }));
    if (sums.stream().noneMatch(ColumnSum::isEvidence)) {
      return false;
    }
    if (!sums.stream().allMatch(ColumnSum::matches)
        && !header.options.get(FilesConnectorFactory.KEEP_TOTALS)) {
      throw TablewrightException.invalid(
          end.describe() + ", line " + line.number,
          "it looks like a row of totals, but not all its values are the sums of the rows above",
          "Unless rows are missing, pass --skip-footer with the number of lines from there on, or --keep-totals if it is a row");
    }
    return true;
  }
}
