package io.tablewright.files;

import static java.util.stream.Collectors.toList;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds a header where no schema names it. It is the first line, unless that lacks names and a
 * later one is sure to be it. Where the lines leave it open, the user is asked.
 */
final class HeaderGuess {
  private static final int MAX_TITLE_LINES = 100;

  private final List<Line> lines;

  /** Where the header stands among the lines. */
  final int position;

  /** Why that is not certain, or else empty. */
  final String doubt;

  HeaderGuess(List<Line> lines) {
    this.lines = lines;
    int later = laterHeader();
    Line candidate = lines.get(later);
    List<Line> above = lines.subList(0, later);
    boolean hasTitles = above.stream().allMatch(Line::isTitle);
    boolean hasLabels = candidate.labels(looksBelow(later));
    boolean isSure =
        candidate.followsGap
            || (hasTitles
                && (candidate.filled().cardinality() > 2
                    || (hasLabels && above.stream().noneMatch(line -> line.cell(0).isEmpty()))));
    this.position = isSure ? later : 0;
    this.doubt =
        later > 0 && !isSure && (hasTitles || hasLabels)
            ? "the header may as well be line " + candidate.number + ", or both"
            : doubtAbout(position);
  }

  /** The first line that names all the columns below it, if the lines before it name fewer. */
  private int laterHeader() {
    int most = 0;
    for (int at = 0; at < Math.min(lines.size(), MAX_TITLE_LINES); at++) {
      Line line = lines.get(at);
      if (line.isKeyAndValue() && below(at).stream().anyMatch(next -> next.followsGap)) {
        continue;
      }
      BitSet named = line.filled();
      boolean isLast = at == lines.size() - 1;
      if (named.cardinality() >= usedBelow(at) && (named.cardinality() > 1 || isLast || at == 0)) {
        boolean isNames =
            named.stream().noneMatch(column -> line.look(column).isValue())
                || hasSeriesOfNames(line);
        return isNames && named.cardinality() > most ? at : 0;
      }
      most = Math.max(most, named.cardinality());
    }
    return 0;
  }

  /** How many values the fullest of the usual lines below has. */
  private int usedBelow(int position) {
    int[] counts =
        below(position).stream().mapToInt(line -> line.filled().cardinality()).sorted().toArray();
    return counts.length == 0 ? 0 : counts[counts.length * 3 / 4];
  }

  private String doubtAbout(int position) {
    Line header = lines.get(position);
    List<CellKind> looks = looksBelow(position);
    boolean hasValues =
        header.filled().stream()
            .anyMatch(
                at ->
                    header.look(at).isValue()
                        && (below(position).isEmpty() || looks.get(at).isValue()));
    if (hasValues && header.fits(looks) && !hasSeriesOfNames(header)) {
      return "it holds numbers or dates as the rows below do, and no names";
    }
    List<Line> rest = below(position);
    if (rest.size() > (header.cells.size() > 2 ? 2 : 3)
        && !rest.get(0).isRule()
        && !rest.get(0).cells.equals(header.cells)
        && rest.get(0).labels(looksBelow(position + 1))) {
      return "line "
          + rest.get(0).number
          + " also holds words above numbers, as a second line of the header would";
    }
    for (int at = position + 2; at < Math.min(lines.size() - 1, MAX_TITLE_LINES); at++) {
      Line line = lines.get(at);
      if (line.followsGap
          && !line.isLone()
          && !line.cells.equals(header.cells)
          && line.labels(looksBelow(at))) {
        return "line "
            + line.number
            + " follows a gap and holds words above numbers, as a header would";
      }
    }
    return "";
  }

  /** Years, or the numbers from 0 that pandas gives to columns. */
  private static boolean hasSeriesOfNames(Line line) {
    List<String> values =
        line.filled().stream()
            .filter(at -> line.look(at).isValue())
            .mapToObj(line::cell)
            .collect(toList());
    if (values.size() < 2 || !values.stream().allMatch(text -> text.matches("\\d{1,4}"))) {
      return false;
    }
    int[] numbers = values.stream().mapToInt(Integer::parseInt).toArray();
    return IntStream.range(0, numbers.length)
            .allMatch(at -> numbers[at] == at && numbers.length > 2)
        || IntStream.range(0, numbers.length)
            .allMatch(
                at ->
                    numbers[at] >= 1900
                        && numbers[at] <= 2100
                        && (at == 0 || numbers[at] > numbers[at - 1]));
  }

  private List<Line> below(int position) {
    return lines.subList(position + 1, lines.size());
  }

  private List<CellKind> looksBelow(int position) {
    return CellKind.ofColumns(
        below(position), lines.stream().mapToInt(line -> line.cells.size()).max().orElse(0));
  }
}
