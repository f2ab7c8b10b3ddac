package io.tablewright.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.tablewright.files.source.Cells;
import io.tablewright.support.column.ColumnNames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A record that is kept, from the top or the end of a source. */
final class Line {
  /** Enough of a cell to tell what it is. */
  private static final int KEPT_BYTES = 1000;

  private static final Pattern RULE = Pattern.compile("[-=+| ]*[-=]{2}[-=+| ]*");

  final long number;
  final List<String> cells;

  /** Whether an empty line is above it. */
  final boolean followsGap;

  Line(long number, List<String> cells, boolean followsGap) {
    this.number = number;
    this.cells = cells;
    this.followsGap = followsGap;
  }

  static Line of(Cells record, long lineAfterPrevious) {
    List<String> cells = new ArrayList<>();
    for (int at = 0; at < record.size(); at++) {
      cells.add(
          new String(
              record.bytes(),
              record.start(at),
              Math.min(KEPT_BYTES, record.end(at) - record.start(at)),
              UTF_8));
    }
    return new Line(record.line(), cells, record.line() > lineAfterPrevious);
  }

  String cell(int at) {
    return at < cells.size() ? ColumnNames.stripped(cells.get(at)) : "";
  }

  CellKind look(int at) {
    return CellKind.of(cell(at));
  }

  BitSet filled() {
    BitSet filled = new BitSet();
    IntStream.range(0, cells.size()).filter(at -> !cell(at).isEmpty()).forEach(filled::set);
    return filled;
  }

  /** Whether it has one value at most, as a title or a note has. */
  boolean isLone() {
    return filled().cardinality() <= 1;
  }

  boolean isTitle() {
    return isLone() || isKeyAndValue();
  }

  /** Whether it starts as a bank's preamble does, with a word such as "Account:". */
  boolean isKeyAndValue() {
    return cell(0).endsWith(":") && !cell(1).endsWith(":");
  }

  /** Whether it is the dashes that a query tool prints below a header. */
  boolean isRule() {
    return cells.stream().allMatch(cell -> cell.matches("[-=+| ]*"))
        && cells.stream().anyMatch(RULE.asMatchPredicate());
  }

  /** Whether it has a number or a date wherever the columns do, or nothing. */
  boolean fits(List<CellKind> columns) {
    return IntStream.range(0, columns.size())
        .allMatch(
            at ->
                !columns.get(at).isValue()
                    || look(at) == CellKind.BLANK
                    || look(at) == columns.get(at));
  }

  /** Whether it has words, and nothing else, above numbers or dates. */
  boolean labels(List<CellKind> columns) {
    Set<CellKind> above =
        IntStream.range(0, columns.size())
            .filter(at -> columns.get(at).isValue())
            .mapToObj(this::look)
            .collect(toSet());
    return above.contains(CellKind.TEXT) && above.stream().noneMatch(CellKind::isValue);
  }
}
