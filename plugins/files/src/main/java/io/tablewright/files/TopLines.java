package io.tablewright.files;

import static io.tablewright.files.FilesConnectorFactory.HEADER_ROW;
import static io.tablewright.files.FilesConnectorFactory.NO_HEADER;
import static io.tablewright.files.FilesConnectorFactory.PAD_SHORT_ROWS;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.RecordSource;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.conform.Renames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The top of a source in one dialect: where its header is, and the shape of what follows. */
final class TopLines {
  private static final int SEARCHED_ROWS = 1000;
  private static final int ROWS_BELOW_HEADER = 200;

  private final RecordSource source;
  private final List<String> wanted;
  private final Options options;
  private final WantedNames spelling;
  private final boolean hasHeader;

  /** Those that are not empty. */
  private final List<Line> lines = new ArrayList<>();

  /** The header's own lines, and the rows below them. */
  private List<Line> head = List.of();

  private List<Line> rows = List.of();
  private List<String> names = List.of();
  private String doubt = "";
  private @Nullable TablewrightException failure;

  /** Reads the top of {@code source}, in search of the {@code wanted} column names. */
  TopLines(RecordSource source, RecordSource.Reader reader, List<String> wanted, Options options)
      throws IOException {
    this.source = source;
    this.wanted = wanted;
    this.options = options;
    this.spelling = new WantedNames(wanted, new Renames(options));
    this.hasHeader = !options.get(NO_HEADER);
    Optional<List<Long>> given = options.find(HEADER_ROW);
    int best = 0;
    try (reader) {
      best =
          read(
              reader,
              given.map(range -> range.get(0)).orElse(1L),
              given.isEmpty() && hasHeader && !wanted.isEmpty());
    } catch (TablewrightException unreadable) {
      // It may be only this dialect or sheet that is wrong. If it is chosen, this comes up again.
      failure = unreadable;
      best = given.isEmpty() ? bestMatch() : 0;
    }
    if (!hasHeader || lines.isEmpty()) {
      rows = lines;
      return;
    }
    if (given.isEmpty() && spelling.matches(spelling.of(lines.subList(best, best + 1))) == 0) {
      HeaderGuess guess = new HeaderGuess(lines);
      best = guess.position;
      doubt = wanted.isEmpty() ? guess.doubt : "";
    }
    long last = given.map(range -> range.get(1)).orElse(0L);
    int end = Math.max(best + 1, (int) lines.stream().filter(line -> line.number <= last).count());
    names = spelling.of(lines.subList(best, end));
    boolean isRuled = end < lines.size() && lines.get(end).isRule();
    end += isRuled && !options.get(FilesConnectorFactory.VERBATIM) ? 1 : 0;
    head = lines.subList(best, end);
    rows = lines.subList(end, lines.size());
    if (given.isEmpty() && best > 0 && !head.get(0).followsGap && isRow(lines.get(best - 1))) {
      doubt = "the line above it looks like the rows below it, as in a file that was sorted";
    }
  }

  private boolean isRow(Line line) {
    return !line.isTitle()
        && !line.isRule()
        && !rows.isEmpty()
        && (source.sheet().isPresent() || line.cells.size() == usualWidth())
        && 2 * line.filled().cardinality() > width()
        && line.fits(CellKind.ofColumns(rows, width()));
  }

  /** Returns where the line with most of the wanted names stands. */
  private int read(RecordSource.Reader reader, long firstLine, boolean searches)
      throws IOException {
    int best = 0;
    int most = 0;
    long next = 1;
    for (Cells cells = reader.next(); cells != null; cells = reader.next()) {
      if (cells.line() < firstLine || cells.isBlank()) {
        continue;
      }
      lines.add(Line.of(cells, next));
      next = cells.line() + cells.lines();
      // A row with most of the names is the header, so rows are never passed over for a later one.
      boolean isOpen = searches && 2 * most <= wanted.size();
      int matches = isOpen ? matchesAt(lines.size() - 1) : 0;
      if (matches > most) {
        best = lines.size() - 1;
        most = matches;
      }
      if (lines.size() > (isOpen ? SEARCHED_ROWS : best + ROWS_BELOW_HEADER)) {
        break;
      }
    }
    return best;
  }

  private int bestMatch() {
    return IntStream.range(0, lines.size()).boxed().max(comparing(this::matchesAt)).orElse(0);
  }

  private int matchesAt(int position) {
    return spelling.matches(spelling.of(lines.subList(position, position + 1)));
  }

  RecordSource source() {
    return source;
  }

  boolean isEmpty() {
    return lines.isEmpty() && failure == null;
  }

  /** How many of the wanted names the header has. */
  int matches() {
    return spelling.matches(names);
  }

  /** Whether the header has a space after each delimiter. */
  boolean isPadded() {
    return !head.isEmpty()
        && head.get(0).cells.size() > 1
        && head.get(0).cells.stream().skip(1).allMatch(name -> name.startsWith(" "));
  }

  /** How many fields a record has. */
  int width() {
    if (source.sheet().isPresent()) {
      return Math.max(
          names.size(), rows.stream().mapToInt(row -> row.cells.size()).max().orElse(0));
    }
    return hasHeader ? names.size() : usualWidth();
  }

  /** How well a delimiter explains the sample. More is better. */
  int plausibility() {
    boolean agrees = rows.isEmpty() || usualWidth() == width() || endsWithDelimiter();
    if (width() > 1) {
      return agrees ? 3 : 2;
    }
    // One column: a header that is known to be right counts for more than what lies below it.
    return agrees == (matches() > 0) ? 1 : 0;
  }

  /** The share of the rows that have the width. */
  double agreement() {
    return rows.isEmpty()
        ? 1
        : (double) rows.stream().filter(row -> row.cells.size() == width()).count() / rows.size();
  }

  /** The width that most rows have. */
  private int usualWidth() {
    Map<Integer, Integer> counts = new LinkedHashMap<>();
    rows.forEach(row -> counts.merge(row.cells.size(), 1, Integer::sum));
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  /**
   * Only if all rows do. One that does may have a delimiter within a value, and an empty last one.
   */
  private boolean endsWithDelimiter() {
    return usualWidth() == width() + 1
        && rows.stream()
            .allMatch(
                row ->
                    row.isLone()
                        || (row.cells.size() == width() + 1 && row.cell(width()).isEmpty()))
        && rows.stream()
            .noneMatch(row -> row.cells.size() > width() && !row.cell(width()).isEmpty());
  }

  /** Whether this sheet has no header of its own, and rows that fit the columns of another. */
  boolean continues(TopLines first) {
    boolean hasOwnHeader =
        wanted.isEmpty() ? names.equals(first.names) : 2 * matches() > wanted.size();
    List<CellKind> looks = CellKind.ofColumns(first.rows, first.width());
    Optional<Line> row = firstRow(first);
    if (hasOwnHeader || row.isEmpty() || !row.get().fits(looks)) {
      return false;
    }
    int width = lines.stream().mapToInt(line -> line.cells.size()).max().orElse(0);
    // Its last columns may be empty. Then it takes a number or a date in the right place to tell.
    return width == looks.size()
        || (width < looks.size()
            && IntStream.range(0, width)
                .anyMatch(at -> looks.get(at).isValue() && row.get().look(at).isValue()));
  }

  /** Below any title, such as "Page 2". */
  private Optional<Line> firstRow(TopLines first) {
    return lines.stream().filter(line -> first.width() == 1 || !line.isLone()).findFirst();
  }

  /** The header for a sheet that goes on from this one, with none of its own. */
  Header headerOf(TopLines next, RecordSource continuation) {
    Line row = next.firstRow(this).orElseThrow();
    // A line with one value is a title only if it does not fit the columns, or a gap follows it.
    List<CellKind> looks = CellKind.ofColumns(rows, width());
    boolean hasTitles =
        row.followsGap
            || next.lines.stream()
                .takeWhile(line -> line.number < row.number)
                .noneMatch(line -> line.fits(looks));
    return header(continuation, List.of(), hasTitles ? row.number - 1 : 0);
  }

  /** For the same records as the sample's, from a source that may know more of them. */
  Header header(RecordSource records) {
    if (!doubt.isEmpty()) {
      long line = head.get(0).number;
      throw TablewrightException.invalid(
          source.describe() + ", line " + line,
          "it is not certain that this is the header: " + doubt,
          "Pass --header-row with the header's line or lines, such as "
              + line
              + " or "
              + line
              + "-"
              + (line + 1)
              + ", or pass --no-header");
    }
    requireOwnDialect();
    return header(
        records,
        head,
        hasHeader ? 0 : options.find(HEADER_ROW).map(range -> range.get(0) - 1).orElse(0L));
  }

  /**
   * Names that all have one mark beside the separators show another quote or a longer separator.
   */
  private void requireOwnDialect() {
    List<String> cells =
        head.isEmpty() || source.sheet().isPresent() ? List.of() : head.get(0).cells;
    String mark = cells.size() < 2 ? "" : StringUtils.right(cells.get(0), 1);
    if (mark.matches("['~^`]")
        && !options.has(FilesConnectorFactory.QUOTE)
        && !options.has(FilesConnectorFactory.DELIMITER)
        && IntStream.range(1, cells.size())
            .allMatch(at -> cells.get(at - 1).endsWith(mark) && cells.get(at).startsWith(mark))) {
      throw TablewrightException.invalid(
          source.describe(),
          "its header has " + mark + " on both sides of each separator",
          "Pass --quote if fields are enclosed in that, or else the whole separator as --delimiter");
    }
  }

  private Header header(RecordSource records, List<Line> own, long linesAbove) {
    if (failure != null && (names.isEmpty() || matches() < wanted.size())) {
      throw failure;
    }
    if (isEmpty() && (hasHeader || wanted.isEmpty())) {
      throw TablewrightException.invalid(
          source.describe(),
          options.has(HEADER_ROW)
              ? "it ends before --header-row"
              : "it is empty, without even a header",
          "Check the export that made it");
    }
    if (String.join("", names).contains("\0")) {
      throw TablewrightException.invalid(
          source.describe(),
          "its header has NUL bytes, so it is not text in this encoding",
          "Name its encoding with --encoding, such as UTF-16LE");
    }
    boolean isSheet = source.sheet().isPresent();
    BitSet used = new BitSet();
    rows.stream()
        .filter(row -> isSheet || row.cells.size() == width())
        .forEach(row -> used.or(row.filled()));
    int width =
        !hasHeader && (isEmpty() || isSheet || options.get(PAD_SHORT_ROWS))
            ? Math.max(width(), wanted.size())
            : width();
    List<String> columns =
        IntStream.range(0, width).mapToObj(at -> name(at, used)).collect(toList());
    return new Header(
        records,
        spelling.distinct(columns),
        own,
        linesAbove,
        hasHeader && !isSheet && endsWithDelimiter(),
        CellKind.ofColumns(rows, width),
        options);
  }

  /** A column without a name is named as Spark names it, unless it is empty too. */
  private String name(int position, BitSet used) {
    List<String> given = hasHeader ? names : wanted;
    String name = position < given.size() ? ColumnNames.stripped(given.get(position)) : "";
    return name.isEmpty() && (used.get(position) || given.isEmpty()) ? "_c" + position : name;
  }
}
