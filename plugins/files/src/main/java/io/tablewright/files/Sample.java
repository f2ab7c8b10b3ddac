package io.tablewright.files;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.Source;
import io.tablewright.support.text.ColumnNames;
import io.tablewright.support.text.Renames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The top of a source: the row that looks most like its header, and the shape of what follows. */
final class Sample {
  private static final int SEARCHED_ROWS = 1000;
  private static final int ROWS_BELOW_HEADER = 200;

  private final Source source;
  private final List<String> wanted;
  private final WantedNames spelling;
  private final Renames renames;
  private final boolean hasHeader;
  private final List<BitSet> filled = new ArrayList<>();
  private final List<Integer> widths = new ArrayList<>();
  private List<String> names = List.of();
  private long line;
  private int matches;
  private boolean isPadded;
  private @Nullable TablewrightException failure;

  /** Reads the top of {@code source}, in search of the {@code wanted} column names. */
  Sample(Source source, Source.Reader reader, List<String> wanted, Options options)
      throws IOException {
    this.source = source;
    this.wanted = wanted;
    spelling = new WantedNames(wanted);
    renames = new Renames(options);
    hasHeader = !options.get(FilesConnectorFactory.NO_HEADER);
    try (reader) {
      read(reader, options.find(FilesConnectorFactory.HEADER_ROW));
    } catch (TablewrightException unreadable) {
      // It may be only this dialect or sheet that is wrong. If it is chosen, this comes up again.
      failure = unreadable;
    }
  }

  private void read(Source.Reader reader, Optional<Integer> headerRow) throws IOException {
    Set<String> keys = wanted.stream().map(ColumnNames::key).collect(toSet());
    line = headerRow.orElse(1) - 1L;
    boolean isFound = !hasHeader;
    int rows = 0;
    for (Cells cells = reader.next(); cells != null; cells = reader.next()) {
      if (cells.line() <= line || cells.isBlank()) {
        continue;
      }
      if (!isFound && takeAsHeader(cells, keys)) {
        // A row with most of the names is the header, so rows are never passed over for a later
        // one.
        isFound = headerRow.isPresent() || keys.isEmpty() || 2 * matches > keys.size();
      } else {
        BitSet values = new BitSet();
        for (int at = 0; at < cells.size(); at++) {
          values.set(at, !cells.isBlank(at));
        }
        filled.add(values);
        widths.add(cells.size());
      }
      if (isFound ? widths.size() >= ROWS_BELOW_HEADER : ++rows >= SEARCHED_ROWS) {
        return;
      }
    }
  }

  private boolean takeAsHeader(Cells cells, Set<String> keys) {
    List<String> written = IntStream.range(0, cells.size()).mapToObj(cells::text).collect(toList());
    List<String> texts = spelling.respelled(written.stream().map(renames::apply).collect(toList()));
    int found =
        (int) texts.stream().map(ColumnNames::key).filter(keys::contains).distinct().count();
    if (!names.isEmpty() && found <= matches) {
      return false;
    }
    names = texts;
    isPadded =
        written.size() > 1 && written.stream().skip(1).allMatch(name -> name.startsWith(" "));
    line = cells.line();
    matches = found;
    filled.clear();
    widths.clear();
    return true;
  }

  Source source() {
    return source;
  }

  boolean isEmpty() {
    return names.isEmpty() && widths.isEmpty() && failure == null;
  }

  /** How many of the wanted names the header has. */
  int matches() {
    return matches;
  }

  /** Whether the header has a space after each delimiter. */
  boolean isPadded() {
    return isPadded;
  }

  /** How many fields a record has. */
  int width() {
    if (source.sheet().isPresent()) {
      return Math.max(names.size(), widths.stream().max(Integer::compare).orElse(0));
    }
    return hasHeader ? names.size() : usualWidth();
  }

  /** How well a delimiter explains the sample. More is better. */
  int plausibility() {
    boolean agrees = widths.isEmpty() || usualWidth() == width();
    if (width() > 1) {
      return agrees ? 3 : 2;
    }
    // One column: a header that is known to be right counts for more than what lies below it.
    return agrees == (matches > 0) ? 1 : 0;
  }

  /** The share of the rows that have the width. */
  double agreement() {
    return widths.isEmpty() ? 1 : (double) Collections.frequency(widths, width()) / widths.size();
  }

  /** The width that most rows have. */
  private int usualWidth() {
    Map<Integer, Integer> counts = new LinkedHashMap<>();
    widths.forEach(width -> counts.merge(width, 1, Integer::sum));
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  Header header() {
    if (failure != null && (names.isEmpty() || matches < wanted.size())) {
      throw failure;
    }
    if (isEmpty() && (hasHeader || wanted.isEmpty())) {
      throw TablewrightException.invalid(
          source.describe(),
          line == 0 ? "it is empty, without even a header" : "it ends before --header-row",
          "Check the export that made it");
    }
    if (String.join("", names).contains("\0")) {
      throw TablewrightException.invalid(
          source.describe(),
          "its header has NUL bytes, so it is not text in this encoding",
          "Name its encoding with --encoding, such as UTF-16LE");
    }
    int width = width();
    BitSet used = new BitSet();
    for (int row = 0; row < widths.size(); row++) {
      if (source.sheet().isPresent() || widths.get(row) == width) {
        used.or(filled.get(row));
      }
    }
    boolean mayBeShort = isEmpty() || source.sheet().isPresent();
    width = !hasHeader && mayBeShort ? Math.max(width, wanted.size()) : width;
    return new Header(
        source, line, IntStream.range(0, width).mapToObj(at -> name(at, used)).collect(toList()));
  }

  /** A column without a name is named as Spark names it, unless it is empty too. */
  private String name(int position, BitSet used) {
    List<String> given = hasHeader ? names : wanted;
    String name = position < given.size() ? ColumnNames.stripped(given.get(position)) : "";
    return name.isEmpty() && (used.get(position) || given.isEmpty()) ? "_c" + position : name;
  }
}
