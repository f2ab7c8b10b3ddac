package io.tablewright.files;

import static io.tablewright.files.FilesConnectorFactory.KEEP_EMPTY_ROWS;
import static io.tablewright.files.FilesConnectorFactory.KEEP_TOTALS;
import static io.tablewright.files.FilesConnectorFactory.SKIP_FOOTER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.RecordSource;
import io.tablewright.support.column.ColumnNames;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The records of a stretch that are rows. A source is its titles, its {@link Header}, its body and
 * its {@link Trailer}. Every line that is no row and no part of the header is counted by a {@link
 * SkipReason}.
 */
final class Body implements Closeable {
  private final Header header;
  private final RecordSource.Reader reader;
  private final @Nullable Trailer trailer;
  private final Set<Long> declaredTotals;
  private final boolean keepsEmptyRows;
  private final boolean isSheet;
  private final boolean isJson;
  private final Map<String, Long> skipped = new TreeMap<>();
  private final List<String> notes = new ArrayList<>();

  private final List<Repeat> repeats = new ArrayList<>();

  /** A sheet does not store the rows that have no cells. */
  private final Cells absentRow = new Cells();

  private @Nullable Cells waiting;
  private long nextLine = 1;
  private long rows;

  /** For a stretch of the header's source. Only the last has a trailer. */
  Body(Header header, RecordSource stretch, boolean isLast, Storage storage) throws IOException {
    this.header = header;
    this.isJson = header.isJson();
    boolean isVerbatim = header.options.get(FilesConnectorFactory.VERBATIM);
    this.trailer =
        isLast && (!(isJson || isVerbatim) || header.options.has(SKIP_FOOTER))
            ? new Trailer(header, stretch, storage)
            : null;
    this.declaredTotals = header.options.get(KEEP_TOTALS) ? Set.of() : stretch.declaredTotals();
    this.keepsEmptyRows = header.options.get(KEEP_EMPTY_ROWS);
    notes.addAll(isLast ? header.notes : List.of());
    this.isSheet = stretch.sheet().isPresent();
    header.lines.values().forEach(cells -> repeats.add(new Repeat(new Line(0, cells, false))));
    // In a single column, the name may well be a value too.
    repeats.removeIf(repeat -> isVerbatim || (repeat.line.isLone() && !repeat.line.isRule()));
    this.reader = stretch.open(storage);
  }

  /** The next row, which is valid until the next call, or null at the end. */
  @Nullable Cells next() throws IOException {
    for (Cells cells = record(); cells != null; cells = record()) {
      long line = cells.line();
      SkipReason skip = line <= header.end ? above(cells) : below(cells);
      if (skip != null) {
        skipped.merge(skip.reason(), (long) cells.lines(), Long::sum);
      } else if (line > header.end) {
        rows++;
        return cells;
      }
      if (skip == SkipReason.TOTALS) {
        notes.add(
            header.source().describe()
                + ", line "
                + line
                + ": left out, as it only holds the totals of the rows above.");
      }
    }
    return null;
  }

  private @Nullable Cells record() throws IOException {
    Cells cells = waiting == null ? reader.next() : waiting;
    if (!isSheet || cells == null) {
      return cells;
    }
    waiting = cells.line() > nextLine ? cells : null;
    absentRow.begin(nextLine++);
    return waiting == null ? cells : absentRow;
  }

  private @Nullable SkipReason above(Cells cells) {
    if (header.lines.containsKey(cells.line())) {
      return cells.line() > header.lines.firstKey() && Line.of(cells, 0).isRule()
          ? SkipReason.RULE
          : null;
    }
    return cells.isBlank() ? SkipReason.EMPTY : SkipReason.TITLE;
  }

  private @Nullable SkipReason below(Cells cells) throws IOException {
    if (isJson ? cells.size() == 0 && cells.fault() == null : cells.isBlank()) {
      return keepsEmptyRows && (trailer == null || !trailer.holds(cells.line()))
          ? null
          : SkipReason.EMPTY;
    }
    for (int i = 0; i < repeats.size(); i++) {
      if (repeats.get(i).is(cells)) {
        return repeats.get(i).line.isRule() ? SkipReason.RULE : SkipReason.REPEATED_HEADER;
      }
    }
    if (cells.lines() > 1) {
      StrayQuotes.refuse(header, cells, reader);
    }
    SkipReason trailing = trailer == null ? null : trailer.skip(cells);
    return trailing == null && isSheet && declaredTotals.contains(cells.line())
        ? SkipReason.TOTALS
        : trailing;
  }

  /** The last record as it stands in the file. */
  String raw() {
    return waiting == null ? reader.raw() : "";
  }

  /** What a reading that got to the end has passed over, and what it should tell the user. */
  ReadReport account() {
    return ReadReport.of(
        header.source().describe(),
        rows,
        trailer == null ? OptionalLong.empty() : trailer.statedRows(),
        skipped,
        notes);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  /** A line of the header, which comes again where files were joined or pages printed. */
  private final class Repeat {
    private static final int SLOTS = 1 << 12;

    final Line line;
    private final int position;
    private final List<String> keys;

    /** By a text's length and ends: whether it may be one of the names. Few values are. */
    private final boolean[] mayBeName = new boolean[SLOTS];

    Repeat(Line line) {
      this.line = line;
      this.position = Math.max(0, line.filled().length() - 1);
      this.keys = keys(line.cells);
      line.cells.stream()
          .map(name -> name.getBytes(UTF_8))
          .forEach(name -> mayBeName[slot(name, 0, name.length)] = true);
    }

    private int slot(byte[] text, int from, int to) {
      return from == to
          ? 0
          : ((to - from) * 961 + (text[from] | 0x20) * 31 + (text[to - 1] | 0x20)) & (SLOTS - 1);
    }

    private List<String> keys(List<String> texts) {
      return texts.stream().map(ColumnNames::key).filter(key -> !key.isEmpty()).collect(toList());
    }

    /** It throws for the same names in another order, as the rows below then have that order. */
    boolean is(Cells cells) {
      if (position >= cells.size()
          || cells.start(position) == cells.end(position)
          || !mayBeName[slot(cells.bytes(), cells.start(position), cells.end(position))]
          || !keys.contains(ColumnNames.key(cells.text(position)))) {
        return false;
      }
      List<String> own = keys(cells.texts());
      if (!own.equals(keys)
          && own.size() == keys.size()
          && Set.copyOf(own).equals(Set.copyOf(keys))
          && !line.isRule()) {
        throw TablewrightException.invalid(
            header.source().describe() + ", line " + cells.line(),
            "the header comes again, with its columns in another order",
            "Split the file there, and name both parts");
      }
      return own.equals(keys);
    }
  }
}
